// What `import "hashlife"` gives on Node: the same library, with threads.
import "./host.js";

export * from "../index.js";
