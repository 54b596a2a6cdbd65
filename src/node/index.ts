import "./host.js";

export {
  advanceWithCheckpoints,
  type Checkpoint,
  type CheckpointOptions,
  readCheckpoint,
} from "./checkpoint.js";
export { type ReadFileOptions, readUniverse } from "./read.js";
export { writeUniverse } from "./write.js";
