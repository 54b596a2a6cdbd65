// Builds src/generated and dist. Run it from the project's root.
import { rmSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { buildCommand } from "./command.js";
import { generate } from "./generate.js";
import { buildViewer } from "./viewer.js";

const BUNDLE: BuildOptions = { bundle: true, format: "esm", target: "es2022", packages: "external", outdir: "dist" };

// `--quick` leaves the old files and the type declarations as they are, for use while editing.
const quick = process.argv.includes("--quick");
if (!quick) rmSync("dist", { recursive: true, force: true });
await generate();

// The three entries of the library share their chunks, so that there is one Universe class.
await build({
  ...BUNDLE,
  entryPoints: { index: "src/index.ts", "index.node": "src/node/library.ts", node: "src/node/index.ts" },
  platform: "neutral",
  splitting: true,
  chunkNames: "library/[name]-[hash]",
});
await buildCommand(BUNDLE);
await build({ ...BUNDLE, entryPoints: { "helper-thread": "src/node/helper-thread.ts" }, platform: "node" });
await buildViewer();

if (!quick) (await import("./declarations.js")).buildDeclarations();
