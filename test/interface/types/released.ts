// The public types at commit 8031a8f. This is a record: it does not change when the package grows.
//
// A program cannot make a Universe of its own, so signatures name the package's class, and `UniverseMembers` records it.
import type { Universe } from "hashlife";

export type Integer = bigint | number | string;
export type Format = "rle" | "mc" | "cells" | "lif";
export type ErrorCode = "bad-input" | "memory-limit" | "time-limit" | "interrupted";

export interface Progress {
  readonly generation: bigint;
  readonly fraction?: number;
  readonly seconds: number;
  readonly memory: number;
  readonly nodes: number;
}

export interface JobOptions {
  readonly signal?: AbortSignal;
  readonly timeLimit?: number;
  readonly onProgress?: (progress: Progress) => void;
}

export interface RuleOptions {
  readonly rules?: Readonly<Record<string, string>>;
}

export interface UniverseOptions extends RuleOptions {
  readonly rule?: string;
  readonly memory?: number | string;
  readonly threads?: number;
}

export interface ParseOptions extends UniverseOptions {
  readonly file?: string;
  readonly onWarning?: (message: string) => void;
}

export interface WriteOptions {
  readonly embedRule?: boolean;
  onWarning?: (message: string) => void;
}

export interface Cell {
  readonly x: bigint;
  readonly y: bigint;
  readonly state: number;
}

export interface Rect {
  readonly x: bigint;
  readonly y: bigint;
  readonly width: bigint;
  readonly height: bigint;
}

export interface Region {
  readonly x: Integer;
  readonly y: Integer;
  readonly width: Integer;
  readonly height: Integer;
}

export interface CellInput {
  readonly x: Integer;
  readonly y: Integer;
  readonly state?: number;
}

export interface Stats {
  readonly nodes: number;
  readonly memory: number;
  readonly collections: number;
  readonly threads: number;
}

export interface BundledPattern {
  readonly name: string;
  readonly rule: string;
  readonly description: string;
  readonly rle: string;
}

interface ErrorDetails {
  readonly file?: string;
  readonly line?: number;
  readonly generation?: bigint;
}

export interface CensusOptions extends JobOptions {
  readonly maxGenerations?: Integer;
}

export type Census =
  | {
      readonly settled: true;
      readonly lifespan: bigint;
      readonly population: bigint;
      readonly objects: Readonly<Record<string, number>>;
    }
  | {
      readonly settled: false;
      readonly kind: "gun" | "puffer" | "unknown";
      readonly searched: bigint;
    };

export interface GrowthSample {
  readonly generation: bigint;
  readonly population: bigint;
  readonly bounds: Rect | null;
}

export interface GrowthOptions extends JobOptions {
  readonly samples?: number;
  readonly log?: boolean;
  readonly onSample?: (sample: GrowthSample) => void;
}

interface Statistics {
  readonly mod?: bigint;
  readonly heat?: number;
  readonly volatility?: number;
  readonly strictVolatility?: number;
  readonly minPopulation?: bigint;
  readonly maxPopulation?: bigint;
  readonly bounds?: Rect;
  readonly apgcode?: string;
}

export interface IdentifyOptions extends JobOptions {
  readonly maxGenerations?: Integer;
  readonly stats?: boolean;
}

export interface Identification extends Statistics {
  readonly rule: string;
  readonly kind: "still life" | "oscillator" | "spaceship" | "dies" | "settles" | "gun" | "puffer" | "unknown";
  readonly proved: boolean;
  readonly start?: bigint;
  readonly population: bigint;
  readonly period?: bigint;
  readonly dx?: bigint;
  readonly dy?: bigint;
  readonly speed?: string;
  readonly growth?: bigint;
  readonly searched?: bigint;
}

export interface AdvancePeriodicOptions extends JobOptions {
  readonly onWarning?: (message: string) => void;
}

export interface VerifyOptions extends JobOptions {
  readonly period: Integer;
  readonly displacement?: {
    readonly dx: Integer;
    readonly dy: Integer;
  };
  readonly speed?: string;
}

export interface Verification {
  readonly verified: boolean;
  readonly reason?: string;
  readonly period?: bigint;
  readonly dx?: bigint;
  readonly dy?: bigint;
  readonly speed?: string;
}

export interface RenderOptions {
  readonly width?: number;
  readonly height?: number;
  readonly region?: Region;
  readonly theme?: "dark" | "light";
}

interface FilmOptions {
  readonly frames?: number;
  readonly step?: Integer;
  readonly delay?: number;
  readonly follow?: boolean;
  readonly maxGenerations?: Integer;
}

export interface GifOptions extends RenderOptions, FilmOptions, JobOptions {}

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

export interface PlotOptions {
  readonly log?: boolean;
  readonly title?: string;
}

export interface TextOptions extends Pick<RenderOptions, "region" | "theme"> {
  readonly columns?: number;
  readonly rows?: number;
  readonly colorDepth?: number;
}

