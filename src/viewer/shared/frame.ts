// A frame is all that the page shows of one generation. It comes in one piece, so its parts never disagree.
import type { Motion } from "../../analysis/period/speed.js";
import type { Populations } from "../../analysis/populations.js";
import type { Explanation } from "../../analysis/rules/explain.js";
import type { Rect } from "../../pattern/tree.js";
import type { Theme } from "../../render/palette.js";
import type { Color } from "../../rules/model/rule.js";
import type { Point, Size } from "./camera.js";
import type { Layer, LayerRequest } from "./layer.js";

/** The side in pixels of the icons that stand for states outside the canvas. */
export const ICON_SIDE = 31;

/** What stays the same from generation to generation. */
export interface PatternInfo {
  /** Differs for each pattern and rule. */
  readonly chapter: number;
  /** Differs for each pattern, and outlasts a change of rule. */
  readonly pattern: number;
  readonly name?: string;
  readonly comments: readonly string[];
  readonly rule: string;
  readonly stateNames: ReadonlyArray<string | undefined>;
  readonly colors: Readonly<Record<Theme, readonly Color[]>>;
  /** RGBA pixels, for each state that has an icon. */
  readonly icons: Readonly<Record<Theme, ReadonlyArray<Uint8ClampedArray<ArrayBuffer> | undefined>>>;
  /** The common names of objects, by apgcode. */
  readonly objectNames?: ReadonlyMap<string, string>;
  /** Whether the rule is defined by a file that other programs will not have. */
  readonly hasOwnTable: boolean;
  /** The size of a bounded grid. 0 is infinite. */
  readonly grid?: Size;
}

/** Two moments of the same origin are generations of one run, with no edit between them. */
export interface Moment {
  readonly origin: number;
  readonly generation: bigint;
}

export interface Figures extends Moment {
  readonly population: bigint;
  readonly bounds: Rect | null;
  readonly memory: number;
  /** Grows with every change to the history. */
  readonly revision: number;
  /** What follows `#` in the address that opens the pattern, while it is just as that address gives it. */
  readonly link?: string;
  /** The labels of the steps that can be undone and redone. */
  readonly undo?: string;
  readonly redo?: string;
}

/** What the tools ask for besides the cells. */
export interface Extras {
  /** Where the top-left corner of what is being pasted is. */
  readonly paste?: Point;
  /** The cell to explain, and the region whose states to count, if not the whole pattern's. */
  readonly inspect?: { readonly cell: Point; readonly region?: Rect };
}

export interface Inspection {
  readonly cell: Point;
  /**
   * Absent for a cell off the grid. `neighbors` counts those in each state but 0. In a neighbourhood too large to draw,
   * `cells` has only the cell itself.
   */
  readonly why?: Explanation & { readonly neighbors: ReadonlyMap<number, number>; readonly isTable: boolean };
  readonly region?: Rect;
  readonly populations: Populations;
}

export interface FrameRequest extends LayerRequest, Extras {
  /** The chapter whose `PatternInfo` the page has. */
  readonly chapter?: number;
  /** The camera is where it was at this moment, and travels on from there. */
  readonly follow?: Motion & Moment;
}

export interface Frame {
  readonly figures: Figures;
  /** Absent if the page has it. */
  readonly info?: PatternInfo;
  readonly cells: Layer;
  /** How far a following camera has travelled. */
  readonly drift: Point;
  /** What is being pasted, on a clear ground, with its lattice counted from its own corner. */
  readonly paste?: Pick<Layer, "lattice" | "pixels">;
  readonly inspection?: Inspection;
}
