import { checkJump, jump } from "../algorithms/jump.js";
import { paceFor } from "../algorithms/seam/pace.js";
import type { World } from "../algorithms/seam/world.js";
import { greatest, least, log2Of } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { runAsync, runSync, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { type Integer, toCount } from "../base/read-numbers.js";
import type { Rect } from "../pattern/tree.js";
import type { Universe } from "../universe/universe.js";

export interface GrowthSample {
  /** Absolute, like a universe's. */
  readonly generation: bigint;
  readonly population: bigint;
  readonly bounds: Rect | null;
}

export interface GrowthOptions extends JobOptions {
  /** How many, counting both ends. There are fewer if the generations are too few. Default: 21. */
  readonly samples?: number;
  /** Spaces them by equal ratios from step 1, not by equal gaps from step 0. Default: false. */
  readonly log?: boolean;
  /** Given each sample as it is taken, so that a job that is stopped loses none. */
  readonly onSample?: (sample: GrowthSample) => void;
}

const MAX_SAMPLES = 100_000;
/** A logarithmic sample keeps this many binary digits, since each one costs a step. */
const SIGNIFICANT_BITS = 24;

export function checkSamples(samples: number): void {
  if (Number.isInteger(samples) && samples >= 1 && samples <= MAX_SAMPLES) return;
  throw badInput(`cannot take ${samples} samples: expected 1 to ${MAX_SAMPLES}`);
}

/** About 2^exponent, and exactly so where that is a power of two or of ten. */
function powerOfTwo(exponent: number): bigint {
  const decades = exponent / Math.log2(10);
  if (Math.abs(decades - Math.round(decades)) < 1e-10) return 10n ** BigInt(Math.round(decades));
  const shift = Math.max(0, Math.floor(exponent) - SIGNIFICANT_BITS);
  return BigInt(Math.round(2 ** (exponent - shift))) << BigInt(shift);
}

/** The steps at which to sample, rising strictly and ending at `total`. */
function schedule(total: bigint, samples: number, log: boolean): bigint[] {
  const gaps = Number(least(BigInt(samples - 1), log ? greatest(0n, total - 1n) : total));
  const bits = log2Of(total);
  const steps: bigint[] = [];
  for (let i = 0; i < gaps; i++) {
    const ideal = log ? powerOfTwo((bits * i) / gaps) : (total * BigInt(i)) / BigInt(gaps);
    steps.push(least(greatest(ideal, (steps.at(-1) ?? -1n) + 1n), total - BigInt(gaps - i)));
  }
  return [...steps, total];
}

function growthJob(universe: Universe, generations: Integer, options: GrowthOptions): Work<GrowthSample[]> {
  const { samples = 21, log = false, onSample } = options;
  const total = toCount(generations, "the number of generations");
  checkJump(total);
  checkSamples(samples);
  const steps = schedule(total, samples, log);
  const taken: GrowthSample[] = [];
  let world: World = universe.world;

  function* work(): Work<GrowthSample[]> {
    world = world.clone();
    const start = world.generation;
    const pace = paceFor(options);
    try {
      for (const step of steps) {
        yield* jump(world, start + step - world.generation, pace);
        const sample = {
          generation: world.generation,
          population: yield* world.population(),
          bounds: world.bounds(),
        };
        taken.push(sample);
        onSample?.(sample);
        if (step < total) yield;
      }
      return taken;
    } finally {
      world.dispose();
    }
  }

  return withStatus(() => world.status(taken.length / steps.length), work());
}

/** The population and bounding box at intervals over so many generations. The universe stays as it was. */
export function growth(universe: Universe, generations: Integer, options: GrowthOptions = {}): GrowthSample[] {
  return runSync(growthJob(universe, generations, options), options);
}

/** Like `growth`, but keeps the event loop alive. */
export async function growthAsync(
  universe: Universe,
  generations: Integer,
  options: GrowthOptions = {},
): Promise<GrowthSample[]> {
  return runAsync(growthJob(universe, generations, options), options);
}
