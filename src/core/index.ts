// The core's exports. src/engine/core.ts declares them for TypeScript.
import { area } from "./context";
import { internLeaves, internNode } from "./intern";
import { AREA_IDS, AREA_KEYS } from "./layout";
import { Node } from "./node";
import { reserveLeaves, reserveNodes } from "./pool";

export { beginMarking, clearIndex, clearMarks, mark, markRecent, reindex, trace } from "./collect";
export { attach } from "./context";
export { drainPools, reserveBatch } from "./pool";
export { begin, cellForStep, run } from "./step";

/** The node with these children; -1 if the arena is full. */
export function join(nw: Node, ne: Node, sw: Node, se: Node): i32 {
  if (!reserveNodes(1)) return -1;
  v128.store(area + AREA_KEYS, i32x4(nw, ne, sw, se));
  return internNode(area + AREA_KEYS);
}

/** The leaf whose cells the engine has written at AREA_KEYS; -1 if the arena is full. */
export function leaf(): i32 {
  if (!reserveLeaves(1)) return -1;
  internLeaves(area + AREA_KEYS, 1, area + AREA_IDS);
  return load<i32>(area + AREA_IDS);
}
