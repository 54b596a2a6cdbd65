import { gzipSync } from "node:zlib";
import { badInput } from "../base/errors.js";
import type { Format, WriteOptions } from "../formats/write.js";
import type { Universe } from "../universe/universe.js";
import { checkWritable, writeAtomically } from "./files.js";

function formatOf(path: string): Format {
  const extension = /\.(rle|mc|cells|lif)(?:\.gz)?$/i.exec(path)?.[1];
  if (extension) return extension.toLowerCase() as Format;
  throw badInput("unknown format: expected a name that ends in .rle, .mc, .cells or .lif, with or without .gz", {
    file: path,
  });
}

/** Throws now if a pattern could not be written to `path` later. */
export function checkOutput(path: string): void {
  formatOf(path);
  checkWritable(path);
}

/** Writes text atomically, compressed if the name ends in `.gz`. */
export function writeText(path: string, text: string): void {
  writeAtomically(path, /\.gz$/i.test(path) ? gzipSync(text) : text);
}

/** Writes a pattern file atomically. The extension picks the format: `.rle`, `.mc`, `.cells` or `.lif`, and `.gz`. */
export function writeUniverse(universe: Universe, path: string, options: WriteOptions = {}): void {
  writeText(path, universe.write(formatOf(path), options));
}