export interface CheckpointOptions extends JobOptions {
  readonly every?: number;
  readonly onWarning?: (message: string) => void;
}

export interface Checkpoint {
  readonly universe: Universe;
  readonly target: bigint;
}

export interface ReadFileOptions extends ParseOptions {
  readonly rule?: string;
  readonly ruleFolders?: readonly string[];
}

export interface ServeOptions {
  readonly port?: number;
  readonly memory?: number;
}

export interface ViewerServer {
  readonly url: string;
  close: () => Promise<void>;
}

/** What can be read and called. What can be set is in `check.ts`. */
export interface UniverseMembers {
  name?: string;
  comments: string[];
  readonly rule: string;
  readonly states: number;
  readonly generation: bigint;
  readonly population: bigint;
  readonly bounds: Rect | null;
  readonly stats: Stats;
  advance: (generations: Integer, options?: JobOptions) => Universe;
  advanceAsync: (generations: Integer, options?: JobOptions) => Promise<Universe>;
  getCell: (x: Integer, y: Integer) => number;
  setCell: (x: Integer, y: Integer, state?: number) => Universe;
  setCells: (cells: Iterable<CellInput>) => Universe;
  cells: (region?: Region) => IterableIterator<Cell>;
  clone: () => Universe;
  dispose: () => void;
  shift: (dx: Integer, dy: Integer) => Universe;
  rotate: (degrees: number) => Universe;
  reflect: (mirror: "left-right" | "top-bottom" | "diagonal" | "antidiagonal") => Universe;
  crop: (region: Region) => Universe;
  union: (other: Universe) => Universe;
  intersection: (other: Universe) => Universe;
  difference: (other: Universe) => Universe;
  xor: (other: Universe) => Universe;
  equals: (other: Universe, options?: { readonly ignorePosition?: boolean }) => boolean;
  components: (options?: { readonly reach?: Integer }) => Universe[];
  setRule: (rule: string, options?: RuleOptions) => Universe;
  write: (format?: Format, options?: WriteOptions) => string;
}

export interface HashLifeError extends Error {
  readonly name: "HashLifeError";
  readonly code: ErrorCode;
  readonly reason: string;
  readonly file?: string;
  readonly line?: number;
  readonly generation?: bigint;
}

/** The values that `hashlife` exports. */
export interface MainEntry {
  Universe: {
    parse: (input: string | Uint8Array, options?: ParseOptions) => Universe;
    empty: (options?: UniverseOptions) => Universe;
  };
  HashLifeError: new (code: ErrorCode, reason: string, details?: ErrorDetails) => HashLifeError;
  bundledPatterns: readonly BundledPattern[];
  census: (universe: Universe, options?: CensusOptions) => Census;
  censusAsync: (universe: Universe, options?: CensusOptions) => Promise<Census>;
  growth: (universe: Universe, generations: Integer, options?: GrowthOptions) => GrowthSample[];
  growthAsync: (universe: Universe, generations: Integer, options?: GrowthOptions) => Promise<GrowthSample[]>;
  identify: (universe: Universe, options?: IdentifyOptions) => Identification;
  identifyAsync: (universe: Universe, options?: IdentifyOptions) => Promise<Identification>;
  advancePeriodic: (universe: Universe, generations: Integer, options?: AdvancePeriodicOptions) => Universe;
  advancePeriodicAsync: (
    universe: Universe,
    generations: Integer,
    options?: AdvancePeriodicOptions,
  ) => Promise<Universe>;
  verify: (universe: Universe, options: VerifyOptions) => Verification;
  verifyAsync: (universe: Universe, options: VerifyOptions) => Promise<Verification>;
  renderGif: (universe: Universe, options?: GifOptions) => Uint8Array;
  renderGifAsync: (universe: Universe, options?: GifOptions) => Promise<Uint8Array>;
  render: (universe: Universe, options?: RenderOptions) => Picture;
  plotGrowth: (samples: readonly GrowthSample[], options?: PlotOptions) => string;
  renderPng: (universe: Universe, options?: RenderOptions) => Uint8Array;
  renderSvg: (universe: Universe, options?: RenderOptions) => string;
  renderText: (universe: Universe, options?: TextOptions) => string;
}

/** The values that `hashlife/node` exports. */
export interface NodeEntry {
  advanceWithCheckpoints: (
    universe: Universe,
    generations: Integer,
    path: string,
    options?: CheckpointOptions,
  ) => Promise<void>;
  readCheckpoint: (path: string, options?: Pick<UniverseOptions, "memory" | "threads">) => Checkpoint;
  readUniverse: (path: string, options?: ReadFileOptions) => Universe;
  serveViewer: (universe?: Universe, options?: ServeOptions) => Promise<ViewerServer>;
  writeUniverse: (universe: Universe, path: string, options?: WriteOptions) => void;
}
