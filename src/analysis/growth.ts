import { checkJump, jump } from "../algorithms/jump.js";
import { paceFor } from "../algorithms/seam/pace.js";
import type { World } from "../algorithms/seam/world.js";
import { checkOptions } from "../base/arguments.js";
import { abs, bitLength, greatest, least, log2Of } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { checkJobOptions, runAsync, runSync, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { type Integer, toCount } from "../base/read-numbers.js";
import type { Rect } from "../pattern/tree.js";
import { type Region, toRect } from "../universe/region.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { using } from "./period/worlds.js";
import { type Populations, StateCounter, withCellsIn } from "./populations.js";

export interface GrowthSample {
  /** Absolute, like a universe's. */
  readonly generation: bigint;
  readonly population: bigint;
  readonly bounds: Rect | null;
  /** Under a rule of more than two states. */
  readonly populations?: Populations;
}

export interface GrowthOptions extends JobOptions {
  /** How many, counting both ends. There are fewer if the generations are too few. Default: 21. */
  readonly samples?: number;
  /** Spaces them by equal ratios from step 1, not by equal gaps from step 0. Default: false. */
  readonly log?: boolean;
  /** The cells to count and to bound. Default: all. */
  readonly region?: Region;
  /** Given each sample as it is taken, so that a job that is stopped loses none. */
  readonly onSample?: (sample: GrowthSample) => void;
}

const MAX_SAMPLES = 100_000;
/** What a sample takes besides the digits of its numbers. */
const SAMPLE_BYTES = 250;
/** What the count of one state adds to that. */
const STATE_BYTES = 40;
/** A logarithmic sample keeps this many binary digits, since each one costs a step. */
const SIGNIFICANT_BITS = 24;

/** @internal */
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

/** The times at which to sample, counted from the universe's generation. They rise strictly, and end at `total`. */
function* schedule(total: bigint, gaps: number, log: boolean): Generator<bigint> {
  const bits = log2Of(total);
  for (let i = 0, time = -1n; i < gaps; i++) {
    const ideal = log ? powerOfTwo((bits * i) / gaps) : (total * BigInt(i)) / BigInt(gaps);
    time = least(greatest(ideal, time + 1n), total - BigInt(gaps - i));
    yield time;
  }
  yield total;
}

function bytesOf({ generation, population, bounds, populations = {} }: GrowthSample): number {
  const counts = Object.values(populations);
  const numbers = [generation, population, ...Object.values(bounds ?? {}), ...counts];
  const digitBytes = numbers.reduce((bits, value) => bits + bitLength(abs(value)), 0) / 8;
  return SAMPLE_BYTES + STATE_BYTES * counts.length + digitBytes;
}

function* sampleOf(world: World, states: StateCounter): Work<GrowthSample> {
  const sample = { generation: world.generation, population: yield* world.population(), bounds: world.bounds() };
  return world.store.rule.states === 2 ? sample : { ...sample, populations: yield* states.count(world) };
}

function growthJob(universe: Universe, generations: Integer, options: GrowthOptions): Work<GrowthSample[]> {
  checkUniverse(universe);
  checkJobOptions(options);
  checkOptions(options, { samples: "number", log: "boolean", onSample: "function" });
  const { log = false, onSample } = options;
  const samples = Number(options.samples ?? 21);
  const total = toCount(generations, "the number of generations");
  const region = options.region === undefined || options.region === null ? undefined : toRect(options.region);
  checkJump(total);
  checkSamples(samples);
  const gaps = Number(least(BigInt(samples - 1), log ? greatest(0n, total - 1n) : total));
  const taken: GrowthSample[] = [];

  function* takeSamples(world: World, claim: (bytes: number) => void): Work<GrowthSample[]> {
    const start = world.generation;
    const pace = paceFor(options);
    const states = new StateCounter();
    for (const time of schedule(total, gaps, log)) {
      yield* jump(world, start + time - world.generation, pace);
      const sample = yield* withCellsIn(world, region, (part) => sampleOf(part, states));
      claim(bytesOf(sample));
      taken.push(sample);
      onSample?.(sample);
      if (time < total) yield;
    }
    return taken;
  }

  function* work(): Work<GrowthSample[]> {
    return yield* using(universe.world.clone(), (world) =>
      withStatus(
        () => world.status(taken.length / (gaps + 1)),
        world.store.budget.claiming((claim) => takeSamples(world, claim)),
      ),
    );
  }

  return work();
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
