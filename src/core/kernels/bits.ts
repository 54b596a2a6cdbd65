// The two-state base case: 32x32 cells to their centre 16x16, up to 8 generations later.
//
// Vector i holds rows i, i + 8, i + 16 and i + 24, so the rows above and below are the same lane of the vectors
// before and after it. What wraps round or is shifted in at an edge is wrong, but never reaches the centre in time.
import { Address, area, kernel } from "../store/context";
import { AREA_CIRCUIT_RUNS, AREA_GRID, KERNEL_COUNTS, KERNEL_LIFE, ODD, ODD_RULE, RULE } from "../store/layout";
import { keyOf, lowerHalfOf, Node } from "../store/node";

/**
 * Under any rule but Life, a thread runs this many generations through the general kernels, some milliseconds' worth.
 * Then it has the rule's own circuit compiled, which is several times as fast.
 */
const GENERATIONS_BEFORE_COMPILING: u32 = 100_000;
let generalGenerations: u32 = 0;

/** src/store/circuits/base-case.ts makes it, at its first call. */
declare function compiledBaseCase(rows: Address, turns: u32): void;

/** The rows above those of vector 0, given vector 7. */
function fromLast(v: v128): v128 {
  return v128.shuffle<u32>(v, v, 3, 0, 1, 2);
}

/** The rows below those of vector 7, given vector 0. */
function fromFirst(v: v128): v128 {
  return v128.shuffle<u32>(v, v, 1, 2, 3, 0);
}

// The two bits of the sum of each cell's left and right neighbours, and of the sum of all three.
function sidesLow(v: v128): v128 {
  return v128.xor(i32x4.shl(v, 1), i32x4.shr_u(v, 1));
}

function sidesHigh(v: v128): v128 {
  return v128.and(i32x4.shl(v, 1), i32x4.shr_u(v, 1));
}

function rowLow(v: v128): v128 {
  return v128.xor(sidesLow(v), v);
}

function rowHigh(v: v128): v128 {
  return v128.or(sidesHigh(v), v128.and(sidesLow(v), v));
}

function majority(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(v128.xor(a, b), c));
}

/** Life: the twos add up to exactly one, and either the ones bit or the cell is set. */
function life(above: v128, v: v128, below: v128): v128 {
  const ones = v128.xor(v128.xor(rowLow(above), rowLow(below)), sidesLow(v));
  const carry = majority(rowLow(above), rowLow(below), sidesLow(v));
  const odd = v128.xor(v128.xor(rowHigh(above), rowHigh(below)), v128.xor(sidesHigh(v), carry));
  const oneSide = v128.xor(v128.or(rowHigh(above), rowHigh(below)), v128.or(sidesHigh(v), carry));
  return v128.and(v128.and(odd, oneSide), v128.or(ones, v));
}

/** The next state given `count` neighbours. The rule has two masks per count: birth, and birth xor survival. */
function outcome(rule: Address, count: u32, v: v128): v128 {
  return v128.xor(v128.load(rule + (count << 5)), v128.and(v128.load(rule + (count << 5), 16), v));
}

function outcomeOfFour(rule: Address, count: u32, v: v128, ones: v128, twos: v128): v128 {
  const lower = v128.bitselect(outcome(rule, count + 1, v), outcome(rule, count, v), ones);
  return v128.bitselect(v128.bitselect(outcome(rule, count + 3, v), outcome(rule, count + 2, v), ones), lower, twos);
}

/** Any Life-like rule: the same adder, carried on to all four bits of the count. */
function counts(rule: Address, above: v128, v: v128, below: v128): v128 {
  const ones = v128.xor(v128.xor(rowLow(above), rowLow(below)), sidesLow(v));
  const carry = majority(rowLow(above), rowLow(below), sidesLow(v));
  const high = v128.xor(v128.xor(rowHigh(above), rowHigh(below)), sidesHigh(v));
  const highCarry = majority(rowHigh(above), rowHigh(below), sidesHigh(v));
  const twos = v128.xor(high, carry);
  const fours = v128.xor(highCarry, v128.and(high, carry));
  const eights = v128.and(highCarry, v128.and(high, carry));
  const toSeven = v128.bitselect(outcomeOfFour(rule, 4, v, ones, twos), outcomeOfFour(rule, 0, v, ones, twos), fours);
  return v128.bitselect(outcome(rule, 8, v), toSeven, eights);
}

