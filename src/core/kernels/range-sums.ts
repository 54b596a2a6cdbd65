// The sums of the neighbourhoods in a row of cells, under a rule of long range. They go to SUMS. T is i8, i16 or i32.
//
// Each row of cells extends a few planes of running sums, and the sum of any neighbourhood is then a few entries of those
// planes, its terms: src/rules/range/running-sums.ts chooses both. The running sums overflow, and begin with whatever
// lies in memory at their edges. Neither matters, since the terms give a weight of 0 to all that is outside the
// neighbourhood, and the true sum fits in a lane.
import {
  BLOCK,
  BYTE_BIAS,
  DX,
  DY,
  ENTRY,
  EVEN_TERMS,
  HAS_VALUES,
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
  SUMS,
  VALUES,
  WEIGHT,
} from "./range-layout";
import { Address, region, setting, workspace } from "./range-workspace";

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

/** The last 1, 2, 4 or 8 bytes of a vector, over and over. */
function lastRepeated(sums: v128, bytes: u32): v128 {
  if (bytes === 1) return i8x16.shuffle(sums, sums, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15);
  if (bytes === 2) return v128.shuffle<u16>(sums, sums, 7, 7, 7, 7, 7, 7, 7, 7);
  return bytes === 4 ? v128.shuffle<u32>(sums, sums, 3, 3, 3, 3) : v128.shuffle<u64>(sums, sums, 1, 1);
}

