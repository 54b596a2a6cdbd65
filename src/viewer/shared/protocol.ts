// What the page and its worker say to each other. The worker owns the cells and their history; the page owns the
// camera and the selection.
import type { Census } from "../../analysis/census.js";
import type { Found } from "../../analysis/find.js";
import type { Identification } from "../../analysis/identify.js";
import type { Match } from "../../analysis/search/match-fields.js";
import type { ErrorCode } from "../../base/errors.js";
import type { Progress } from "../../base/job-options.js";
import type { Cell } from "../../pattern/cells.js";
import type { Rect } from "../../pattern/tree.js";
import type { RuleFile } from "../../rules/model/rule.js";
import type { Point } from "./camera.js";
import type { Frame, FrameRequest, Moment } from "./frame.js";
import type { StoredWork } from "./stored-work.js";

/** The contents of start.json. */
export interface Start {
  readonly pattern?: string;
  /** Rule files, in the order in which a name is looked for in them. */
  readonly rules?: readonly RuleFile[];
  readonly memory?: number;
  readonly threads?: number;
  readonly algorithm?: string;
}

/** A pattern or a rule, in any format. */
export interface Input {
  readonly file?: string;
  readonly content: string | Uint8Array;
  /** What follows `#` in the address that holds or names it. */
  readonly link?: string;
  /** Where its rule is looked for, if not first among the user's files: in start.json, or only in the library. */
  readonly rules?: "start" | "bundled";
}

/** What a change has to tell. */
export interface Outcome {
  readonly warnings?: readonly string[];
  /** Nothing was done. It will be if the user gives this answer, and the call is made again with `insist`. */
  readonly question?: { readonly text: string; readonly answer: string };
  /** Nothing was done, because the pattern's rule is unknown. This says which, and the pattern waits for its file. */
  readonly waiting?: string;
  /** A pattern has been opened, so none waits any more. */
  readonly isOpened?: boolean;
  /** The selection that the change leaves, if it moves it. */
  readonly selection?: Rect;
  /** The size of what is now being pasted. */
  readonly floating?: Extent;
  /** Nothing was done, because the text cannot be added to this pattern. It should be opened. */
  readonly needsOpening?: boolean;
}

export type Extent = Pick<Rect, "width" | "height">;

/** The rectangle of a size whose middle is a cell. */
export function rectAround({ x, y }: Point, { width, height }: Extent): Rect {
  return { x: x - width / 2n, y: y - height / 2n, width, height };
}

export type Turn = "clockwise" | "anticlockwise" | "left-right" | "top-bottom";
export type RegionEdit = Turn | "cut" | "clear" | "clear-outside" | "random";
/** As in Golly: only live cells are pasted, or the whole rectangle, or cells alive in both are cleared. */
export type PasteMode = "or" | "copy" | "xor";
export type Format = "rle" | "mc";

/** The result of an analysis, and the moment at which it was made. */
export interface Finding<T> extends Moment {
  readonly result: T;
  readonly warnings: readonly string[];
}

/** Calls that carry the same number make one step of the history. */
type Gesture = number;

/**
 * Changes take place in the order of their calls. Each first stops a run or an analysis that is going on; only `cancel`
 * stops an edit. Calls that merely look stop nothing.
 */
export interface Calls {
  configure(start: Start): void;
  open(request: { readonly inputs: readonly Input[]; readonly insist?: boolean }): Promise<Outcome>;
  stopWaiting(): void;
  clear(): Promise<Outcome>;
  setRule(request: { readonly rule: string; readonly insist?: boolean }): Promise<Outcome>;
  undo(): Promise<Outcome>;
  redo(): Promise<Outcome>;
  /** Stops a run or an analysis. */
  pause(): Promise<void>;
  cancel(): Promise<void>;

  /** With `waits`, it follows an earlier run and does not stop it. */
  advance(request: { readonly by: bigint; readonly gesture?: Gesture; readonly waits?: boolean }): Promise<void>;
  goTo(generation: bigint): Promise<void>;
  reset(): Promise<void>;

  /** Begins a stroke, which draws in the cell's state, or in 0 if that is what the cell has already. */
  beginStroke(cell: Cell): Promise<Outcome>;
  continueStroke(cells: readonly Point[]): Promise<Outcome>;
  /** Takes the latest stroke out of the history. */
  abandonStroke(): Promise<void>;
  editRegion(request: { readonly region: Rect; readonly edit: RegionEdit }): Promise<Outcome>;
  /** The box around the live cells of a region. */
  boundsIn(region: Rect): Promise<Rect | null>;

  copy(region: Rect): Promise<void>;
  /** What was last cut or copied, for the system's clipboard. */
  copiedText(): Promise<string>;
  /** Begins to paste a text, or else what was last cut or copied. */
  lift(request: { readonly text?: string; readonly insist?: boolean }): Promise<Outcome>;
  turnPaste(turn: Turn): Promise<Outcome>;
  landPaste(request: { readonly middle: Point; readonly mode: PasteMode }): Promise<Outcome>;
  dropPaste(): Promise<void>;

  /** Of a region alone, or else of the whole pattern. */
  identify(region: Rect | undefined): Promise<Finding<Identification>>;
  census(region: Rect | undefined): Promise<Finding<Census>>;
  /** The copies of the cells in a region. A long list comes in parts, each `after` the last match of the one before. */
  find(request: { readonly region: Rect; readonly after?: Match }): Promise<Finding<Found>>;

  frame(request: FrameRequest): Frame;
  /** Keeps the present for `write` and `link`, and gives its generation. */
  hold(): bigint;
  release(): void;
  write(format: Format): Promise<{ readonly file: Blob; readonly warnings: readonly string[] }>;
  /** What follows `#` in an address that holds the pattern. */
  link(): Promise<string>;
  /** The work as it is at the call. */
  pack(): Promise<StoredWork>;
  /** Takes up stored work. If a pattern has been opened already, that stays in view and the work comes before it. */
  restore(work: StoredWork): Promise<Outcome>;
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
