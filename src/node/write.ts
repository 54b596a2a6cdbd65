import { checkOptions } from "../base/arguments.js";
import { badInput } from "../base/errors.js";
import { runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import type { Format, WriteOptions } from "../formats/write-options.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { checkPath } from "./files.js";
import { packedFor } from "./gzip.js";
import { type Content, writingFile } from "./output.js";
import { warnOfReopening } from "./reopening.js";

/** @internal */
export function formatOf(path: string): Format {
  const extension = /\.(rle|mc|cells|lif)(?:\.gz)?$/i.exec(path)?.[1];
  if (extension) return extension.toLowerCase() as Format;
  throw badInput("unknown format: expected a name that ends in .rle, .mc, .cells or .lif, with or without .gz", {
    file: path,
  });
}

/** @internal */
export function patternContent(universe: Universe, format: Format, options: WriteOptions = {}): Content {
  return (sink) => universe.writing(format, options, sink);
}

/** @internal */
export function* writingUniverse(universe: Universe, path: string, options: WriteOptions): Work<void> {
  const format = formatOf(path);
  yield* writingFile(path, packedFor(path, patternContent(universe, format, options)));
  warnOfReopening(universe.world.store.rule, path, format, options);
}

/** Writes a pattern file atomically. The extension picks the format: `.rle`, `.mc`, `.cells` or `.lif`, and `.gz`. */
export function writeUniverse(universe: Universe, path: string, options: WriteOptions & JobOptions = {}): void {
  checkUniverse(universe);
  checkPath(path);
  checkOptions(options, { embedRule: "boolean", onWarning: "function" });
  runSync(writingUniverse(universe, path, options), options);
}
