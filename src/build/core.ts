import { readFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

/**
 * Functions up to this many expressions are inlined everywhere. V8 does not inline WebAssembly, and AssemblyScript's
 * `@inline` on a function is not TypeScript that a linter can parse.
 */
const INLINE_SIZE = 420;

/** Compiles a module of the core, for a memory that threads share or for a plain one. `asc` checks its types as it goes. */
export async function compileCore(entry: string, shared: boolean): Promise<Uint8Array> {
  let binary: Uint8Array | undefined;
  const flags = ["--runtime", "stub", "--enable", "simd", "--importMemory", "--noExportMemory", "--noAssert", "-O1"];
  const sharing = shared ? ["--enable", "threads", "--sharedMemory", "--maximumMemory", "65536"] : [];
  const { error, stderr } = await asc.main([entry, "-o", "core.wasm", "--debug", ...flags, ...sharing], {
    readFile: (name: string): string | null => (name.endsWith(".ts") ? readFileSync(name, "utf8") : null),
    writeFile: (_name: string, contents: Uint8Array | string): void => {
      if (typeof contents !== "string") binary = contents;
    },
  });
  if (error || !binary) throw new Error(`the core does not compile:\n${stderr.toString()}`);

  const module = binaryen.readBinary(binary);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, MutableGlobals, Atomics: Threads } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | MutableGlobals | (shared ? Threads : 0));
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  // Function names stay in, for profilers.
  binaryen.setDebugInfo(true);
  binaryen.setAlwaysInlineMaxSize(INLINE_SIZE);
  binaryen.setOneCallerInlineMaxSize(INLINE_SIZE);
  // `advanceWindow` is the base case of long-range rules. Left out of `run`, it lets V8 optimise that a third sooner.
  binaryen.setPassArgument("no-inline", "*/advanceWindow");
  module.runPasses(["no-inline"]);
  module.optimize();
  return module.emitBinary();
}
