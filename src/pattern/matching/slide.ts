// Slides a shape of any size over a tree. What happens at the positions in one square depends only on the shape and on
// a window twice as wide, so it is remembered by their nodes. Each quadrant of the square goes through each quadrant of
// the shape in turn: sixteen steps a level, where `walk` has four, and each step starts from the result of the last.
import { spend, type Work } from "../../base/job.js";
import type { NodeId } from "../../store/node-id.js";
import type { NodeTable } from "../../store/node-table.js";
import type { Store } from "../../store/store.js";
import { PauseCounter } from "../pause-counter.js";
import type { Key } from "../walk.js";
import { innerWindow, PATCH_LEVEL } from "./patch.js";

/**
 * A key is the result so far, two layers of the shape, and the window, which is a node of the next level. A shape that
 * is empty in both layers changes nothing.
 */
export interface Slider {
  /** Whether the window extends up and left from the square. If not, it extends down and right. */
  readonly looksBack: boolean;
  /** Whether nothing can change this result. */
  isFinal?(result: NodeId): boolean;
  /** The result where the window is empty. */
  ofEmptyWindow(key: Readonly<Key>): NodeId;
  /** The result for a patch. */
  base(key: Readonly<Key>): NodeId;
}

/** A square whose quadrants are being worked on. */
class Pending {
  readonly key: Key = [0, 0, 0, 0];
  readonly window: Key = [0, 0, 0, 0];
  readonly quadrants: Key = [0, 0, 0, 0];
  /** Four times the quadrant of the square, plus that of the shape. */
  step = 0;
  /** The number of visits before this square's. */
  since = 0;
}

/** The result for a square of `level`. It must be called within `retryAfterCollecting`. */
export function* slide(store: Store, root: Key, level: number, slider: Slider, memo: NodeTable): Work<NodeId> {
  const pauses = new PauseCounter();
  const stack: Pending[] = [];
  const key: Key = [...root];
  const inner: Key = [0, 0, 0, 0];
  let depth = -1;
  let visits = 0;

  /** The result for `key`, or else -1, with its square on the stack. */
  const enter = (): NodeId => {
    if (key[3] === 0) return slider.ofEmptyWindow(key);
    const known = memo.get(key[0], key[1], key[2], key[3]);
    if (known !== undefined) return known | 0;
    visits++;
    if (level - depth - 1 === PATCH_LEVEL) {
      const patch = slider.base(key);
      memo.add(patch, 1, key[0], key[1], key[2], key[3]);
      return patch;
    }
    stack[++depth] ??= new Pending();
    const square = stack[depth];
    for (let i = 0; i < 4; i++) {
      square.key[i] = key[i];
      square.quadrants[i] = store.child(key[0], i);
      square.window[i] = store.child(key[3], i);
    }
    square.step = 0;
    square.since = visits;
    return -1;
  };

  let result = enter();
  while (depth >= 0) {
    const square = stack[depth];
    const { quadrants } = square;
    if (result >= 0) quadrants[square.step++ >> 2] = result;
    if (square.step === 16) {
      result = store.join(...quadrants);
      memo.add(result, 1 + visits - square.since, ...square.key);
      depth--;
      continue;
    }
    const quadrant = square.step >> 2;
    const part = square.step & 3;
    result = key[0] = quadrants[quadrant];
    key[1] = store.child(square.key[1], part);
    key[2] = store.child(square.key[2], part);
    if ((key[1] | key[2]) === 0 || slider.isFinal?.(result)) continue;
    const offset = slider.looksBack ? 3 - part : part;
    innerWindow(store, square.window, (quadrant & 1) + (offset & 1), (quadrant >> 1) + (offset >> 1), inner);
    key[3] = store.join(...inner);
    result = enter();
    if (pauses.isDue()) yield;
  }
  spend(visits);
  return result;
}
