// Telling the incoming ship from the circuit. Diagrams often show the ship just before it strikes, so the two may be in
// one cluster.

import type { World } from "../../algorithms/seam/world.js";
import { greatest } from "../../base/arithmetic.js";
import { badInput } from "../../base/errors.js";
import { spend, type Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import { UnionFind } from "../../base/union-find.js";
import type { Cell } from "../../pattern/cells.js";
import { motionAlone } from "../inventory/alone.js";
import { separatePeriodic } from "../objects/ash.js";
import { boxOf, type Claim, clustersOf, nearCells, withWorldOf } from "../objects/cell-lists.js";
import { cellsAt, OrbitFinder, type PlacedOrbit } from "../objects/orbits.js";
import { WorkBudget } from "../period/work-budget.js";
import { type Body, isShip } from "./bodies.js";

export const LONGEST_SHIP_PERIOD = 256n;
/** A circuit's period times its population may be this much. All its phases are listed. */
const MOST_CELLS_IN_ALL_PHASES = 2_000_000n;
/** A ship in one cluster with the circuit may be in so many pieces, as the HWSS is with its sparks. */
const MOST_PIECES = 4;
/** New nodes to spend on looking for the ship, besides a hundred for each cell. */
const SEARCH_WORK = 5e6;
/** A wider or taller circuit is refused: the time grows with the square of the number of ships that fit in it. */
const MOST_SIDE = 4096n;
const MOST_CELLS = 100_000n;
const EXPECTED = "expected a still or oscillating circuit and one incoming ship";

export interface Parts {
  readonly circuit: Body;
  readonly ship: Body;
}

/** Cells that touch each other, and no other cell of their cluster. */
interface Piece {
  readonly id: number;
  readonly cells: readonly Cell[];
  /** The pieces that can affect one cell together with it. */
  readonly neighbors: Set<Piece>;
}

function checkSize(size: bigint, limit: bigint, unit: string): void {
  if (size > limit)
    throw badInput(`the circuit is ${formatInteger(size)} ${unit}: the limit is ${formatInteger(limit)}`);
}

function* piecesOf(cluster: readonly Cell[], reach: number): Work<Piece[]> {
  const touching = new UnionFind(cluster.length);
  yield* nearCells(cluster, cluster, { distance: reach, reach }, (i, j) => touching.join(i, j));
  const pieces = new Map<number, Piece>();
  for (const [id, cells] of touching.group(cluster)) pieces.set(id, { id, cells, neighbors: new Set() });
  const pieceAt = (cell: number): Piece => pieces.get(touching.find(cell)) as Piece;
  yield* nearCells(cluster, cluster, { distance: 2 * reach, reach }, (i, j) => pieceAt(i).neighbors.add(pieceAt(j)));
  return [...pieces.values()];
}

/** The cells of each choice of a few neighbouring pieces, the fewest first. */
function* choicesAmong(pieces: readonly Piece[]): Generator<Cell[]> {
  // A map's iterator also visits the entries that are added meanwhile.
  const choices = new Map(pieces.map((piece) => [String(piece.id), [piece]]));
  for (const chosen of choices.values()) {
    yield chosen.flatMap(({ cells }) => cells);
    if (chosen.length === MOST_PIECES) continue;
    for (const next of chosen.flatMap(({ neighbors }) => [...neighbors])) {
      const more = [...new Set([...chosen, next])].sort((a, b) => a.id - b.id);
      choices.set(more.map(({ id }) => id).join(), more);
    }
  }
}

class PartsSearch {
  /** The places of the first cells of the ships that have been tried. */
  readonly tried = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly cells: readonly Cell[],
    private readonly claim: Claim,
  ) {}

  /** The parts, if this is a ship and all the other cells are periodic in place. */
  *withShip(ship: PlacedOrbit | undefined): Work<Parts | undefined> {
    if (!ship || !isShip(ship)) return undefined;
    const { store, odd } = this.world;
    const own = Array.from(cellsAt(ship, 0n), ({ x, y }) => `${x},${y}`);
    const places = new Set(own);
    if (this.tried.has(own[0])) return undefined;
    this.tried.add(own[0]);
    spend(this.cells.length);
    const rest = this.cells.filter(({ x, y }) => !places.has(`${x},${y}`));
    if (rest.length === 0) throw badInput(`found only a ship: ${EXPECTED}`);
    const longest = MOST_CELLS_IN_ALL_PHASES / BigInt(rest.length);
    const motion = yield* withWorldOf(store, rest, odd, (alone) => motionAlone(alone, longest));
    if (motion?.dx !== 0n || motion.dy !== 0n) return undefined;
    const { width, height } = boxOf(rest);
    checkSize(greatest(width, height), MOST_SIDE, "cells across");
    const circuit = yield* new OrbitFinder(store, motion.period, new WorkBudget(Infinity), this.claim).find(rest, odd);
    if (!circuit) throw store.budget.outOfMemory();
    return { circuit: { ...circuit, since: 0n }, ship: { ...ship, since: 0n } };
  }
}

/** Throws `bad-input` unless the world is a circuit and a ship. `claim` must last as long as they are kept. */
export function* partsOf(world: World, claim: Claim): Work<Parts> {
  const { store, odd } = world;
  const population = yield* world.population();
  checkSize(population, MOST_CELLS, "cells");
  const clusters = yield* clustersOf(world, claim);
  const search = new PartsSearch(world, clusters.flat(), claim);
  const budget = new WorkBudget(SEARCH_WORK + 100 * Number(population));
  const finder = new OrbitFinder(store, LONGEST_SHIP_PERIOD, budget, claim);
  const unstable: Cell[][] = [];
  for (const cluster of clusters) {
    if (budget.isExhausted) break;
    const orbit = yield* finder.find(cluster, odd);
    const parts = yield* search.withShip(orbit);
    if (parts) return parts;
    if (!orbit) unstable.push(cluster);
  }
  // A large ship, such as a Cordership, is many clusters.
  for (const orbit of (yield* separatePeriodic(world, finder, claim))?.orbits ?? []) {
    const parts = yield* search.withShip(orbit);
    if (parts) return parts;
  }
  for (const cluster of unstable) {
    for (const cells of choicesAmong(yield* piecesOf(cluster, store.rule.reach))) {
      if (budget.isExhausted) break;
      const parts = yield* search.withShip(yield* finder.find(cells, odd));
      if (parts) return parts;
    }
  }
  const ships = search.tried.size;
  const found = ships === 0 ? "no ship" : ships > 1 ? "several ships" : "a ship, but the rest is not periodic in place";
  throw badInput(`found ${found}: ${EXPECTED}`);
}
