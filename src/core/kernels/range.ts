// One generation of a Larger than Life rule, on a rectangle of cells with a byte each. Rows go in at the top one by one,
// and a row comes out as soon as the last that it can see has gone in. T, the type of a sum, is i8, i16 or i32.
import {
  BLOCK,
  CELL_EFFORT,
  IS_SQUARE,
  LANE_BYTES,
  LEAD_ROWS,
  LIMITS,
  REACH_X,
  REACH_Y,
  STATES,
  SUMS,
  VERDICTS,
} from "./range-layout";
import { sumByTerms, sumSquares } from "./range-sums";
import { Address, region, setting } from "./range-workspace";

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

function isBetween<T>(sums: Address, low: v128, high: v128): v128 {
  return v128.xor(v128.gt<T>(v128.load(sums), low), v128.gt<T>(v128.load(sums), high));
}

/** `blockMeets` for a condition that is one interval, whose two limits are in every lane of `low` and `high`. */
function blockIsBetween<T>(sums: Address, low: v128, high: v128): v128 {
  if (sizeof<T>() === 1) return isBetween<T>(sums, low, high);
  if (sizeof<T>() === 2) return v128.narrow<i16>(isBetween<T>(sums, low, high), isBetween<T>(sums + 16, low, high));
  return v128.narrow<i16>(
    v128.narrow<i32>(isBetween<T>(sums, low, high), isBetween<T>(sums + 16, low, high)),
    v128.narrow<i32>(isBetween<T>(sums + 32, low, high), isBetween<T>(sums + 48, low, high)),
  );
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
  // Most rules have one interval each, whose limits can stay in registers.
  if (survival - birth === 8 && end - survival === 8) {
    const birthLow = v128.load_splat<T>(birth);
    const birthHigh = v128.load_splat<T>(birth, 4);
    const survivalLow = v128.load_splat<T>(survival);
    const survivalHigh = v128.load_splat<T>(survival, 4);
    for (let x: u32 = 0; x < width; x += BLOCK) {
      const meetsBirth = blockIsBetween<T>(sums + x * sizeof<T>(), birthLow, birthHigh);
      const meetsSurvival = blockIsBetween<T>(sums + x * sizeof<T>(), survivalLow, survivalHigh);
      v128.store(to + x, nextStates(v128.load(from + x), meetsBirth, meetsSurvival, states));
    }
    return;
  }
  for (let x: u32 = 0; x < width; x += BLOCK) {
    const meetsBirth = blockMeets<T>(sums + x * sizeof<T>(), birth, survival);
    const meetsSurvival = blockMeets<T>(sums + x * sizeof<T>(), survival, end);
    v128.store(to + x, nextStates(v128.load(from + x), meetsBirth, meetsSurvival, states));
  }
}

function takeRow<T>(from: Address, stride: i32, to: Address, width: u32, y: i32, oddness: u32): void {
  if (setting(IS_SQUARE) !== 0) sumSquares<T>(from + y * stride, width, y);
  else sumByTerms<T>(from + y * stride, width, y, (oddness & ODD_CORNER) !== 0);
  const row = y - setting(REACH_Y);
  if (row >= 0) decide<T>(from + row * stride, to, width, (oddness & ODD_GENERATION) !== 0);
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
