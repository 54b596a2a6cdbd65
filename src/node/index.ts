import "./host.js";

export type { Benchmark, BenchResult, Timings } from "./bench/results.js";
export { bench } from "./bench.js";
export type { BenchOptions } from "./bench-options.js";
export {
  advanceWithCheckpoints,
  type Checkpoint,
  type CheckpointOptions,
  type ReadCheckpointOptions,
  readCheckpoint,
} from "./checkpoint.js";
export { type ReadFileOptions, readCollection, readUniverse } from "./read.js";
export { type ServeOptions, serveViewer, type ViewerServer } from "./serve.js";
export { writeUniverse } from "./write.js";
