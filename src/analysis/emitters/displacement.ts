// Guessing how far an engine moves in a given period, from where its pieces turn up again. Each distinct square of the
// tree is looked at once, so a stream of any length adds only a few pieces.

import type { World } from "../../algorithms/seam/world.js";
import { abs, greatest } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import type { Cell } from "../../pattern/cells.js";
import { cellsIn } from "../../pattern/list-cells.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { side, type Tree } from "../../pattern/tree.js";
import { type Claim, clustersOf, withWorldOf } from "../objects/cell-lists.js";
import { AT_REST } from "../objects/meetings.js";
import { shapeOf } from "../objects/orbits.js";
import type { Motion } from "../period/speed.js";
import type { Timeline } from "../period/timeline.js";
import { acrossPeriod, MOST_CHANGES, withDifference } from "./emission.js";

/** Squares of this level are compared, and at most so many are taken. */
const SQUARE_LEVEL = 5;
const MOST_SQUARES = 4096;
/** A piece that is seen more often than this says little about where it has gone. */
const MOST_SIGHTINGS = 4;
const MOST_GUESSES = 3;
const NODE_BYTES = 40;
/** A motion under which at most so many cells change for each one gained is tried at once. */
const CHANGES_PER_GAIN = 4n;

/** The first place of each distinct square of a pinned tree. */
function* distinctSquares(tree: Tree, claim: Claim): Work<Tree[]> {
  const { store } = tree;
  const seen = new Set<number>();
  const pauses = new PauseCounter();
  const [pending, squares]: Tree[][] = [[tree], []];
  for (let square = pending.pop(); square && squares.length < MOST_SQUARES; square = pending.pop()) {
    const { node, level, x, y } = square;
    if (level <= SQUARE_LEVEL) squares.push(square);
    for (let quadrant = 0; quadrant < 4 && level > SQUARE_LEVEL; quadrant++) {
      const [child, half] = [store.child(node, quadrant), side(level - 1)];
      if (child === 0 || seen.has(child)) continue;
      seen.add(child);
      claim(NODE_BYTES);
      pending.push({
        store,
        node: child,
        level: level - 1,
        x: quadrant & 1 ? x + half : x,
        y: quadrant & 2 ? y + half : y,
      });
    }
    if (pauses.isDue()) yield;
  }
  spend(seen.size);
  return squares;
}

/** The groups of touching cells in the distinct squares, by shape. */
function* piecesOf(world: World, claim: Claim): Work<Map<string, Cell[][]>> {
  const { store, odd } = world;
  const squares = yield* distinctSquares(yield* world.toTree(), claim);
  const cells = function* (): Generator<Cell> {
    for (const square of squares) yield* cellsIn(square);
  };
  const pieces = new Map<string, Cell[][]>();
  for (const piece of yield* withWorldOf(store, cells(), odd, (sample) =>
    clustersOf(sample, claim, store.rule.reach),
  )) {
    const shape = shapeOf(piece);
    if (!pieces.get(shape)?.push(piece)) pieces.set(shape, [piece]);
    yield;
  }
  return pieces;
}

/** The likeliest motions of an engine with this period, from `time`. Staying in place is always among them. */
function likelyMotions(timeline: Timeline, time: bigint, period: bigint): Work<Motion[]> {
  const { budget, rule } = timeline.origin.store;
  const atRest = { ...AT_REST, period };
  return budget.claiming((claim) =>
    acrossPeriod(timeline, time, atRest, function* (earlier, later) {
      const [before, after] = [yield* piecesOf(earlier, claim), yield* piecesOf(later, claim)];
      const votes = new Map([["0 0", { motion: atRest, cells: 0 }]]);
      for (const [shape, sources] of before) {
        const targets = after.get(shape) ?? [];
        if (Math.max(sources.length, targets.length) > MOST_SIGHTINGS) continue;
        for (const source of sources) {
          for (const [{ x, y }] of targets) {
            const [dx, dy] = [x - source[0].x, y - source[0].y];
            if (greatest(abs(dx), abs(dy)) > period * BigInt(rule.reach)) continue;
            const vote = votes.get(`${dx} ${dy}`) ?? { motion: { period, dx, dy }, cells: 0 };
            vote.cells += source.length / targets.length;
            votes.set(`${dx} ${dy}`, vote);
          }
        }
      }
      const ranked = [...votes.values()].sort((a, b) => b.cells - a.cells).map(({ motion }) => motion);
      return ranked.filter((motion, rank) => rank < MOST_GUESSES || motion === atRest);
    }),
  );
}

/**
 * The first answer that `attempt` gives for a likely motion with one of these periods. A wrong motion is dear to rule
 * out, and tends to change many cells, so those that change few come first.
 */
export function* tryLikelyMotions<T>(
  timeline: Timeline,
  time: bigint,
  periods: readonly bigint[],
  attempt: (motion: Motion) => Work<T | undefined>,
): Work<T | undefined> {
  const doubtful: { motion: Motion; changes: bigint }[] = [];
  for (const period of periods) {
    const gain = (yield* timeline.populationAt(time + period)) - (yield* timeline.populationAt(time));
    for (const motion of yield* likelyMotions(timeline, time, period)) {
      const changes = yield* acrossPeriod(timeline, time, motion, (earlier, later) =>
        withDifference(earlier, later, motion, (difference) => difference.population()),
      );
      const answer = changes <= CHANGES_PER_GAIN * gain ? yield* attempt(motion) : undefined;
      if (answer) return answer;
      if (changes > CHANGES_PER_GAIN * gain && changes <= MOST_CHANGES) doubtful.push({ motion, changes });
    }
  }
  for (const { motion } of doubtful.sort((a, b) => Number(a.changes - b.changes))) {
    const answer = yield* attempt(motion);
    if (answer) return answer;
  }
  return undefined;
}