/** Running sums along a row, in which each entry adds the one that is `stepBytes` to its left. */
function sumAcross<T>(source: Address, row: Address, bytes: u32, stepBytes: u32): void {
  const zero = i32x4.splat(0);
  let carry = zero;
  for (let at: u32 = 0; at < bytes; at += 16) {
    let sums = v128.load(source + at);
    if (stepBytes === 1) {
      sums = v128.add<T>(
        sums,
        i8x16.shuffle(zero, sums, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30),
      );
    }
    if (stepBytes <= 2) sums = v128.add<T>(sums, v128.shuffle<u16>(zero, sums, 7, 8, 9, 10, 11, 12, 13, 14));
    if (stepBytes <= 4) sums = v128.add<T>(sums, v128.shuffle<u32>(zero, sums, 3, 4, 5, 6));
    sums = v128.add<T>(sums, v128.shuffle<u64>(zero, sums, 1, 2));
    v128.store(row + at, v128.add<T>(sums, carry));
    carry = v128.add<T>(carry, lastRepeated(sums, stepBytes));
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
      // With a constant step, the compiler leaves no test in the loop.
      if (dx === 1) sumAcross<T>(source, row, bytes, sizeof<T>());
      else sumAcross<T>(source, row, bytes, 2 * sizeof<T>());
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

/** Adds some terms to those lanes of SUMS that are in `lanes`, or with `isFirst` puts their total there. */
function addGroup<T>(first: Address, end: Address, bytes: u32, lanes: v128, isFirst: bool): void {
  const sums = region(SUMS);
  const start = i8x16.splat(sizeof<T>() === 1 ? <i8>-BYTE_BIAS : 0);
  for (let at: u32 = 0; at < bytes; at += 32) {
    let low = isFirst ? start : v128.load(sums + at);
    let high = isFirst ? start : v128.load(sums + at, 16);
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

/** Each term reads a row of its own. A processor fetches ahead in only so many rows, so terms go 16 at a time. */
const GROUP_BYTES: u32 = 16 * RECORD_BYTES;

/** Adds up a list of terms for each cell of row y, and writes the sums to those of SUMS' lanes that are in `lanes`. */
function addTerms<T>(first: Address, end: Address, y: i32, bytes: u32, lanes: v128): void {
  const left = setting(REACH_X) + OVERHANG;
  for (let term = first; term < end; term += RECORD_BYTES) {
    store<u32>(term, rowOf(term, y + load<i32>(term, DY)) + (left + load<i32>(term, DX)) * sizeof<T>(), ENTRY);
  }
  let group = first;
  do {
    addGroup<T>(group, min(end, group + GROUP_BYTES), bytes, lanes, group === first);
    group += GROUP_BYTES;
  } while (group < end);
}

/** The cells of a plane's row, for a rectangle of this width. */
function columnsFor(width: u32): u32 {
  return (width + 2 * (setting(REACH_X) + OVERHANG) + BLOCK - 1) & ~(BLOCK - 1);
}

/** Takes in row y of the cells, whose first is at `cells`. From y = REACH_Y on, writes the sums of row y - REACH_Y. */
export function sumByTerms<T>(cells: Address, width: u32, y: i32, hasOddCorner: bool): void {
  const reachY = setting(REACH_Y);
  const columns = columnsFor(width);
  if (y >= -reachY) writeValues<T>(cells - setting(REACH_X) - OVERHANG, rowOf(workspace + PLANES, y), columns);
  extendPlanes<T>(y, columns * sizeof<T>());
  const row = y - reachY;
  if (row < 0) return;

  const oddTerms = region(ODD_TERMS);
  addTerms<T>(region(EVEN_TERMS), oddTerms, row, width * sizeof<T>(), i32x4.splat(-1));
  if (oddTerms === region(LIMITS)) return;
  const first = sizeof<T>() === 4 ? i32x4(-1, 0, -1, 0) : i32x4.splat(sizeof<T>() === 2 ? 0xffff : 0xff00ff);
  const oddCells = hasOddCorner !== ((row & 1) !== 0) ? first : v128.not(first);
  addTerms<T>(oddTerms, region(LIMITS), row, width * sizeof<T>(), oddCells);
}

function addAt<T>(at: Address, change: v128): void {
  v128.store(at, v128.add<T>(v128.load(at), change));
}

/** Adds a block of signed bytes to as many sums. */
function addBytes<T>(sums: Address, bytes: v128): void {
  if (sizeof<T>() === 1) {
    addAt<T>(sums, bytes);
    return;
  }
  const low = i16x8.extend_low_i8x16_s(bytes);
  const high = i16x8.extend_high_i8x16_s(bytes);
  addAt<T>(sums, sizeof<T>() === 2 ? low : i32x4.extend_low_i16x8_s(low));
  addAt<T>(sums + 16, sizeof<T>() === 2 ? high : i32x4.extend_high_i16x8_s(low));
  if (sizeof<T>() === 2) return;
  addAt<T>(sums + 32, i32x4.extend_low_i16x8_s(high));
  addAt<T>(sums + 48, i32x4.extend_high_i16x8_s(high));
}

/**
 * Does the same for Moore's neighbourhood, the commonest, in about half the time. Each column has a count of the live
 * cells in its last 2r + 1 rows, and only a row that comes out needs those added across.
 */
export function sumSquares<T>(cells: Address, width: u32, y: i32): void {
  const reach = setting(REACH_X);
  if (y < -reach) return;
  const columns = (width + 2 * reach + BLOCK) & ~(BLOCK - 1);
  const counts = rowOf(workspace + PLANES + RECORD_BYTES, 0);
  const entering = rowOf(workspace + PLANES, y);
  const leaving = rowOf(workspace + PLANES, y - 2 * reach - 1);
  const hasLeaving = i8x16.splat(y > reach ? -1 : 0);
  const one = i8x16.splat(1);
  if (y === -reach) for (let at: u32 = 0; at < columns * sizeof<T>(); at += 16) v128.store(counts + at, i32x4.splat(0));
  for (let x: u32 = 0; x < columns; x += BLOCK) {
    // A live cell is -1 here.
    const alive = i8x16.eq(v128.load(cells - reach - 1 + x), one);
    addBytes<T>(counts + x * sizeof<T>(), i8x16.sub(v128.and(v128.load(leaving + x), hasLeaving), alive));
    v128.store(entering + x, alive);
  }
  if (y < reach) return;

  const before = rowOf(workspace + PLANES + 2 * RECORD_BYTES, 0);
  const after = before + (2 * reach + 1) * sizeof<T>();
  const sums = region(SUMS);
  sumAcross<T>(counts, before, columns * sizeof<T>(), sizeof<T>());
  for (let at: u32 = 0; at < width * sizeof<T>(); at += 16) {
    const sum = v128.sub<T>(v128.load(after + at), v128.load(before + at));
    v128.store(sums + at, sizeof<T>() === 1 ? i8x16.sub(sum, i8x16.splat(<i8>BYTE_BIAS)) : sum);
  }
}
