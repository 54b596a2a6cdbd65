// Landmarks on a tape. A tape is a long stream of small ships whose spacing carries information, as the recipe of a
// self-constructing ship does. A landmark is a run of ships on one lane whose spacing occurs only once in the stream.

import type { World } from "../../algorithms/seam/world.js";
import { divideUp } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import type { Cell } from "../../pattern/cells.js";
import { crop } from "../../pattern/crop.js";
import { ROUNDED_POPULATION } from "../../pattern/population.js";
import { type Rect, side, type Tree } from "../../pattern/tree.js";
import { fold } from "../../pattern/walk.js";
import { type Claim, clustersOf } from "../objects/cell-lists.js";
import { type OrbitFinder, type PlacedOrbit, shapeOf, trackOf } from "../objects/orbits.js";
import type { Motion } from "../period/speed.js";
import { using } from "../period/worlds.js";

/** Where a ship would have been at time 0, multiplied by its period to make that whole. It is the same in every phase. */
export interface Anchor {
  readonly x: bigint;
  readonly y: bigint;
}

/** The ships that have one motion. */
export interface Stream extends Motion {
  /** The first ship of each landmark, by a hash of its spacing. */
  readonly landmarks: Map<number, Anchor>;
  /** The hashes that have been seen in two places, and so mark nothing. */
  readonly repeated: Set<number>;
}

interface Lane {
  readonly motion: Motion;
  readonly anchors: Anchor[];
}

export interface Reading {
  /** By `keyOf` their motions. */
  readonly streams: Map<string, Stream>;
  /** About how many landmarks there are for each cell that was read. */
  readonly density: number;
}

/** The numbers of gaps in a run. Short runs suit a tape of many lanes, and long ones a recipe that often repeats itself. */
const RUNS = [8, 64];
/** A pattern is read in squares of at most this many cells, so that the lists stay small. */
const SQUARE_CELLS = 4096;
/** Each square is read with this margin, times the rule's reach, or a lane along its edge would be lost. */
const MARGIN = 16;
const MOST_SHIP_CELLS = 64;
/** A shape is tried as a ship only if a square has this many of it. */
const LEAST_COPIES = 3;
/** A pattern with n times this many cells keeps one hash in n, which bounds the memory. */
const CELLS_PER_THINNING = 1n << 17n;
const LANDMARK_BYTES = 200;
/** Grouping a cell costs about as much as this many new nodes. */
const CELL_WORK = 8;

/** The squares in which the pattern is read, without those that are nearly empty. */
function* squaresOf(tree: Tree): Work<Rect[]> {
  const { store } = tree;
  const squares: Rect[] = [];
  const pending = [tree];
  for (let square = pending.pop(); square; square = pending.pop()) {
    const { node, level, x, y } = square;
    const cells = yield* fold(square, ROUNDED_POPULATION);
    if (cells > SQUARE_CELLS) {
      const half = side(level - 1);
      for (let quadrant = 0; quadrant < 4; quadrant++) {
        const corner = { x: x + BigInt(quadrant & 1) * half, y: y + BigInt(quadrant >> 1) * half };
        pending.push({ store, node: store.child(node, quadrant), level: level - 1, ...corner });
      }
      yield;
    } else if (cells > SQUARE_CELLS / 16) squares.push({ x, y, width: side(level), height: side(level) });
  }
  return squares;
}

/** The clusters of cells in and around a square that are ships when alone, and of a common shape. */
function shipsIn(world: World, square: Rect, finder: OrbitFinder): Work<PlacedOrbit[]> {
  const margin = BigInt(MARGIN * world.store.rule.reach);
  const width = square.width + 2n * margin;
  const around = { x: square.x - margin, y: square.y - margin, width, height: width };
  return world.store.budget.claiming((claim) =>
    using(world.clone(), function* (part) {
      yield* part.update((tree) => crop(tree, around));
      spend(CELL_WORK * Number(yield* part.population()));
      const byShape = new Map<string, Cell[][]>();
      for (const cells of yield* clustersOf(part, claim)) {
        if (cells.length > MOST_SHIP_CELLS) continue;
        const shape = shapeOf(cells);
        if (!byShape.get(shape)?.push(cells)) byShape.set(shape, [cells]);
      }
      const ships: PlacedOrbit[] = [];
      for (const copies of byShape.values()) {
        const { orbit } = (copies.length >= LEAST_COPIES && (yield* finder.find(copies[0], world.odd))) || {};
        if (orbit && (orbit.dx !== 0n || orbit.dy !== 0n)) for (const [{ x, y }] of copies) ships.push({ orbit, x, y });
      }
      return ships;
    }),
  );
}

