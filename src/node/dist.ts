import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { badInput } from "../base/errors.js";

/** The path of something in the package's `dist` folder. `what` names it, should a bundler have left it behind. */
export function inDist(name: string, what: string): string {
  try {
    return join(dirname(createRequire(import.meta.url).resolve("hashlife/package.json")), "dist", name);
  } catch {
    throw badInput(`cannot find ${what}: leave the hashlife package out of the bundle`);
  }
}
