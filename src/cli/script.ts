// The command is one script, so that V8 can take its code from a cache that the build has made: parsing and compiling
// it would be a quarter of the start-up time.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

const SOURCE = new URL("cli/main.cjs", import.meta.url);
/** A cache is good only for the V8 and the platform that made it, and a package may be installed on another. */
export const CODE_CACHE = new URL(
  `cli/${process.platform}-${process.arch}-${process.versions.v8}.cache`,
  import.meta.url,
);

/** The function that the build wraps main.ts in. It gives that module's exports. */
type Wrapper = (module: object, require: NodeJS.Require, url: string) => { readonly finished: Promise<void> };

export function compileCommand(cachedData?: Buffer): Script {
  return new Script(readFileSync(SOURCE, "utf8"), { filename: fileURLToPath(SOURCE), cachedData });
}

export function runCommand(script: Script): Promise<void> {
  return (script.runInThisContext() as Wrapper)({}, createRequire(SOURCE), SOURCE.href).finished;
}
