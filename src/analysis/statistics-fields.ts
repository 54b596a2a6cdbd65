import type { Rect } from "../pattern/tree.js";

/** Figures over all the phases of a periodic pattern. */
export interface Statistics {
  /** The fewest generations after which the pattern recurs, any symmetry of the rule allowed. */
  readonly mod?: bigint;
  /** The mean number of cells that change in a generation. */
  readonly heat?: number;
  /** The share of the cells that are ever alive which change at some time. Not for spaceships. */
  readonly volatility?: number;
  /** The share of them whose own period is the full period. Only for oscillators. */
  readonly strictVolatility?: number;
  readonly minPopulation?: bigint;
  readonly maxPopulation?: bigint;
  /** The smallest rectangle around every phase of the period that begins at `start`. */
  readonly bounds?: Rect;
  /** The greatest width and the greatest height of any one phase. */
  readonly phaseBox?: Pick<Rect, "width" | "height">;
  /** The least isotropic rule in which it evolves the same. Only under isotropic two-state rules without B0. */
  readonly minRule?: string;
  /** The greatest such rule. It evolves the same in every rule between the two. */
  readonly maxRule?: string;
  /** Given only where it is Catagolue's. */
  readonly apgcode?: string;
}
