import "./host.js";

export {
  advanceWithCheckpoints,
  type Checkpoint,
  type CheckpointOptions,
  type ReadCheckpointOptions,
  readCheckpoint,
} from "./checkpoint.js";
export { type ReadFileOptions, readUniverse } from "./read.js";
export { type ServeOptions, serveViewer, type ViewerServer } from "./serve.js";
export { writeUniverse } from "./write.js";
