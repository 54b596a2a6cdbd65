// The exports of the tiles' own module, which is compiled only once tiles are tried. src/algorithms/tiles/engine.ts
// declares them for TypeScript.
export { findBounds, hasCells, isEmpty, population, readLeaf, writeLeaf } from "./cells";
export { stepRange } from "./range";
export { run } from "./run";
export { ensureTile, reindex, room, sweep } from "./set";
export { lastPending, start } from "./settle";
export { help } from "./sharing";
export { attach } from "./step";
