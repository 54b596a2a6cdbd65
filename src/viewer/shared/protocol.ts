// What the page and its worker say to each other. The worker owns the universe; the page owns the camera.
import type { Identification } from "../../analysis/identify.js";
import type { Motion } from "../../analysis/period/speed.js";
import type { ErrorCode } from "../../base/errors.js";
import type { Progress } from "../../base/job-options.js";
import type { Cell } from "../../pattern/cells.js";
import type { Rect } from "../../pattern/tree.js";
import type { Theme } from "../../render/palette.js";
import type { Color, RuleFile } from "../../rules/model/rule.js";
import type { Point, Size } from "./camera.js";
import type { Layer, LayerRequest } from "./layer.js";

/** The contents of start.json. */
export interface Start {
  readonly pattern?: string;
  /** Rule files, in the order in which a name is looked for in them. */
  readonly rules?: readonly RuleFile[];
  readonly memory?: number;
}

/** A pattern or a rule, in any format. */
export interface Input {
  readonly file?: string;
  readonly content: string | Uint8Array;
}

/** What stays the same from generation to generation. */
export interface PatternInfo {
  readonly name?: string;
  readonly comments: readonly string[];
  readonly rule: string;
  readonly stateNames: ReadonlyArray<string | undefined>;
  readonly colors: Readonly<Record<Theme, readonly Color[]>>;
  /** The size of a bounded grid. 0 is infinite. */
  readonly grid?: Size;
  /** Whether the cells have been replaced, and not only the rule. */
  readonly isNew: boolean;
  readonly warnings: readonly string[];
}

/** The numbers that the page shows for one generation. */
export interface Figures {
  readonly generation: bigint;
  readonly population: bigint;
  readonly bounds: Rect | null;
  readonly memory: number;
  readonly canUndo: boolean;
}

export interface FrameRequest extends LayerRequest {
  /** The camera is where it was at generation `since`, and travels on from there. */
  readonly follow?: Motion & { readonly since: bigint };
}

/** The figures and the pixels of one generation. */
export interface Frame extends Layer {
  readonly figures: Figures;
  /** How far a following camera has travelled. */
  readonly drift: Point;
}

/** Every call but `frame` and `write` first stops the job that is running. */
export interface Calls {
  configure(start: Start): Promise<void>;
  open(inputs: readonly Input[]): Promise<PatternInfo>;
  clear(): Promise<PatternInfo>;
  setRule(rule: string): Promise<PatternInfo>;
  /** Waits for an earlier `advance`, and does not stop it, so that no step is cut short by the next. */
  advance(generations: bigint): Promise<void>;
  goTo(generation: bigint): Promise<void>;
  reset(): Promise<void>;
  identify(): Promise<Identification>;
  cancel(): Promise<void>;
  /** Begins a stroke, and gives the state that it draws: `state`, or 0 if that is what the cell has already. */
  beginStroke(cell: Cell): Promise<number>;
  continueStroke(cells: readonly Cell[]): Promise<void>;
  undo(): Promise<void>;
  frame(request: FrameRequest): Frame;
  write(format: "rle" | "mc"): { readonly text: string; readonly warnings: readonly string[] };
}

export interface Request {
  readonly id: number;
  readonly call: keyof Calls;
  readonly argument: unknown;
}

export type Reply =
  | { readonly id: number; readonly value: unknown }
  | { readonly id: number; readonly error: { readonly code: ErrorCode; readonly message: string } }
  | { readonly progress: Progress };