export function keyOf({ period, dx, dy }: Motion): string {
  return `${period} ${dx} ${dy}`;
}

/** How far along its direction of travel a ship is, in units that depend on the motion. */
export function along({ dx, dy }: Motion, { x, y }: Anchor): bigint {
  return x * dx + y * dy;
}

/** The ships of each lane, in order. They are seen at `time`. */
function lanesOf(ships: readonly PlacedOrbit[], time: bigint): Lane[] {
  const lanes = new Map<string, Lane>();
  for (const ship of ships) {
    const { period, dx, dy, left, top } = trackOf(ship);
    const anchor = { x: left - dx * time, y: top - dy * time };
    const key = `${period} ${dx} ${dy} ${left * dy - top * dx}`;
    if (!lanes.get(key)?.anchors.push(anchor)) lanes.set(key, { motion: { period, dx, dy }, anchors: [anchor] });
  }
  for (const { motion, anchors } of lanes.values()) anchors.sort((a, b) => Number(along(motion, a) - along(motion, b)));
  return [...lanes.values()];
}

/** For each run on a lane, a hash of its gaps, and its first ship. */
function* runsOf({ motion, anchors }: Lane): Generator<[hash: number, first: Anchor]> {
  const gaps = anchors.slice(1).map((anchor, i) => Number(along(motion, anchor) - along(motion, anchors[i])));
  const mix = (hash: number, gap: number): number => Math.imul(hash ^ (hash >>> 15) ^ gap, 0x9e3779b1);
  for (const run of RUNS) {
    for (let at = 0; at + run <= gaps.length; at++) yield [gaps.slice(at, at + run).reduce(mix, 0) >>> 0, anchors[at]];
  }
}

function addRun({ landmarks, repeated }: Stream, hash: number, anchor: Anchor): void {
  // A run in the margin of a square is seen from the next square too.
  const { x, y } = landmarks.get(hash) ?? anchor;
  if (x !== anchor.x || y !== anchor.y) repeated.add(hash);
  if (repeated.has(hash)) landmarks.delete(hash);
  else landmarks.set(hash, anchor);
}

/** Finds the landmarks of one pattern at any time. */
export class TapeReader {
  private readonly thinning: number;

  constructor(
    private readonly finder: OrbitFinder,
    population: bigint,
  ) {
    this.thinning = Number(divideUp(population, CELLS_PER_THINNING));
  }

  /** Reads at most so many squares of the pattern, evenly spread. `claim` must last as long as the reading. */
  *read(world: World, time: bigint, mostSquares: number, claim: Claim): Work<Reading> {
    const squares = yield* squaresOf(yield* world.toTree());
    const count = Math.min(mostSquares, squares.length);
    const streams = new Map<string, Stream>();
    for (let i = 0; i < count; i++) {
      const square = squares[Math.floor(((i + 0.5) * squares.length) / count)];
      for (const lane of lanesOf(yield* shipsIn(world, square, this.finder), time)) {
        const { motion } = lane;
        const key = keyOf(motion);
        const stream = streams.get(key) ?? { ...motion, landmarks: new Map(), repeated: new Set() };
        streams.set(key, stream);
        for (const [hash, first] of runsOf(lane)) {
          if ((hash >>> 8) % this.thinning !== 0) continue;
          claim(LANDMARK_BYTES);
          addRun(stream, hash, first);
        }
      }
      yield;
    }
    const landmarks = [...streams.values()].reduce((sum, stream) => sum + stream.landmarks.size, 0);
    const cells = (Number(yield* world.population()) * count) / squares.length;
    return { streams, density: (landmarks * this.thinning) / cells || 0 };
  }
}
