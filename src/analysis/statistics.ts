import { World } from "../algorithms/seam/world.js";
import { greatest, least, primeFactors } from "../base/arithmetic.js";
import type { Work } from "../base/job.js";
import { changedCells, combine } from "../pattern/combine.js";
import { emptyTree, hull, type Rect, type Tree } from "../pattern/tree.js";
import { keepsFuture } from "../rules/model/rule.js";
import { ApgcodeChooser } from "./objects/naming.js";
import { holdsFor, orientationOf, symmetriesOf, withImage } from "./objects/symmetries.js";
import { liveCellsOf } from "./period/live-cells.js";
import { shiftBetween } from "./period/recurrence.js";
import type { Motion } from "./period/speed.js";
import type { Timeline } from "./period/timeline.js";
import { step, using } from "./period/worlds.js";
import { RuleRange } from "./rule-range/rule-range.js";
import type { Statistics } from "./statistics-fields.js";

/** Whether the statistics take about a second at most. They cost a pass over the pattern for each generation. */
export function isCheap(population: bigint, period: bigint): boolean {
  return period * (population + 1000n) <= 5_000_000n;
}

/** Whether some symmetry of the rule, and a shift, turn `world` into `first`. */
function* isImageOf(world: World, first: World, period: bigint): Work<boolean> {
  if ((yield* world.population()) !== (yield* first.population())) return false;
  const [box, firstBox] = [world.bounds(), first.bounds()] as Rect[];
  for (const symmetry of (yield* symmetriesOf(world.store.rule)).candidates) {
    const orientation = orientationOf(symmetry);
    const [width, height] = orientation?.swap ? [box.height, box.width] : [box.width, box.height];
    if (orientation && (width !== firstBox.width || height !== firstBox.height)) continue;
    const matches = yield* withImage(world, symmetry, (image) => shiftBetween(image, first));
    if (!matches || !keepsFuture(world.store.rule, matches.dx, matches.dy)) continue;
    if (yield* holdsFor(symmetry, world, period)) return true;
  }
  return false;
}

/** For numbers of any size. */
function ratio(part: bigint, whole: bigint): number {
  const scale = whole >> 512n || 1n;
  return Number(part / scale) / Number(whole / scale);
}

/** Replaces the cells of `target` by what `change` builds from them and from those of `other`. */
function* merge(target: World, other: World, change: (own: Tree, others: Tree) => Work<Tree>): Work<void> {
  const others = yield* other.toTree();
  yield* target.update((own) => change(own, others));
}

const union = (a: Tree, b: Tree): Work<Tree> => combine(a, b, "union");
const intersection = (a: Tree, b: Tree): Work<Tree> => combine(a, b, "intersection");

/** Cuts the rotor down to the cells whose own period is `period`: for each prime q, they differ period / q apart. */
function* keepFullPeriodCells(rotor: World, first: World, period: bigint): Work<void> {
  const primes = yield* primeFactors(period);
  for (const prime of primes[0] === period ? [] : primes) {
    const [behind, ahead, changes] = [first.clone(), first.clone(), first.clone()];
    const differing = new World(emptyTree(first.store), 0n);
    try {
      yield* step(ahead, period / prime);
      for (let time = period / prime; time < period; time++) {
        changes.become(behind);
        yield* merge(changes, ahead, changedCells);
        yield* merge(differing, changes, union);
        yield* step(behind);
        yield* step(ahead);
      }
      yield* merge(rotor, differing, intersection);
    } finally {
      for (const world of [behind, ahead, changes, differing]) world.dispose();
    }
  }
}

function* liveBounds({ walls }: Timeline, world: World): Work<Rect> {
  if (!walls) return world.bounds() as Rect;
  const live = yield* liveCellsOf(world);
  const box = live.bounds() as Rect;
  live.dispose();
  return box;
}

/** `rotor` is the cells that change at some time. It is used up. */
function* volatilities(timeline: Timeline, first: World, rotor: World, period: bigint): Work<Statistics> {
  // A cell that is ever alive either changes or is alive in the first phase.
  const everAlive = yield* using(first.clone(), function* (world) {
    yield* merge(world, rotor, union);
    return yield* timeline.livePopulation(world);
  });
  const volatility = ratio(yield* rotor.population(), everAlive);
  if (period === 1n) return { volatility };
  yield* keepFullPeriodCells(rotor, first, period);
  return { volatility, strictVolatility: ratio(yield* rotor.population(), everAlive) };
}

/**
 * Steps through one period from `first`, a world of the timeline. Under B0 without S8 the background itself flashes, so
 * there is no heat or volatility, and only phases of the first one's parity count.
 */
export function* statistics(timeline: Timeline, first: World, motion: Motion): Work<Statistics> {
  const { store, alternates } = first;
  const { period } = motion;
  const hasRotor = motion.dx === 0n && motion.dy === 0n && !alternates;
  const chooser = yield* ApgcodeChooser.under(store.rule);
  const range = yield* RuleRange.under(store.rule);
  let phaseBox = { width: 0n, height: 0n };
  let [mod, changed, bounds] = [period, 0n, yield* liveBounds(timeline, first)];
  let minPopulation = yield* timeline.livePopulation(first);
  let maxPopulation = minPopulation;
  const [world, changes] = [first.clone(), first.clone()];
  const rotor = new World(emptyTree(store), 0n);
  try {
    const stride = alternates ? 2n : 1n;
    for (let time = 0n; time < period; time += stride) {
      const cells = yield* timeline.livePopulation(world);
      [minPopulation, maxPopulation] = [least(minPopulation, cells), greatest(maxPopulation, cells)];
      const box = yield* liveBounds(timeline, world);
      bounds = hull(bounds, box);
      phaseBox = { width: greatest(phaseBox.width, box.width), height: greatest(phaseBox.height, box.height) };
      if (chooser) yield* chooser.add(world);
      if (range) yield* range.add(world);
      // The times at which a pattern is an image of its first phase are the multiples of the least, as its period is.
      if (time > 0n && time < mod && period % time === 0n && (yield* isImageOf(world, first, period))) mod = time;

      changes.become(world);
      timeline.fraction = () => ratio(time, period);
      yield* step(world, stride);
      if (alternates) continue;
      yield* merge(changes, world, changedCells);
      changed += yield* changes.population();
      if (hasRotor) yield* merge(rotor, changes, union);
    }
    const heat = alternates ? undefined : Number(changed) / Number(period);
    const shares = hasRotor ? yield* volatilities(timeline, first, rotor, period) : {};
    const apgcode = chooser?.code(motion);
    return { mod, heat, ...shares, minPopulation, maxPopulation, bounds, phaseBox, ...range?.ends, apgcode };
  } finally {
    for (const each of [world, changes, rotor]) each.dispose();
  }
}
