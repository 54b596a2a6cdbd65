import { buffer } from "node:stream/consumers";
import { badInput } from "../base/errors.js";
import { isApgcode } from "../formats/apgcode.js";
import { isFile, isFolder } from "../node/files.js";
import { parseOptionsFor, type ReadFileOptions, readUniverse } from "../node/read.js";
import { bundledPatterns } from "../universe/bundled.js";
import { Universe } from "../universe/universe.js";
import type { Flags } from "./flags.js";
import { warn } from "./output.js";

/** Loads what a `<pattern>` argument names. A file comes before a bundled pattern of the same name. */
export async function loadPattern(argument: string, { rule, rules, memory, threads }: Flags): Promise<Universe> {
  const options: ReadFileOptions = { rule, ruleFolders: rules, memory, threads, onWarning: warn };
  const parse = (input: string | Uint8Array, file: string, folder?: string): Universe =>
    Universe.parse(input, parseOptionsFor(folder, { ...options, file }));

  if (argument === "-") return parse(await buffer(process.stdin), "standard input", ".");
  if (isFile(argument)) return readUniverse(argument, options);
  const name = argument.toLowerCase().replaceAll(" ", "-");
  const bundled = bundledPatterns.find((pattern) => pattern.name === name);
  if (bundled) return parse(bundled.rle, argument);
  if (isApgcode(argument)) return parse(argument, argument);
  const reason = isFolder(argument)
    ? "this is a folder: expected a pattern file"
    : "no such file, and it is neither an apgcode nor a bundled pattern (hashlife list shows those)";
  throw badInput(reason, { file: argument });
}
