import type { Work } from "../../base/job.js";
import type { Rule } from "../../rules/model/rule.js";
import type { Store } from "../../store/store.js";
import type { Pace } from "./pace.js";
import type { World } from "./world.js";
/** What a jump asks of an algorithm. */
export interface Leg {
  /** The generation to reach. */
  readonly target: bigint;
  readonly pace: Pace;
  /** Whether another algorithm should take over. To be asked at every pause. */
  isSuperseded(): boolean;
}

/** A way to take a world forward in time. Nothing outside src/algorithms knows which one has run. */
export interface Algorithm {
  /** As `--algorithm` takes it, and `stats.algorithms` gives it. */
  readonly name: string;
  /** Why it cannot run a rule on its grid, if it cannot. */
  refusal(rule: Rule): string | undefined;
  /**
   * Takes the world to the leg's target, or returns early if it is superseded. Whenever it yields or fails, the world
   * is at an exact generation, in any form. It charges the job for its work, with `spend`.
   */
  advance(world: World, leg: Leg): Work<void>;
  /** Roughly how many generations' worth it has done beyond the last exact one, for the progress of a long step. */
  generationsInHand?(store: Store): bigint;
  /** For `auto`, which asks at every pause: whether it would be the faster from here on. Absent: it never is. */
  pays?(world: World, isRunning: boolean): boolean;
}
