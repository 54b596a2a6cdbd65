// The search for what becomes of a pattern, by baby steps and giant steps.
//
// It goes in stages, each with twice the stride of the last. The baby steps are the first `stride` generations, one by
// one. The giant steps go on by `stride` up to generation 2 * stride^2, so if the pattern is periodic from the start, the
// first giant step past one period lands on a state that a baby step has seen. For cycles that begin late, each stage
// ends with a few more single steps, and the last with `stride` of them: those meet a giant step from one period back.

import type { World } from "../../algorithms/seam/world.js";
import { greatest, least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { complete } from "../../base/job.js";
import { type Integer, toCount } from "../../base/read-numbers.js";
import { bounds } from "../../pattern/bounds.js";
import { population } from "../../pattern/population.js";
import type { Rect } from "../../pattern/tree.js";
import { type Cycle, cycleFrom, recurrence } from "./recurrence.js";
import { firstTime, type Timeline } from "./timeline.js";
import { using } from "./work-budget.js";

export type Outcome =
  | { readonly kind: "cycle"; readonly cycle: Cycle }
  | { readonly kind: "dies"; readonly start: bigint }
  | { readonly kind: "unknown"; readonly searched: bigint };

/** Where a stage of the search has ended. */
export interface Stage {
  readonly world: World;
  readonly stride: number;
  /** Whether the pattern has grown clearly wider or taller in this stage. */
  readonly spreading: boolean;
  /** The factor, rounded down, by which its population has grown. A stage makes the run four times as long. */
  readonly growth: bigint;
  readonly last: boolean;
}

export interface Limits {
  readonly generations: bigint;
  /** The work allowed while the pattern stays near its first size, as a large ship does, and once it has not. */
  readonly steadyEffort: number;
  readonly effort: number;
}

/** Gemini's period is half the generations. Of the known large ships, the 0hd Demonoid takes the most work. */
export const DEFAULT_LIMITS: Limits = { generations: 1n << 26n, steadyEffort: 6e8, effort: 3e7 };

/** The defaults, or a caller's number of generations with no bound on work. */
export function limitsFor(maxGenerations: Integer | undefined): Limits {
  if (maxGenerations === undefined) return DEFAULT_LIMITS;
  return { generations: toCount(maxGenerations, "maxGenerations"), steadyEffort: Infinity, effort: Infinity };
}

const SAMPLE_EFFORT = 150;

class Search {
  /** The times at which each signature has been seen. */
  private readonly seen = new Map<string, bigint[]>();
  private readonly firstPopulation: bigint;
  private readonly firstSize: bigint;
  private steady = true;

  constructor(
    private readonly timeline: Timeline,
    private readonly limits: Limits,
  ) {
    this.firstPopulation = complete(population(timeline.origin.tree));
    this.firstSize = sizeOf(timeline.origin);
  }

  get exhausted(): boolean {
    const { steadyEffort, effort } = this.limits;
    return this.timeline.budget.spent > (this.steady ? steadyEffort : effort);
  }

  /** A pattern that has halved or doubled is unlikely to be a ship in mid-period. */
  checkSteady(world: World): void {
    if (!this.steady) return;
    const [cells, first] = [complete(population(world.tree)), this.firstPopulation];
    // On a grid, whatever crosses a seam seems as large as the grid.
    const compact = world.store.rule.grid !== undefined || sizeOf(world) <= 2n * this.firstSize;
    this.steady = compact && cells <= 2n * first && first <= 2n * cells;
  }

  /** Takes `count` single steps, with a sample after each. */
  *creep(world: World, count: number): Work<Outcome | undefined> {
    for (let i = 0; i < count; i++) {
      yield* this.timeline.advance(world, 1n);
      const outcome = yield* this.sample(world);
      if (outcome) return outcome;
    }
    return undefined;
  }

  *sample(world: World): Work<Outcome | undefined> {
    const { timeline } = this;
    const time = timeline.timeOf(world);
    const box = bounds(world.tree);
    if (!box) {
      const start = yield* firstTime(0n, time, (at) => timeline.look(at, ({ tree }) => tree.node === 0));
      return { kind: "dies", start };
    }
    const signature = this.signature(world, box);
    const times = this.seen.get(signature) ?? [];
    if (times.includes(time)) return undefined;
    for (const other of times) {
      const motion = yield* timeline.look(other, (that) =>
        other < time ? recurrence(that, world) : recurrence(world, that),
      );
      if (motion) return { kind: "cycle", cycle: yield* cycleFrom(timeline, least(time, other), motion) };
    }
    this.seen.set(signature, [...times, time]);
    return undefined;
  }

  /** Equal for any two states that `recurrence` accepts. */
  private signature(world: World, box: Rect): string {
    const { grid } = world.store.rule;
    const value = complete(world.fingerprint(box));
    this.timeline.budget.charge(SAMPLE_EFFORT);
    return `${value} ${box.width} ${box.height} ${world.odd} ${grid?.width ? box.x : ""} ${grid?.height ? box.y : ""}`;
  }
}

function sizeOf({ tree }: World): bigint {
  const box = bounds(tree);
  return box ? greatest(box.width, box.height) : 0n;
}

/**
 * Runs a pattern until it dies or is proved periodic, or `probe` has an answer at the end of a stage. If the outcome is
 * unknown, no state up to generation `searched` is a recurrence of an earlier one.
 */
export function* survey<T = never>(
  timeline: Timeline,
  limits: Limits,
  probe?: (stage: Stage) => Work<T | undefined>,
): Work<Outcome | T> {
  const search = new Search(timeline, limits);
  const baby = timeline.origin.clone();
  const giant = timeline.origin.clone();
  try {
    let outcome: Outcome | T | undefined = yield* search.sample(giant);
    for (let stride = 1; !outcome; stride *= 2) {
      const [size, cells] = [sizeOf(giant), complete(population(giant.tree))];
      const end = least(2n * BigInt(stride) ** 2n, limits.generations);
      outcome = yield* search.creep(baby, stride - 1 - Number(timeline.timeOf(baby)));
      while (!outcome && timeline.timeOf(giant) < end && !search.exhausted) {
        yield* timeline.advance(giant, least(BigInt(stride), end - timeline.timeOf(giant)));
        timeline.keep(giant);
        outcome = yield* search.sample(giant);
      }
      if (outcome) break;

      search.checkSteady(giant);
      const searched = timeline.timeOf(giant);
      const last = searched === limits.generations || search.exhausted;
      const spreading = 8n * sizeOf(giant) > 9n * size;
      const growth = complete(population(giant.tree)) / cells;
      outcome = yield* using(giant.clone(), (late) => search.creep(late, last ? stride : stride >> 2));
      if (!outcome && probe) outcome = yield* probe({ world: giant, stride, spreading, growth, last });
      if (!outcome && last) outcome = { kind: "unknown", searched };
    }
    return outcome;
  } finally {
    baby.dispose();
    giant.dispose();
  }
}
