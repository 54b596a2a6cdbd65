// Builds src/generated and dist. Run it from the project's root.
import { chmodSync, rmSync } from "node:fs";
import { relative, resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { generate } from "./generate.js";
import { buildViewer } from "./viewer.js";

const BUNDLE: BuildOptions = { bundle: true, format: "esm", target: "es2022", packages: "external", outdir: "dist" };

/**
 * esbuild splits the code that every run needs by which lazily imported modules share it, and each chunk adds to the
 * command's start-up time. Here every such module imports all of that code, which so stays in one chunk.
 */
const ONE_EAGER_CHUNK: Plugin = {
  name: "one-eager-chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      return { path: relative(".", resolve(resolveDir, path)).replaceAll("\\", "/"), namespace: "lazy" };
    });
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./src/cli/program.ts"; export * from "./${path}";`,
      resolveDir: ".",
    }));
  },
};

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
await build({
  ...BUNDLE,
  entryPoints: { cli: "src/cli/main.ts" },
  platform: "node",
  splitting: true,
  chunkNames: "cli/[name]-[hash]",
  plugins: [ONE_EAGER_CHUNK],
  // Every start needs quick-lru, and resolving a package costs a millisecond or two.
  alias: {
    fflate: "./src/cli/lazy-fflate.ts",
    "crc-32": "./src/cli/lazy-crc32.ts",
    "quick-lru": "./node_modules/quick-lru/index.js",
  },
});
await build({ ...BUNDLE, entryPoints: { "helper-thread": "src/node/helper-thread.ts" }, platform: "node" });
await buildViewer();
chmodSync("dist/cli.js", 0o755);

if (!quick) (await import("./declarations.js")).buildDeclarations();
