// One generation of a Larger than Life rule, on a rectangle of cells with a byte each.
//
// Rows go in at the top one by one. Each extends a few planes of running sums, and the sum of any neighbourhood is then
// a few entries of those planes, its terms: src/rules/range/running-sums.ts chooses both. A row comes out as soon as the
// last row that it can see has gone in.
//
// The running sums overflow, and begin with whatever lies in memory at their edges. Neither matters, since the terms
// give a weight of 0 to all that is outside the neighbourhood, and the true sum fits in a lane. T is i8, i16 or i32.
import {
  BLOCK,
  BYTE_BIAS,
  CELL_EFFORT,
  DX,
  DY,
  ENTRY,
  EVEN_TERMS,
  HAS_VALUES,
  LANE_BYTES,
  LEAD_ROWS,
  LIMITS,
  ODD_TERMS,
  OVERHANG,
  PLANES,
  REACH_X,
  REACH_Y,
  RECORD_BYTES,
  ROW_BYTES,
  ROW_MASK,
  ROWS,
  SOURCE,
  STATES,
  SUMS,
  VALUES,
  VERDICTS,
  WEIGHT,
} from "./range-layout";

type Address = usize;

/** Where this thread's workspace is. */
export let workspace: Address = 0;

export function useWorkspace(start: Address): void {
  workspace = start;
}

/** A word of the workspace's header. */
export function setting(word: u32): i32 {
  return load<i32>(workspace + word);
}

/** The address that a word of the header gives. */
export function region(word: u32): Address {
  return workspace + setting(word);
}

/** Row y of the plane that a record belongs to. */
function rowOf(record: Address, y: i32): Address {
  return workspace + load<u32>(record, ROWS) + (y & load<u32>(record, ROW_MASK)) * setting(ROW_BYTES);
}

function writeValues<T>(cells: Address, row: Address, columns: u32): void {
  if (setting(HAS_VALUES) !== 0) {
    const values = workspace + VALUES;
    for (let x: u32 = 0; x < columns; x++) store<T>(row + x * sizeof<T>(), <T>load<i8>(values + load<u8>(cells + x)));
    return;
  }
  const one = v128.splat<T>(1);
  for (let x: u32 = 0; x < columns; x += 16 / sizeof<T>()) {
    let states = sizeof<T>() === 1 ? v128.load(cells + x) : v128.load_ext<u8>(cells + x);
    if (sizeof<T>() === 4) states = i32x4.extend_low_i16x8_u(states);
    v128.store(row + x * sizeof<T>(), v128.neg<T>(v128.eq<T>(states, one)));
  }
}

/** Running sums along a row, in which each entry adds the one that is `step`, 1 or 2, to its left. */
function sumAcross<T>(source: Address, row: Address, bytes: u32, step: u32): void {
  const zero = i32x4.splat(0);
  const stepBytes = step * sizeof<T>();
  // The lanes of a vector that the next vector goes on from, repeated.
  const last = i32x4.splat(stepBytes === 1 ? 0x0f0f0f0f : stepBytes === 2 ? 0x0f0e0f0e : 0x0f0e0d0c);
  const carried = stepBytes === 8 ? i32x4(0x0b0a0908, 0x0f0e0d0c, 0x0b0a0908, 0x0f0e0d0c) : last;
  let carry = zero;
  for (let at: u32 = 0; at < bytes; at += 16) {
    let sums = v128.load(source + at);
    if (sizeof<T>() === 1 && stepBytes === 1) {
      sums = v128.add<T>(
        sums,
        i8x16.shuffle(zero, sums, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30),
      );
    }
    if (stepBytes <= 2) sums = v128.add<T>(sums, v128.shuffle<u16>(zero, sums, 7, 8, 9, 10, 11, 12, 13, 14));
    if (stepBytes <= 4) sums = v128.add<T>(sums, v128.shuffle<u32>(zero, sums, 3, 4, 5, 6));
    sums = v128.add<T>(sums, v128.shuffle<u64>(zero, sums, 1, 2));
    v128.store(row + at, v128.add<T>(sums, carry));
    carry = v128.add<T>(carry, v128.swizzle(sums, carried));
  }
}

