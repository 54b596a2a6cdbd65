// The core's frames (see src/core/hashlife/frame.ts), as the stepper reads them between slices of a step.
import * as layout from "../../core/store/layout.js";
import type { Arena } from "../../store/arena.js";

const FRAME_WORDS = layout.FRAME_BYTES / 4;
// The words at the start of a frame.
const PHASE = 0;
const COUNT = 1;
const PIECES = 2;
const MISSING = 3;
const TRIED = 4;

function frameAt(arena: Arena, thread: number, level: number): number {
  return arena.stack(thread) + level * layout.FRAME_BYTES;
}

/** The main thread's frames, from the lowest in use up to the root's. */
export function framesInUse(arena: Arena): Int32Array {
  const lowest = arena.get(arena.area(0) + layout.AREA_LEVEL);
  return arena.words.subarray(frameAt(arena, 0, lowest) / 4, frameAt(arena, 0, arena.get(layout.ROOT_LEVEL) + 1) / 4);
}

/** Puts back a copy of `framesInUse`, for a step whose root is of level ROOT_LEVEL. */
export function restoreFrames(arena: Arena, frames: Int32Array): void {
  const lowest = arena.get(layout.ROOT_LEVEL) + 1 - frames.length / FRAME_WORDS;
  arena.words.set(frames, frameAt(arena, 0, lowest) / 4);
  arena.set(arena.area(0) + layout.AREA_LEVEL, lowest);
}

export function dropFrames(arena: Arena, firstThread = 0): void {
  for (let thread = firstThread; thread < arena.plan.threads; thread++) {
    arena.set(arena.area(thread) + layout.AREA_LEVEL, 0);
  }
}

/** A node's result, if it has one. */
export function resultOf(arena: Arena, node: number): number | undefined {
  const word = arena.get(node * layout.SLOT_BYTES + 16);
  return word < 0 ? undefined : word & layout.ID_MASK;
}

/** What frames need in order to go on. Their pieces keep their results, or a step might never end. */
export function* nodesIn(arena: Arena, frames: Int32Array): Generator<number> {
  for (let at = 0; at < frames.length; at += FRAME_WORDS) {
    const nodes = at + layout.FRAME_NODES / 4;
    yield* frames.subarray(nodes, nodes + frames[at + COUNT]);
    const pieces = at + layout.FRAME_PIECES / 4;
    for (const piece of frames.subarray(pieces, pieces + frames[at + PIECES])) {
      yield piece;
      yield resultOf(arena, piece) ?? 0;
    }
  }
}

/** Every thread's `nodesIn`. */
export function* nodesInProgress(arena: Arena): Generator<number> {
  const top = arena.get(layout.ROOT_LEVEL);
  for (let thread = 0; thread < arena.plan.threads; thread++) {
    const lowest = arena.get(arena.area(thread) + layout.AREA_LEVEL);
    if (lowest === 0 || lowest > top) continue;
    yield* nodesIn(
      arena,
      arena.words.subarray(frameAt(arena, thread, lowest) / 4, frameAt(arena, thread, top + 1) / 4),
    );
  }
}

/**
 * Roughly how much of a step is done, from 0 to 1, were all missing pieces equally hard. The top `shortLevels` frames
 * have no first half, since the step is too short for them.
 */
export function fractionOfStep(frames: Int32Array, shortLevels: number): number {
  let done = 0;
  let share = 1;
  for (let depth = 0, at = frames.length - FRAME_WORDS; at > 0 && share > 1e-9 * done; depth++, at -= FRAME_WORDS) {
    const inHand = frames[at - FRAME_WORDS + COUNT];
    const firstHalf = depth < shortLevels ? 0 : 1 / 2;
    const [before, half] = frames[at + PHASE] === layout.FIRST_HALF ? [0, firstHalf] : [firstHalf, 1 - firstHalf];
    done += share * (before + (half * (frames[at + TRIED] - inHand)) / frames[at + MISSING]);
    share *= (half * inHand) / frames[at + MISSING];
  }
  return done;
}
