// Builds the command as one script, with V8's cache of its compiled code. src/cli/launch.ts runs it.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";

/** Scanning the core's modules in base64 would cost every start 5 ms, so the command reads each from a file when needed. */
const CORE_AS_FILES: Plugin = {
  name: "core-as-files",
  setup(bundler) {
    bundler.onLoad({ filter: /generated.(plain|shared)-\w+\.ts$/ }, ({ path }) => {
      const name = basename(path, ".ts");
      mkdirSync("dist/cli", { recursive: true });
      copyFileSync(`src/generated/${name}.wasm`, `dist/cli/${name}.wasm`);
      const read = `() => readFileSync(new URL("${name}.wasm", import.meta.url))`;
      const constant = name.toUpperCase().replace("-", "_");
      return { contents: `import { readFileSync } from "node:fs"; export const ${constant} = ${read};` };
    });
  },
};

export async function buildCommand(common: BuildOptions): Promise<void> {
  const options: BuildOptions = { ...common, platform: "node" };
  await build({
    ...options,
    entryPoints: { "cli/main": "src/cli/main.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    banner: { js: "(function (module, require, scriptUrl) {" },
    footer: { js: "return module.exports; })" },
    define: { "import.meta.url": "scriptUrl" },
    supported: { "dynamic-import": false },
    // Names stay, for the stack traces of faults.
    minifyWhitespace: true,
    lineLimit: 200,
    plugins: [CORE_AS_FILES],
    // Every start needs quick-lru, which cannot be required.
    alias: {
      fflate: "./src/cli/lazy-fflate.ts",
      "crc-32": "./src/cli/lazy-crc32.ts",
      "quick-lru": "./node_modules/quick-lru/index.js",
    },
  });
  await build({ ...options, entryPoints: { cli: "src/cli/launch.ts", "warm-up": "src/build/warm-up.ts" } });
  chmodSync("dist/cli.js", 0o755);
  execFileSync(process.execPath, ["dist/warm-up.js", "run", "glider", "-g", "1000"]);
  rmSync("dist/warm-up.js");
}
