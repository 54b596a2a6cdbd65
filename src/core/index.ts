// The core's exports. src/store/core.ts declares them for TypeScript.
import { area } from "./store/context";
import { internLeaf, internNode } from "./store/intern";
import { AREA_KEYS } from "./store/layout";
import { Node } from "./store/node";
import { reserveLeaves, reserveNodes } from "./store/pool";

export { begin } from "./hashlife/frame";
export { helpStep, run, slotForStep } from "./hashlife/step";
export {
  beginMarking,
  clearIndex,
  clearMarks,
  mark,
  markRecent,
  reindex,
  reindexCollected,
  trace,
} from "./store/collect";
export { attach } from "./store/context";
export { countSquares, population } from "./store/count";
export { touchPage } from "./store/pages";
export { drainPools, reserveBatch } from "./store/pool";
export { shareToSave } from "./streams/sample";
export { helpPairs, runPairs, slotForPair } from "./streams/step";

/** The node with these children; -1 if the arena is full. */
export function join(nw: Node, ne: Node, sw: Node, se: Node): i32 {
  if (!reserveNodes(1)) return -1;
  return internNode(i32x4(nw, ne, sw, se));
}

/** The leaf whose rows have been written at AREA_KEYS; -1 if the arena is full. */
export function leaf(): i32 {
  if (!reserveLeaves(1)) return -1;
  return internLeaf(area + AREA_KEYS);
}