/** Adds row y to every plane of running sums. */
function extendPlanes<T>(y: i32, bytes: u32): void {
  const end = region(EVEN_TERMS);
  for (let plane = workspace + PLANES + RECORD_BYTES; plane < end; plane += RECORD_BYTES) {
    const source = rowOf(workspace + load<u32>(plane, SOURCE), y);
    const row = rowOf(plane, y);
    const dx = load<i32>(plane, DX);
    const dy = load<i32>(plane, DY);
    if (dy === 0) {
      sumAcross<T>(source, row, bytes, dx);
      continue;
    }
    const above = rowOf(plane, y - dy) - dx * sizeof<T>();
    for (let at: u32 = 0; at < bytes; at += 16) {
      v128.store(row + at, v128.add<T>(v128.load(source + at), v128.load(above + at)));
    }
  }
}

/** WebAssembly cannot multiply bytes, so their terms are only added or subtracted. */
function weighted<T>(entries: v128, weight: v128): v128 {
  if (sizeof<T>() === 1) return i8x16.sub(v128.xor(entries, weight), weight);
  return v128.mul<T>(entries, weight);
}

/** Adds up a list of terms for each cell of row y, and writes the sums to those of SUMS' lanes that are in `lanes`. */
function addTerms<T>(first: Address, end: Address, y: i32, bytes: u32, lanes: v128): void {
  const left = setting(REACH_X) + OVERHANG;
  for (let term = first; term < end; term += RECORD_BYTES) {
    store<u32>(term, rowOf(term, y + load<i32>(term, DY)) + (left + load<i32>(term, DX)) * sizeof<T>(), ENTRY);
  }
  const sums = region(SUMS);
  for (let at: u32 = 0; at < bytes; at += 32) {
    let low = i8x16.splat(sizeof<T>() === 1 ? <i8>-BYTE_BIAS : 0);
    let high = low;
    for (let term = first; term < end; term += RECORD_BYTES) {
      const entry = load<u32>(term, ENTRY) + at;
      const weight = v128.load_splat<T>(term, WEIGHT);
      low = v128.add<T>(low, weighted<T>(v128.load(entry), weight));
      high = v128.add<T>(high, weighted<T>(v128.load(entry, 16), weight));
    }
    v128.store(sums + at, v128.bitselect(low, v128.load(sums + at), lanes));
    v128.store(sums + at, v128.bitselect(high, v128.load(sums + at, 16), lanes), 16);
  }
}

/** For two vectors of sums, one vector with half as wide a lane for each, which is all ones if it meets a condition. */
function meets<T>(sums: Address, limits: Address, end: Address): v128 {
  const low = v128.load(sums);
  const high = v128.load(sums, 16);
  let lowMeets = i32x4.splat(0);
  let highMeets = lowMeets;
  for (let at = limits; at < end; at += 4) {
    const limit = v128.load_splat<T>(at);
    lowMeets = v128.xor(lowMeets, v128.gt<T>(low, limit));
    highMeets = v128.xor(highMeets, v128.gt<T>(high, limit));
  }
  return v128.narrow<T>(lowMeets, highMeets);
}

/** The same for a block of cells, with a byte for each. */
function blockMeets<T>(sums: Address, limits: Address, end: Address): v128 {
  if (sizeof<T>() === 2) return meets<i16>(sums, limits, end);
  if (sizeof<T>() === 4) return v128.narrow<i16>(meets<i32>(sums, limits, end), meets<i32>(sums + 32, limits, end));
  const block = v128.load(sums);
  let isMet = i8x16.splat(0);
  for (let at = limits; at < end; at += 4) isMet = v128.xor(isMet, i8x16.gt_s(block, v128.load8_splat(at)));
  return isMet;
}

/** The bytes of a table for a block of sums. They pass through the place of the sums. */
function lookUp<T>(sums: Address, table: Address): v128 {
  for (let i = 0; i < BLOCK; i++) store<u8>(sums + i, load<u8>(table + <i32>load<T>(sums + i * sizeof<T>())));
  return v128.load(sums);
}

/** A block of cells a generation later, given all ones in the bytes of those whose sums meet each condition. */
function nextStates(cells: v128, meetsBirth: v128, meetsSurvival: v128, states: v128): v128 {
  const one = i8x16.splat(1);
  const staysDead = v128.andnot(i8x16.eq(cells, i8x16.splat(0)), meetsBirth);
  const survives = v128.and(i8x16.eq(cells, one), meetsSurvival);
  // Every other cell goes on to the next state, and from the last back to 0.
  const next = i8x16.add(cells, v128.andnot(one, v128.or(staysDead, survives)));
  return v128.andnot(next, i8x16.eq(next, states));
}

