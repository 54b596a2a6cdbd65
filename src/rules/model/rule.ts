import type { Program } from "./program.js";
import type { RangeKernel } from "./range-kernel.js";

export type RuleFamily =
  | "lifelike"
  | "isotropic"
  | "map"
  | "wolfram"
  | "generations"
  | "history"
  | "super"
  | "investigator"
  | "jvn"
  | "ltl"
  | "table"
  | "tree";

/** A bounded grid, whose top-left cell is (-floor(width / 2), -floor(height / 2)). */
export interface Grid {
  readonly shape: "plane" | "torus" | "klein" | "cross" | "sphere";
  /** 0 is infinite, for one side of a plane or a torus. */
  readonly width: number;
  readonly height: number;
  /** Applied on crossing the top or bottom edge. On a Klein bottle it is 0 or 1. */
  readonly shiftX: number;
  /** Applied on crossing the left or right edge. On a Klein bottle it is 0 or 1. */
  readonly shiftY: number;
  /** Crossing the top or bottom edge mirrors x. */
  readonly twistX: boolean;
  /** Crossing the left or right edge mirrors y. */
  readonly twistY: boolean;
}

/**
 * A two-state rule, as the next state of each of the 512 neighbourhoods. Index bits, from high to low, are
 * NW N NE W C E SW S SE. The tables act on the stored cells, so entry 0 is always 0, under B0 too.
 */
export interface BitKernel {
  readonly kind: "bits";
  /** Applied from an even generation, and from every generation if `odd` is absent. */
  readonly even: Uint8Array;
  /** Applied from an odd generation. Present only under B0 without S8. */
  readonly odd?: Uint8Array;
}

/** A rule of three or more states, which `DecisionTree` unfolds as far as a pattern needs it. */
export interface StateKernel {
  readonly kind: "states";
  readonly states: number;
  readonly program: Program;
}

/** What the core needs of a rule. It is plain data, so that it can be posted to a thread. */
export type Kernel = BitKernel | StateKernel | RangeKernel;

export type Color = readonly [red: number, green: number, blue: number];

/** The text of a `.rule`, `.table` or `.tree` file. */
export interface RuleFile {
  /** What to call the file in messages: its path, where it has one. */
  readonly file: string;
  readonly text: string;
  /** The line of `file` on which `text` starts, if not the first. */
  readonly firstLine?: number;
  /** Its path on disk, or `bundled`. Absent if its text came inside a pattern, a checkpoint or a program's options. */
  readonly origin?: string;
}

/** Something in a table that is legal, and probably not what its author meant. */
export interface Doubt {
  /** Counted from 1 at the start of the rule's own text. */
  readonly line: number;
  readonly kind: "surplus" | "suspect";
  readonly message: string;
}

/** A place in which rules are looked for by name. */
export interface RuleSource {
  /** Completes the sentence "looked in ...". */
  readonly place: string;
  find(name: string): RuleFile | undefined;
  /** For a place that can hold several files of one name, of which the first may have only colours: all, in order. */
  findAll?(name: string): Iterable<RuleFile>;
}

export interface Rule {
  /** Golly's canonical spelling, with any grid suffix. */
  readonly name: string;
  readonly family: RuleFamily;
  /** 2 to 256, counting state 0. */
  readonly states: number;
  /** How far away, in x or in y, a cell can affect another in one generation. */
  readonly reach: number;
  /** The ring of neighbours, in the order that a table lists them. Absent above a reach of 1, and for triangles. */
  readonly neighbors?: readonly number[];
  readonly kernel: Kernel;
  /** For a two-state rule with B0 and S8: the background is alive, and the stored cells are always the holes in it. */
  readonly isInverted?: boolean;
  readonly grid?: Grid;
  /** One colour per state, from `@COLORS` or the family's defaults. State 0 is absent unless the rule sets it. */
  readonly colors: ReadonlyArray<Color | undefined>;
  /** One name per state, where `@NAMES` or the family gives it. */
  readonly stateNames: ReadonlyArray<string | undefined>;
  /** The body of `@ICONS`, which is read only when a picture needs it. */
  readonly icons?: RuleFile;
  /** For History and Super rules: the two-state rule, on the same grid, that the odd states follow. */
  readonly base?: Rule;
  /** The file that defines a table or tree. */
  readonly source?: RuleFile;
  /** For a table that has doubts: the first, and how many there are. */
  readonly doubts?: { readonly first: Doubt; readonly count: number };
}

/** Where a table or a tree came from: a path, `embedded` or `bundled`. */
export function ruleSourceOf({ source }: Rule): string | undefined {
  return source && (source.origin ?? "embedded");
}

/** The line of the file that is so many lines into the rule's own text. */
export function lineInFile(source: RuleFile | undefined, line: number): number {
  return (source?.firstLine ?? 1) + line - 1;
}

/** Whether the rule has B0 and a background that flashes, so that the stored cells are the holes at odd generations. */
export function alternates({ kernel }: Rule): boolean {
  return kernel.kind !== "states" && kernel.odd !== undefined;
}

/** Whether the rule notes the lines that it uses, and so must be asked only about neighbourhoods that really occur. */
export function isTraced({ kernel }: Rule): boolean {
  return kernel.kind === "states" && kernel.program.kind === "traced";
}

/** Whether the cells are triangles that point up and down in turn. */
export function isTriangular({ kernel }: Rule): boolean {
  return kernel.kind === "range" && kernel.neighborhood.isTriangular;
}

/** Whether cells on the plane have the same future after a shift. After an odd one, each triangle points the other way. */
export function keepsFuture(rule: Rule, dx: bigint, dy: bigint): boolean {
  return !isTriangular(rule) || (dx + dy) % 2n === 0n;
}
