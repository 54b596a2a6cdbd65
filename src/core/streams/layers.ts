// Building the nodes of layers: uniting two, splitting one, and moving a pure one.
import { Address, area, setWord } from "../store/context";
import { internLeaves, internNodes } from "../store/intern";
import { AREA_IDS, AREA_KEYS, AREA_SCRATCH } from "../store/layout";
import { childOf, keyOf, lowerHalfOf, Node } from "../store/node";
import { reserveLeaves, reserveNodes } from "../store/pool";
import { ANY_VELOCITY, BACKWARD, FORWARD, motionOf, velocityX, velocityY, WINDOW_LEVEL } from "./motion";
import { mayGoOn, slotOf } from "./records";
import { HAS_BACKWARD, HAS_FORWARD, HAS_UNCLEAR, trafficOf } from "./traffic";

const LEAF_LEVEL: u32 = 4;
/** In place of a node, when the arena is full. */
export const NO_ROOM: Node = u32.MAX_VALUE;

export function unite(a: Node, b: Node, level: u32): Node {
  if (a === 0 || b === 0) return a | b;
  if (level === LEAF_LEVEL) {
    if (!reserveLeaves(1)) return NO_ROOM;
    v128.store(area + AREA_KEYS, v128.or(keyOf(a), keyOf(b)));
    v128.store(area + AREA_KEYS, v128.or(lowerHalfOf(a), lowerHalfOf(b)), 16);
    internLeaves(area + AREA_KEYS, 1, area + AREA_IDS);
    return load<u32>(area + AREA_IDS);
  }
  const nw = unite(childOf(a, 0), childOf(b, 0), level - 1);
  const ne = unite(childOf(a, 1), childOf(b, 1), level - 1);
  const sw = unite(childOf(a, 2), childOf(b, 2), level - 1);
  const se = unite(childOf(a, 3), childOf(b, 3), level - 1);
  return (nw | ne | sw | se) !== NO_ROOM && reserveNodes(1) ? slotOf(nw, ne, sw, se) : NO_ROOM;
}

// The node being split.
let whole: Node = 0;
let wholeLevel: u32 = 0;

/** Its leaf in this column and row. */
function leafAt(x: u32, y: u32): Node {
  let node = whole;
  for (let bit = <i32>(wholeLevel - WINDOW_LEVEL); bit >= 0 && node !== 0; bit--) {
    node = childOf(node, ((x >> bit) & 1) | (((y >> bit) & 1) << 1));
  }
  return node;
}

/**
 * Whether a leaf travels backward, going by the windows that hold it. One of them shows any ship in it whole, unless
 * the edge of the node cuts that ship. It is then taken to go the way that is `likely`.
 */
function isBackward(x: u32, y: u32, likely: u32): bool {
  const last: u32 = (1 << (wholeLevel - LEAF_LEVEL)) - 1;
  let pure = ANY_VELOCITY;
  for (let i: u32 = 0; i < 4 && (pure & FORWARD) !== 0 && (pure & BACKWARD) !== 0; i++) {
    // The windows that tile the node are known to be unclear here, so they come last.
    const left = (x & ~1) + (i & 1 ? 0 : x & 1 ? 1 : -1);
    const top = (y & ~1) + (i & 2 ? 0 : y & 1 ? 1 : -1);
    if (left >= last || top >= last || !mayGoOn(1)) continue;
    const square = slotOf(leafAt(left, top), leafAt(left + 1, top), leafAt(left, top + 1), leafAt(left + 1, top + 1));
    pure &= motionOf(square, WINDOW_LEVEL);
  }
  return (pure & FORWARD) === 0 || ((pure & BACKWARD) !== 0 && likely === HAS_BACKWARD);
}

/** Two layers in one number. */
function both(forward: Node, backward: Node): u64 {
  return <u64>forward | ((<u64>backward) << 32);
}

export function forwardOf(layers: u64): Node {
  return <u32>layers;
}

export function backwardOf(layers: u64): Node {
  return <u32>(layers >> 32);
}

/** `around` is the traffic of the least square around the node that shows any direction. */
function splitAt(node: Node, level: u32, x: u32, y: u32, around: u32): u64 {
  if (node === 0) return 0;
  if (level === LEAF_LEVEL) return isBackward(x, y, around) ? both(0, node) : both(node, 0);
  const directions = trafficOf(node, level);
  if (directions === HAS_FORWARD) return both(node, 0);
  if (directions === HAS_BACKWARD) return both(0, node);
  const likely = directions === HAS_UNCLEAR ? around : directions & ~HAS_UNCLEAR;
  const half: u32 = 1 << (level - WINDOW_LEVEL);
  const nw = splitAt(childOf(node, 0), level - 1, x, y, likely);
  const ne = splitAt(childOf(node, 1), level - 1, x + half, y, likely);
  const sw = splitAt(childOf(node, 2), level - 1, x, y + half, likely);
  const se = splitAt(childOf(node, 3), level - 1, x + half, y + half, likely);
  if (backwardOf(nw | ne | sw | se) === 0 || !mayGoOn(2)) return both(node, 0);
  if (forwardOf(nw | ne | sw | se) === 0) return both(0, node);
  const forward = slotOf(forwardOf(nw), forwardOf(ne), forwardOf(sw), forwardOf(se));
  return both(forward, slotOf(backwardOf(nw), backwardOf(ne), backwardOf(sw), backwardOf(se)));
}

/** Puts each leaf of a node in the forward or the backward layer. Their union is the node, even if it gives up. */
export function split(node: Node, level: u32): u64 {
  whole = node;
  wholeLevel = level;
  return splitAt(node, level, 0, 0, HAS_FORWARD);
}

/** In a full step a ship travels one or two sixteenths of the node's side, which must be a whole number of leaves. */
export const LOWEST_MOVABLE: u32 = LEAF_LEVEL + 4;
/** The most slots that `moved` makes. */
export const MOVE_SLOTS: u32 = 2 * (16 + 4 + 1);

/** Writes the sixteenths of a node that fall in an 8x8 grid, in Z order. The node's corner is at (x, y) in the grid. */
function scatter(node: Node, size: i32, x: i32, y: i32, grid: Address): void {
  if (node === 0 || x >= 8 || y >= 8 || x + size <= 0 || y + size <= 0) return;
  if (size === 1) {
    const spreadX = (x & 1) | ((x & 2) << 1) | ((x & 4) << 2);
    const spreadY = (y & 1) | ((y & 2) << 1) | ((y & 4) << 2);
    setWord(grid, spreadX | (spreadY << 1), node);
    return;
  }
  const half = size >> 1;
  for (let q = 0; q < 4; q++) scatter(childOf(node, q), half, x + (q & 1) * half, y + (q >> 1) * half, grid);
}

/** The results, in a full step, of two layers that are pure for a forward velocity and for its opposite. */
export function moved(forward: Node, backward: Node, velocity: u32): u64 {
  const grids = area + AREA_SCRATCH;
  const ids = grids + 512;
  for (let at = grids; at < ids; at += 16) v128.store(at, i32x4.splat(0));
  scatter(forward, 16, velocityX(velocity) - 4, velocityY(velocity) - 4, grids);
  scatter(backward, 16, -velocityX(velocity) - 4, -velocityY(velocity) - 4, grids + 256);
  // In Z order each four neighbours are a key. No node below the top three levels is new.
  internNodes(grids, 32, ids);
  internNodes(ids, 8, grids);
  internNodes(grids, 2, ids);
  return load<u64>(ids);
}
