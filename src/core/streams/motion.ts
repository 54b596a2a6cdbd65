// Which nodes do nothing but move.
//
// A node is pure for a velocity v if, four generations later, each of its cells but those within four of its edge is
// what the cell v behind it was. That is a condition on every 9x9 patch, so it holds for all of the node if it holds
// for each 32x32 window at a multiple of 16, and those are tested with the rule's own kernel. By induction a pure node
// goes on moving at v throughout its light cone, whatever the rule.
import { nineSquares } from "../hashlife/squares";
import { evolveWindow, windowRow } from "../kernels/bits";
import { Address, area, setWord, wordAt } from "../store/context";
import { internNodes } from "../store/intern";
import { AREA_IDS, AREA_KEYS, AREA_SCRATCH } from "../store/layout";
import { childOf, isKnown, keyOf, Node, resultOf } from "../store/node";
import { BLANK, hasGivenUp, isOfKind, MOTION, mayGoOn, note, noteIn, slotOf } from "./records";

// Velocities 0 to 3 are (1, 1), (1, -1), (2, 0) and (0, 2) cells in four generations, and are called forward. Their
// numbers also name the four axes. Velocity v + 4 is the opposite of v.
export function velocityX(velocity: u32): i32 {
  const forward = <i32>((0x0211 >> ((velocity & 3) << 2)) & 15);
  return velocity & 4 ? -forward : forward;
}

export function velocityY(velocity: u32): i32 {
  const forward = <i32>((0x3102 >> ((velocity & 3) << 2)) & 15) - 1;
  return velocity & 4 ? -forward : forward;
}

// A node's motion has a bit for each velocity for which it is pure.
export const FORWARD: u32 = 0x0f;
export const BACKWARD: u32 = 0xf0;
export const ANY_VELOCITY: u32 = FORWARD | BACKWARD;

export const WINDOW_LEVEL: u32 = 5;

function motionOfWindow(node: Node): u32 {
  const before = area + AREA_SCRATCH;
  evolveWindow(keyOf(node), 0);
  for (let y = 0; y < 32; y++) setWord(before, y, windowRow(y));
  evolveWindow(keyOf(node), 4);
  let motion: u32 = 0;
  for (let velocity: u32 = 0; velocity < 8; velocity++) {
    const dx = velocityX(velocity);
    const dy = velocityY(velocity);
    let y = 4;
    while (y < 28 && ((rotl<u32>(wordAt(before, y - dy), dx) ^ windowRow(y)) & 0x0ffffff0) === 0) y++;
    if (y === 28) motion |= 1 << velocity;
  }
  return motion;
}

/**
 * Replaces each node in a list by the slot for the note on its motion. That is the node's own, which costs no look-up,
 * unless a result is there. A result that comes later overwrites the note, and the note is then worked out again.
 */
function toNotes(nodes: Address, count: u32): void {
  let stepped: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const node = wordAt(nodes, i);
    const hasResult = u32(node !== 0) & u32(isKnown(resultOf(node)));
    v128.store(area + AREA_KEYS + (i << 4), v128.and(i32x4(node, 0, 0, MOTION), i32x4.splat(-hasResult)));
    stepped |= hasResult << i;
  }
  if (stepped === 0) return;
  internNodes(area + AREA_KEYS, count, area + AREA_IDS);
  for (; stepped !== 0; stepped &= stepped - 1)
    setWord(nodes, ctz<u32>(stepped), wordAt(area + AREA_IDS, ctz<u32>(stepped)));
}

/** The velocities for which four notes' nodes are all pure, among those of `motion`. */
function commonMotion(motion: u32, notes: v128, level: u32): u32 {
  let common = motion;
  for (let i = 0, rest = notes; i < 4 && common !== 0; i++, rest = v128.shuffle<u32>(rest, rest, 1, 2, 3, 0)) {
    common &= motionIn(i32x4.extract_lane(rest, 0), level);
  }
  return common;
}

function motionOfSquares(node: Node, level: u32): u32 {
  const nine = area + AREA_SCRATCH;
  setWord(nine, 9, node);
  nineSquares(nine + 36, 1, nine);
  toNotes(nine, 9);
  // The recursion uses the same scratch space.
  const second = v128.load(nine, 16);
  const last = wordAt(nine, 8);
  const motion = commonMotion(commonMotion(ANY_VELOCITY, v128.load(nine), level - 1), second, level - 1);
  return motion === 0 ? 0 : motion & motionIn(last, level - 1);
}

/** The motion of the node that a note is about, worked out if the note is blank. */
function motionIn(slot: Node, level: u32): u32 {
  if (slot === 0) return ANY_VELOCITY;
  const known = noteIn(slot);
  if (known !== BLANK) return known;
  if (!mayGoOn(5 + 9)) return 0;
  const node = isOfKind(slot, MOTION) ? childOf(slot, 0) : slot;
  const motion = level === WINDOW_LEVEL ? motionOfWindow(node) : motionOfSquares(node, level);
  if (hasGivenUp()) return 0;
  note(slot, motion);
  return motion;
}

/** The motion of a node. If it cannot be found within the allowance, the node is said to be pure for no velocity. */
export function motionOf(node: Node, level: u32): u32 {
  if (node === 0) return ANY_VELOCITY;
  const known = noteIn(node);
  if (known !== BLANK) return known;
  if (!mayGoOn(1)) return 0;
  return motionIn(isKnown(resultOf(node)) ? slotOf(node, 0, 0, MOTION) : node, level);
}