function lifeGeneration(rows: Address): void {
  const v0 = v128.load(rows, 0);
  const v1 = v128.load(rows, 16);
  const v2 = v128.load(rows, 32);
  const v7 = v128.load(rows, 112);
  v128.store(rows, life(fromLast(v7), v0, v1), 0);
  v128.store(rows, life(v0, v1, v2), 16);
  const v3 = v128.load(rows, 48);
  v128.store(rows, life(v1, v2, v3), 32);
  const v4 = v128.load(rows, 64);
  v128.store(rows, life(v2, v3, v4), 48);
  const v5 = v128.load(rows, 80);
  v128.store(rows, life(v3, v4, v5), 64);
  const v6 = v128.load(rows, 96);
  v128.store(rows, life(v4, v5, v6), 80);
  v128.store(rows, life(v5, v6, v7), 96);
  v128.store(rows, life(v6, v7, fromFirst(v0)), 112);
}

/**
 * Any two-state rule at all, 16 cells at a time: one for each byte, whose low three bits are a row of its
 * neighbourhood. The upper two rows pick one of the rule's 64 bytes, and the lower row a bit of it. The rule is
 * followed by the constants that this needs, which V8 would otherwise build afresh for every use.
 */
function table(rule: Address, rowAbove: v128, row: v128, rowBelow: v128): v128 {
  const sevens = v128.load(rule, 80);
  const sixteens = v128.load(rule, 96);
  let above = rowAbove;
  let v = row;
  let below = rowBelow;
  let next = i8x16.splat(0);
  for (let bit = 0; bit < 8; bit++) {
    let at = v128.or(v128.and(above, sevens), i32x4.shl(v128.and(v, sevens), 3));
    let found = i8x16.swizzle(v128.load(rule, 0), at);
    at = i8x16.sub(at, sixteens);
    found = v128.or(found, i8x16.swizzle(v128.load(rule, 16), at));
    at = i8x16.sub(at, sixteens);
    found = v128.or(found, i8x16.swizzle(v128.load(rule, 32), at));
    at = i8x16.sub(at, sixteens);
    found = v128.or(found, i8x16.swizzle(v128.load(rule, 48), at));
    const mask = i8x16.swizzle(v128.load(rule, 64), v128.and(below, sevens));
    // Averaging with 255 or 0 shifts the answer in at the top of each byte.
    next = i8x16.avgr_u(next, i8x16.eq(v128.and(found, mask), mask));
    above = i32x4.shr_u(above, 1);
    v = i32x4.shr_u(v, 1);
    below = i32x4.shr_u(below, 1);
  }
  return i32x4.shl(next, 1);
}

function ruleGeneration(rows: Address, rule: Address): void {
  let above = fromLast(v128.load(rows, 112));
  let v = v128.load(rows);
  v128.store(rows, fromFirst(v), 128);
  for (let at = rows; at < rows + 128; at += 16) {
    const below = v128.load(at, 16);
    v128.store(at, kernel === KERNEL_COUNTS ? counts(rule, above, v, below) : table(rule, above, v, below));
    above = v;
    v = below;
  }
}

function firstRows(west: v128, east: v128): v128 {
  return v128.shuffle<u16>(west, east, 0, 8, 1, 9, 2, 10, 3, 11);
}

function lastRows(west: v128, east: v128): v128 {
  return v128.shuffle<u16>(west, east, 4, 12, 5, 13, 6, 14, 7, 15);
}

