import { World } from "../algorithms/seam/world.js";
import { greatest, least, primeFactors } from "../base/arithmetic.js";
import type { Work } from "../base/job.js";
import { complete } from "../base/job.js";
import { bounds } from "../pattern/bounds.js";
import { changedCells, combine, sameCells } from "../pattern/combine.js";
import { population } from "../pattern/population.js";
import { ORIENTATIONS, orient } from "../pattern/transform.js";
import { emptyTree, hull, type Rect, shift } from "../pattern/tree.js";
import { Coder } from "./objects/naming.js";
import type { Motion } from "./period/speed.js";
import type { Timeline } from "./period/timeline.js";
import { step } from "./period/worlds.js";
import type { Statistics } from "./statistics-fields.js";

/** Whether the statistics take about a second at most. They cost a pass over the pattern for each generation. */
export function isCheap(world: World, { period }: Motion): boolean {
  return period * (complete(population(world.tree)) + 1000n) <= 5_000_000n;
}

function isTurnedCopy({ store, tree }: World, box: Rect, first: World, firstBox: Rect): boolean {
  return ORIENTATIONS.some((orientation) => {
    const [width, height] = orientation.swap ? [box.height, box.width] : [box.width, box.height];
    if (width !== firstBox.width || height !== firstBox.height) return false;
    return store.retryAfterCollectingSync(() => {
      const turned = complete(orient(tree, orientation));
      const { x, y } = bounds(turned) as Rect;
      return complete(sameCells(first.tree, shift(turned, firstBox.x - x, firstBox.y - y)));
    });
  });
}

function ratio(part: bigint, whole: bigint): number {
  const scale = whole >> 512n || 1n;
  return Number(part / scale) / Number(whole / scale);
}

/** The number of cells whose own period is `period`: for each prime q, they differ period / q generations apart. */
function* fullPeriodCells(first: World, period: bigint, rotor: World): Work<bigint> {
  const primes = yield* primeFactors(period);
  for (const prime of primes[0] === period ? [] : primes) {
    const [behind, ahead] = [first.clone(), first.clone()];
    const differing = new World(emptyTree(first.store), 0n);
    try {
      yield* step(ahead, period / prime);
      for (let time = period / prime; time < period; time++) {
        yield* differing.update((tree) => combine(tree, complete(changedCells(behind.tree, ahead.tree)), "union"));
        yield* step(behind, 1n);
        yield* step(ahead, 1n);
      }
      yield* rotor.update((tree) => combine(tree, differing.tree, "intersection"));
    } finally {
      for (const world of [behind, ahead, differing]) world.dispose();
    }
  }
  return complete(population(rotor.tree));
}

/**
 * Steps through one period. Under B0 without S8 the background itself flashes, so there is no heat or volatility, and
 * only phases of the first one's parity count.
 */
export function* statistics(first: World, motion: Motion, timeline: Timeline): Work<Statistics> {
  const { store, alternates } = first;
  const { period } = motion;
  const tracksCells = motion.dx === 0n && motion.dy === 0n && !alternates;
  const firstBox = bounds(first.tree) as Rect;
  const firstPopulation = complete(population(first.tree));
  const coder = new Coder(store.rule);
  const [world, previous] = [first.clone(), first.clone()];
  const rotor = new World(emptyTree(store), 0n);
  let [mod, changed, envelope] = [period, 0n, firstBox];
  let [minPopulation, maxPopulation] = [firstPopulation, firstPopulation];
  try {
    const stride = alternates ? 2n : 1n;
    for (let time = 0n; time < period; time += stride) {
      const box = bounds(world.tree) as Rect;
      const cells = complete(population(world.tree));
      envelope = hull(envelope, box);
      [minPopulation, maxPopulation] = [least(minPopulation, cells), greatest(maxPopulation, cells)];
      coder.add(world.tree, box);
      if (time > 0n && time < mod && cells === firstPopulation && isTurnedCopy(world, box, first, firstBox)) mod = time;

      previous.tree = world.tree;
      timeline.fraction = () => ratio(time, period);
      yield* step(world, stride);
      if (alternates) continue;
      yield* previous.update((tree) => changedCells(tree, world.tree));
      changed += complete(population(previous.tree));
      if (tracksCells) yield* rotor.update((tree) => combine(tree, previous.tree, "union"));
    }

    const heat = alternates ? undefined : Number(changed) / Number(period);
    let volatility: number | undefined;
    let strictVolatility: number | undefined;
    if (tracksCells) {
      // A cell that is ever alive either changes or is alive in the first phase.
      const everAlive = complete(
        population(store.retryAfterCollectingSync(() => complete(combine(first.tree, rotor.tree, "union")))),
      );
      volatility = ratio(complete(population(rotor.tree)), everAlive);
      if (period > 1n) strictVolatility = ratio(yield* fullPeriodCells(first, period, rotor), everAlive);
    }
    const apgcode = coder.code(motion);
    return { mod, heat, volatility, strictVolatility, minPopulation, maxPopulation, bounds: envelope, apgcode };
  } finally {
    for (const each of [world, previous, rotor]) each.dispose();
  }
}
