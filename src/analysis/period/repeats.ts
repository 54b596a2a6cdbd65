// Baby steps and giant steps. Sample n generations in a row, and from there every nth. If the pattern has period p, the
// first giant step past one period lands on a phase that a baby step has seen: about 2 * sqrt(p) samples find it.

import type { World } from "../../algorithms/seam/world.js";
import { least } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import type { Timeline } from "./timeline.js";

/** What a sample costs besides the nodes that it visits, in new nodes. */
const SAMPLE_WORK = 50;
/** What remembering a sample takes, besides the characters of its signature. */
const SAMPLE_BYTES = 200;

/** What a search for repeats compares, and what it makes of a match. */
export interface Sampler<T> {
  /** Equal for any two worlds that may count as repeats. */
  signature(world: World): Work<string>;
  /** Called for each new sample, with the other times that have its signature. An answer ends the search. */
  judge(world: World, matches: readonly bigint[]): Work<T | undefined>;
}

export interface Steps {
  /** Generations from one sample to the next. Default: 1, for baby steps. */
  readonly stride?: number;
  /** Whether each sample is offered to the timeline to keep. */
  readonly isKept?: boolean;
  shouldStop?(): boolean;
}

export class RepeatSearch<T> {
  /** The times at which each signature has been seen. */
  private readonly seen = new Map<string, bigint[]>();

  /** `claim` counts bytes against the memory budget for as long as the search lasts. */
  constructor(
    private readonly timeline: Timeline,
    private readonly sampler: Sampler<T>,
    private readonly claim: (bytes: number) => void,
  ) {}

  *sample(world: World): Work<T | undefined> {
    const time = this.timeline.timeOf(world);
    const signature = yield* this.sampler.signature(world);
    spend(SAMPLE_WORK);
    const matches = this.seen.get(signature) ?? [];
    if (matches.includes(time)) return undefined;
    this.claim(SAMPLE_BYTES + signature.length);
    this.seen.set(signature, [...matches, time]);
    return yield* this.sampler.judge(world, matches);
  }

  /** Takes a world to the time `end`, with a sample after each step. */
  *walk(world: World, end: bigint, { stride = 1, isKept, shouldStop }: Steps = {}): Work<T | undefined> {
    const { timeline } = this;
    while (timeline.timeOf(world) < end && !shouldStop?.()) {
      yield* timeline.advance(world, least(BigInt(stride), end - timeline.timeOf(world)));
      if (isKept) timeline.keep(world);
      const answer = yield* this.sample(world);
      if (answer !== undefined) return answer;
    }
    return undefined;
  }
}