function storeTransposed(to: Address, a: v128, b: v128, c: v128, d: v128): void {
  const ab01 = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
  const cd01 = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
  const ab23 = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
  const cd23 = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
  v128.store(to, v128.shuffle<u64>(ab01, cd01, 0, 2), 0);
  v128.store(to, v128.shuffle<u64>(ab01, cd01, 1, 3), 16);
  v128.store(to, v128.shuffle<u64>(ab23, cd23, 0, 2), 32);
  v128.store(to, v128.shuffle<u64>(ab23, cd23, 1, 3), 48);
}

/** The middle 16 bits of lane 1 of two vectors, then those of lane 2, in the first eight bytes. */
function middles(at: Address): v128 {
  return i8x16.shuffle(v128.load(at), v128.load(at, 16), 5, 6, 21, 22, 9, 10, 25, 26, 0, 0, 0, 0, 0, 0, 0, 0);
}

/** Writes to `out` the leaf at the centre of four, as they are now. */
export function centreBits(nw: Node, ne: Node, sw: Node, se: Node, out: Address): void {
  v128.store(out, v128.or(i16x8.shr_u(lowerHalfOf(nw), 8), i16x8.shl(lowerHalfOf(ne), 8)));
  v128.store(out, v128.or(i16x8.shr_u(keyOf(sw), 8), i16x8.shl(keyOf(se), 8)), 16);
}

/** Puts four leaves in the thread's grid, and takes them so many generations on. */
function evolve(nw: Node, ne: Node, sw: Node, se: Node, generations: u32): void {
  const rows = area + AREA_GRID;
  const a = keyOf(nw);
  const b = keyOf(ne);
  const c = lowerHalfOf(nw);
  const d = lowerHalfOf(ne);
  const e = keyOf(sw);
  const f = keyOf(se);
  const g = lowerHalfOf(sw);
  const h = lowerHalfOf(se);
  storeTransposed(rows, firstRows(a, b), firstRows(c, d), firstRows(e, f), firstRows(g, h));
  storeTransposed(rows + 64, lastRows(a, b), lastRows(c, d), lastRows(e, f), lastRows(g, h));

  if (kernel === KERNEL_LIFE) for (let i: u32 = 0; i < generations; i++) lifeGeneration(rows);
  else if (generalGenerations < GENERATIONS_BEFORE_COMPILING) {
    generalGenerations += generations;
    for (let i: u32 = 0; i < generations; i++) ruleGeneration(rows, RULE + ((i + load<u32>(ODD)) & 1) * ODD_RULE);
  } else if (generations !== 0) {
    compiledBaseCase(rows, 2 * generations + load<u32>(ODD));
    store<u32>(area, load<u32>(area, AREA_CIRCUIT_RUNS) + generations, AREA_CIRCUIT_RUNS);
  }
}

/** The same for a window, a node of 32x32 cells, given its children. Each generation spoils one more cell at the edges. */
export function evolveWindow(leaves: v128, generations: u32): void {
  const nw = i32x4.extract_lane(leaves, 0);
  const ne = i32x4.extract_lane(leaves, 1);
  evolve(nw, ne, i32x4.extract_lane(leaves, 2), i32x4.extract_lane(leaves, 3), generations);
}

/** Row `y` of the window that was last evolved, with column x in bit x. */
export function windowRow(y: u32): u32 {
  return load<u32>(area + ((y & 7) << 4) + ((y >> 3) << 2), AREA_GRID);
}

/** Writes to `out` the leaf at the centre of four, `generations` later. */
export function stepBits(nw: Node, ne: Node, sw: Node, se: Node, generations: u32, out: Address): void {
  evolve(nw, ne, sw, se, generations);
  const rows = area + AREA_GRID;
  const rows0to3 = v128.shuffle<u32>(middles(rows), middles(rows + 32), 0, 4, 1, 5);
  const rows4to7 = v128.shuffle<u32>(middles(rows + 64), middles(rows + 96), 0, 4, 1, 5);
  v128.store(out, v128.shuffle<u64>(rows0to3, rows4to7, 0, 2));
  v128.store(out, v128.shuffle<u64>(rows0to3, rows4to7, 1, 3), 16);
}
