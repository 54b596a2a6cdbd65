// How long one input keeps any one place of the site busy. Before that, the place is as the input found it, and afterwards
// as the input leaves it. So inputs that are further apart in time never meet, however many are in the circuit at once.

import type { World } from "../../algorithms/seam/world.js";
import { divideDown, greatest, least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { changedCells } from "../../pattern/combine.js";
import { cellsIn } from "../../pattern/list-cells.js";
import { CELLS_BETWEEN_PAUSES, type Claim } from "../objects/cell-lists.js";
import { step, using } from "../period/worlds.js";
import { withBodies } from "./bodies.js";
import type { Reaction } from "./cycle.js";
import { busyTimes, type Site } from "./site.js";

const SQUARE_BYTES = 200;

/** A time for each square of the plane, twice the rule's reach wide, that has had a disturbed cell within reach. */
class SquareTimes {
  readonly times = new Map<string, bigint>();

  /** `choose` picks between the time that a square has and a new one. */
  constructor(
    private readonly choose: (a: bigint, b: bigint) => bigint,
    private readonly claim: Claim,
  ) {}

  /** Notes the cells in which a world differs from one that is undisturbed. */
  *note(world: World, undisturbed: World, time: bigint): Work<void> {
    const reach = BigInt(world.store.rule.reach);
    const squaresNear = (at: bigint): bigint[] => [at - reach, at + reach].map((end) => divideDown(end, 2n * reach));
    const other = yield* undisturbed.toTree();
    const { times, choose, claim } = this;
    yield* using(world.clone(), function* (changes) {
      yield* changes.update((tree) => changedCells(tree, other));
      let count = 0;
      for (const { x, y } of cellsIn(changes.tree)) {
        for (const key of squaresNear(x).flatMap((column) => squaresNear(y).map((row) => `${column},${row}`))) {
          const known = times.get(key);
          if (known === undefined) claim(SQUARE_BYTES + key.length);
          times.set(key, choose(known ?? time, time));
        }
        if (++count % CELLS_BETWEEN_PAUSES === 0) yield;
      }
    });
  }
}

/**
 * The most generations from the last at which a cell and its neighbours are as an input found them, to the first from
 * which they are as an input leaves them.
 */
export function longestDisturbance(site: Site, reactions: readonly Reaction[]): Work<bigint> {
  const { origin, input } = site;
  const { from, to } = busyTimes(site, site.box);
  return origin.store.budget.claiming(function* (claim) {
    const [first, last] = [new SquareTimes(least, claim), new SquareTimes(greatest, claim)];
    const watch = function* (world: World, asFound: World, asLeft: World): Work<void> {
      for (let time = from - 1n; time <= to; time++) {
        yield* first.note(world, asFound, time);
        yield* last.note(world, asLeft, time);
        for (const each of [world, asFound, asLeft]) yield* step(each);
      }
    };
    for (const { before, after } of reactions) {
      yield* withBodies(origin, [...before, input], from - 1n, (world) =>
        withBodies(origin, before, from - 1n, (asFound) =>
          withBodies(origin, after, from - 1n, (asLeft) => watch(world, asFound, asLeft)),
        ),
      );
    }
    let longest = 0n;
    for (const [key, time] of first.times) longest = greatest(longest, (last.times.get(key) ?? time) - time + 2n);
    return longest;
  });
}
