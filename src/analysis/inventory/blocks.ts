import type { Key } from "../../pattern/walk.js";
import type { Store } from "../../store/store.js";

/**
 * A block is four nodes of one level, two by two. This is the block of the level below that begins at a column and a row,
 * from 0 to 2, of their 4x4 quadrants. It is written to `inner`.
 */
export function innerBlock(
  store: Store,
  block: Readonly<Key>,
  left: number,
  top: number,
  inner: Key = [0, 0, 0, 0],
): Key {
  for (let i = 0; i < 4; i++) {
    const column = left + (i & 1);
    const row = top + (i >> 1);
    inner[i] = store.child(block[(column >> 1) + (row & 2)], (column & 1) + 2 * (row & 1));
  }
  return inner;
}
