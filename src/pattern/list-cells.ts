// Lists a tree's cells row by row. A band of nodes that lie side by side is split into its upper and lower halves, again
// and again, down to the leaves. A band shares its repeated parts as the tree does, so a line of 10^9 cells is small.
import { lowestBit } from "../base/arithmetic.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import type { Cell } from "./cells.js";
import { type Rect, side, squareOf, type Tree } from "./tree.js";

/** Nodes of one level, from west to east: none (0), one, or a pair of bands. */
type Band = NodeId | Pair;

/** The offsets count from where the pair itself starts. `west` is never empty, and it ends by `eastX`. */
interface Pair {
  readonly west: Band;
  readonly westX: bigint;
  readonly east: Band;
  readonly eastX: bigint;
  /** In a band of leaves, once it has been asked for: a bit for each row that has a live cell. */
  rows?: number;
}

/** What a pair takes, with its offsets and its entry in the memo. Deep trees add the digits of the offsets. */
const PAIR_BYTES = 160;

/** The two side by side. A pair with an empty half is not nested in another, so bands stay as shallow as they can. */
function pairOf(west: Band, westX: bigint, east: Band, eastX: bigint): Band {
  if (west !== 0 && east !== 0) return { west, westX, east, eastX };
  const [only, x] = west === 0 ? [east, eastX] : [west, westX];
  if (only === 0 || x === 0n) return only;
  if (typeof only === "number") return { west: only, westX: x, east: 0, eastX: 0n };
  return { west: only.west, westX: x + only.westX, east: only.east, eastX: x + only.eastX };
}

/** The children of a band's nodes of `level`: the upper ones if `firstQuadrant` is 0, and the lower if it is 2. */
function halfOf(store: Store, whole: Band, level: number, firstQuadrant: number): Band {
  const { budget } = store;
  const halves = new Map<Band, Band>();
  const split = (band: Band): Band => {
    let half = band === 0 ? 0 : halves.get(band);
    if (half !== undefined) return half;
    half =
      typeof band === "number"
        ? pairOf(store.child(band, firstQuadrant), 0n, store.child(band, firstQuadrant + 1), side(level - 1))
        : pairOf(split(band.west), band.westX, split(band.east), band.eastX);
    halves.set(band, half);
    // The memory is not claimed, since an iteration that is abandoned would never release it.
    if (halves.size % 1024 === 0 && halves.size * (PAIR_BYTES + (level >> 2)) > budget.room) throw budget.outOfMemory();
    return half;
  };
  return split(whole);
}

/** A band that lies from `start` up to `end`, less the nodes that are wholly to the left or right of a rectangle. */
function clipped(band: Band, start: bigint, end: bigint, size: bigint, rect: Rect): Band {
  const right = rect.x + rect.width;
  if (band === 0 || (start >= rect.x && end <= right)) return band;
  if (start >= right || (typeof band === "number" ? start + size : end) <= rect.x) return 0;
  if (typeof band === "number") return band;
  const { west, westX, east, eastX } = band;
  const keptWest = clipped(west, start + westX, east === 0 ? end : start + eastX, size, rect);
  return pairOf(keptWest, westX, clipped(east, start + eastX, end, size, rect), eastX);
}

function occupiedRows(store: Store, band: Band): number {
  if (typeof band !== "number") {
    band.rows ??= occupiedRows(store, band.west) | occupiedRows(store, band.east);
    return band.rows;
  }
  let rows = 0;
  for (let y = 0; y < store.leaves.side; y++) if (store.leaves.row(band, y) !== 0) rows |= 1 << y;
  return rows;
}

/** The live cells, or those in a rectangle, row by row. It builds no node. The tree must stay pinned meanwhile. */
export function* cellsIn(tree: Tree, rect?: Rect): Generator<Cell, void, void> {
  const { store } = tree;
  const { leaves } = store;
  const { x: left, y: top, width, height } = rect ?? squareOf(tree);
  const [right, bottom] = [left + width, top + height];
  const bands = [{ band: tree.node as Band, level: tree.level, y: tree.y }];
  for (let next = bands.pop(); next; next = bands.pop()) {
    const { level, y } = next;
    if (y >= bottom || y + side(level) <= top) continue;
    const band = rect ? clipped(next.band, tree.x, tree.x + side(tree.level), side(level), rect) : next.band;
    if (band === 0) continue;
    if (level > leaves.level) {
      bands.push({ band: halfOf(store, band, level, 2), level: level - 1, y: y + side(level - 1) });
      bands.push({ band: halfOf(store, band, level, 0), level: level - 1, y });
      continue;
    }
    for (let rows = occupiedRows(store, band); rows !== 0; rows &= rows - 1) {
      const row = lowestBit(rows);
      const cellY = y + BigInt(row);
      if (cellY < top || cellY >= bottom) continue;
      const parts: Array<[Band, bigint]> = [[band, tree.x]];
      for (let part = parts.pop(); part; part = parts.pop()) {
        const [piece, x] = part;
        if (typeof piece !== "number") {
          if (occupiedRows(store, piece) & (1 << row))
            parts.push([piece.east, x + piece.eastX], [piece.west, x + piece.westX]);
          continue;
        }
        for (let live = leaves.liveColumns(leaves.row(piece, row)); live !== 0; live &= live - 1) {
          const column = lowestBit(live);
          const cellX = x + BigInt(column);
          if (cellX >= left && cellX < right) yield { x: cellX, y: cellY, state: leaves.cell(piece, column, row) };
        }
      }
    }
  }
}
