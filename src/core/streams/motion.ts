// Which nodes do nothing but move.
//
// A node is pure for a velocity v if, four generations later, each of its cells but those within four of its edge is
// what the cell v behind it was. That is a condition on every 9x9 patch, so it holds for all of the node if it holds
// for each 32x32 window at a multiple of 16, and those are tested with the rule's own kernel. By induction a pure node
// goes on moving at v throughout its light cone, whatever the rule.
import { writeStraddlers } from "../hashlife/squares";
import { evolveWindow, windowRow } from "../kernels/bits";
import { Address, area, setWord, wordAt } from "../store/context";
import { internNodes } from "../store/intern";
import { AREA_IDS, AREA_KEYS, AREA_SCRATCH } from "../store/layout";
import { childOf, isKnown, keyOf, Node, resultOf } from "../store/node";
import { BLANK, hasGivenUp, isOfKind, MOTION, mayGoOn, note, noteIn, slotOf } from "./records";

// Velocities 0 to 3 are (1, 1), (1, -1), (2, 0) and (0, 2) cells in four generations, and are called forward. Their
// numbers also name the four axes. Velocity v + 4 is the opposite of v, and 8 is rest.
export const AT_REST: u32 = 8;

export function velocityX(velocity: u32): i32 {
  const forward = velocity === AT_REST ? 0 : <i32>((0x0211 >> ((velocity & 3) << 2)) & 15);
  return velocity & 4 ? -forward : forward;
}

export function velocityY(velocity: u32): i32 {
  const forward = velocity === AT_REST ? 0 : <i32>((0x3102 >> ((velocity & 3) << 2)) & 15) - 1;
  return velocity & 4 ? -forward : forward;
}

// A node's motion has a bit for each velocity for which it is pure.
export const FORWARD: u32 = 0x0f;
export const BACKWARD: u32 = 0xf0;
export const PURE: u32 = 0x1ff;
// The other bits tell of the 32x32 windows that tile it. They only guide the split into layers, which is never wrong.
/** Some window has no velocity but rest. The three bits below may then be incomplete. */
export const HAS_STUCK: u32 = 1 << 9;
export const HAS_FORWARD: u32 = 1 << 10;
export const HAS_BACKWARD: u32 = 1 << 11;
/** Some window has cells only near its edge, too few to show which way they go. */
export const HAS_UNCLEAR: u32 = 1 << 12;

export const WINDOW_LEVEL: u32 = 5;
/** Higher nodes are not examined: their lanes would not fit in 32 bits, nor the recursion on the stack. */
export const HIGHEST_LEVEL: u32 = 30;

function motionOfWindow(node: Node): u32 {
  const before = area + AREA_SCRATCH;
  evolveWindow(keyOf(node), 0);
  for (let y = 0; y < 32; y++) setWord(before, y, windowRow(y));
  evolveWindow(keyOf(node), 4);
  let pure: u32 = 0;
  for (let velocity: u32 = 0; velocity <= AT_REST; velocity++) {
    const dx = velocityX(velocity);
    const dy = velocityY(velocity);
    let y = 4;
    while (y < 28 && ((rotl<u32>(wordAt(before, y - dy), dx) ^ windowRow(y)) & 0x0ffffff0) === 0) y++;
    if (y === 28) pure |= 1 << velocity;
  }
  if (pure & FORWARD) return pure | (pure & BACKWARD ? HAS_UNCLEAR : HAS_FORWARD);
  return pure | (pure & BACKWARD ? HAS_BACKWARD : HAS_STUCK);
}

/**
 * Replaces each node in a list by the slot for the note on its motion. That is the node's own, which costs no look-up,
 * unless a result is there. A result that comes later overwrites the note, and the note is then worked out again.
 */
function toNotes(nodes: Address, count: u32): void {
  let stepped: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const node = wordAt(nodes, i);
    const hasResult = node !== 0 && isKnown(resultOf(node));
    v128.store(area + AREA_KEYS + (i << 4), hasResult ? i32x4(node, 0, 0, MOTION) : i32x4.splat(0));
    stepped |= u32(hasResult);
  }
  if (stepped === 0) return;
  const notes = nodes + 32;
  internNodes(area + AREA_KEYS, count, notes);
  for (let i: u32 = 0; i < count; i++) if (wordAt(notes, i) !== 0) setWord(nodes, i, wordAt(notes, i));
}

function lane(vector: v128, i: u32): u32 {
  v128.store(area + AREA_IDS, vector);
  return wordAt(area + AREA_IDS, i);
}

/** Whether nothing more could be learnt that matters. */
function isHopeless(motion: u32): bool {
  return (motion & (PURE | HAS_STUCK)) === HAS_STUCK;
}

function together(a: u32, b: u32): u32 {
  return (a & b & PURE) | ((a | b) & ~PURE);
}

function motionOfSquares(node: Node, level: u32): u32 {
  const ids = area + AREA_IDS;
  v128.store(ids, keyOf(node));
  toNotes(ids, 4);
  const children = v128.load(ids);
  // In busy places some child is nearly always known already to be hopeless.
  let motion = PURE;
  for (let i: u32 = 0; i < 4; i++) {
    const known = noteIn(wordAt(ids, i));
    if (known !== BLANK) motion = together(motion, known);
  }
  for (let i: u32 = 0; i < 4 && !isHopeless(motion); i++)
    motion = together(motion, motionIn(lane(children, i), level - 1));
  if ((motion & PURE) === 0 || !mayGoOn(10)) return motion;

  writeStraddlers(keyOf(node), area + AREA_KEYS);
  internNodes(area + AREA_KEYS, 5, ids);
  toNotes(ids, 5);
  const four = v128.load(ids);
  const fifth = wordAt(ids, 4);
  for (let i: u32 = 0; i < 5 && (motion & PURE) !== 0; i++) {
    motion &= motionIn(i < 4 ? lane(four, i) : fifth, level - 1) | ~PURE;
  }
  return motion;
}

/** The motion of the node that a note is about, worked out if the note is blank. */
function motionIn(slot: Node, level: u32): u32 {
  if (slot === 0) return PURE;
  const known = noteIn(slot);
  if (known !== BLANK) return known;
  if (!mayGoOn(4)) return HAS_STUCK;
  const node = isOfKind(slot, MOTION) ? childOf(slot, 0) : slot;
  const motion = level === WINDOW_LEVEL ? motionOfWindow(node) : motionOfSquares(node, level);
  if (hasGivenUp()) return HAS_STUCK;
  note(slot, motion);
  return motion;
}

/** The motion of a node. If it cannot be found within the allowance, the node is said to be stuck and not pure. */
export function motionOf(node: Node, level: u32): u32 {
  if (node === 0) return PURE;
  const known = noteIn(node);
  if (known !== BLANK) return known;
  if (level > HIGHEST_LEVEL || !mayGoOn(1)) return HAS_STUCK;
  return motionIn(isKnown(resultOf(node)) ? slotOf(node, 0, 0, MOTION) : node, level);
}