/** Writes the next states of a row of cells, whose sums are at SUMS. */
function decide<T>(from: Address, to: Address, width: u32, isOddGeneration: bool): void {
  const sums = region(SUMS);
  const states = i8x16.splat(<i8>setting(STATES));
  if (setting(VERDICTS) !== 0) {
    const birthBit = i8x16.splat(isOddGeneration ? 4 : 1);
    const survivalBit = i8x16.add(birthBit, birthBit);
    for (let x: u32 = 0; x < width; x += BLOCK) {
      const verdicts = lookUp<T>(sums + x * sizeof<T>(), region(VERDICTS));
      const meetsBirth = i8x16.eq(v128.and(verdicts, birthBit), birthBit);
      const meetsSurvival = i8x16.eq(v128.and(verdicts, survivalBit), survivalBit);
      v128.store(to + x, nextStates(v128.load(from + x), meetsBirth, meetsSurvival, states));
    }
    return;
  }
  const limits = LIMITS + 8 * u32(isOddGeneration);
  const birth = region(limits);
  const survival = region(limits + 4);
  const end = region(limits + 8);
  for (let x: u32 = 0; x < width; x += BLOCK) {
    const meetsBirth = blockMeets<T>(sums + x * sizeof<T>(), birth, survival);
    const meetsSurvival = blockMeets<T>(sums + x * sizeof<T>(), survival, end);
    v128.store(to + x, nextStates(v128.load(from + x), meetsBirth, meetsSurvival, states));
  }
}

/** The cells of a plane's row, for a rectangle of this width. */
function columnsFor(width: u32): u32 {
  return (width + 2 * (setting(REACH_X) + OVERHANG) + BLOCK - 1) & ~(BLOCK - 1);
}

function takeRow<T>(from: Address, stride: i32, to: Address, width: u32, y: i32, oddness: u32): void {
  const reachY = setting(REACH_Y);
  const columns = columnsFor(width);
  const left = from - setting(REACH_X) - OVERHANG;
  if (y >= -reachY) writeValues<T>(left + y * stride, rowOf(workspace + PLANES, y), columns);
  extendPlanes<T>(y, columns * sizeof<T>());
  const row = y - reachY;
  if (row < 0) return;

  const oddTerms = region(ODD_TERMS);
  addTerms<T>(region(EVEN_TERMS), oddTerms, row, width * sizeof<T>(), i32x4.splat(-1));
  if (oddTerms !== region(LIMITS)) {
    const first = sizeof<T>() === 4 ? i32x4(-1, 0, -1, 0) : i32x4.splat(sizeof<T>() === 2 ? 0xffff : 0xff00ff);
    const oddCells = ((oddness ^ row) & ODD_CORNER) !== 0 ? first : v128.not(first);
    addTerms<T>(oddTerms, region(LIMITS), row, width * sizeof<T>(), oddCells);
  }
  decide<T>(from + row * stride, to, width, (oddness & ODD_GENERATION) !== 0);
}

// The bits of `oddness`.
/** The x + y of the rectangle's top-left cell is odd. */
export const ODD_CORNER: u32 = 1;
/** The cells are at an odd generation. */
export const ODD_GENERATION: u32 = 2;

/** The first row to give to `stepRow`. */
export function firstRow(): i32 {
  return -setting(REACH_Y) - LEAD_ROWS;
}

/**
 * Takes in row y of the rectangle whose top-left cell is at `from`, and whose width is a multiple of BLOCK. From
 * y = REACH_Y on, it writes the next generation of row y - REACH_Y to `to`, which may be that row itself. The rule must
 * be able to see its reach all round the rectangle, and some bytes further to the sides are read and ignored.
 */
export function stepRow(from: Address, stride: i32, to: Address, width: u32, y: i32, oddness: u32): void {
  if (setting(LANE_BYTES) === 1) takeRow<i8>(from, stride, to, width, y, oddness);
  else if (setting(LANE_BYTES) === 2) takeRow<i16>(from, stride, to, width, y, oddness);
  else takeRow<i32>(from, stride, to, width, y, oddness);
}

/** What `stepRow` costs on average, in the effort of handling a node. */
export function rowEffort(width: u32): i32 {
  return 1 + (((width + setting(REACH_X)) * setting(CELL_EFFORT)) >> 10);
}
