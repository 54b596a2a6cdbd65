import { badInput } from "../base/errors.js";
import { complete, type Work } from "../base/job.js";
import { quote } from "../base/wording.js";
import { embeddedRuleText, withoutGrid } from "./embedded-rule.js";
import { MACROCELL_WAY_OUT, writeMacrocell } from "./macrocell-writer.js";
import { Output, type Sink } from "./output.js";
import type { Pattern, Warnings } from "./pattern.js";
import { RLE_WAY_OUT, writeRle } from "./rle-writer.js";
import { TWO_STATE_WAY_OUT, writeLife, writePlaintext } from "./two-state-writers.js";
import type { Format, WriteOptions } from "./write-options.js";

export type { Format, WriteOptions };

interface Writer {
  write(output: Output, pattern: Pattern): Work<Warnings>;
  /** What to do if the file would be too large. */
  readonly wayOut: string;
}

const WRITERS: Record<Format, Writer> = {
  rle: { write: writeRle, wayOut: RLE_WAY_OUT },
  mc: { write: writeMacrocell, wayOut: MACROCELL_WAY_OUT },
  cells: { write: writePlaintext, wayOut: TWO_STATE_WAY_OUT },
  lif: { write: writeLife, wayOut: TWO_STATE_WAY_OUT },
};

/** Hands a file to `sink` in chunks. It builds no node, and pins the tree while it lasts. */
export function* writingPattern(pattern: Pattern, format: Format, options: WriteOptions, sink: Sink): Work<void> {
  if (!Object.hasOwn(WRITERS, format)) {
    throw badInput(`found ${quote(String(format))} as the format: expected "rle", "mc", "cells" or "lif"`);
  }
  const { store, node } = pattern.tree;
  const { rule } = store;
  const output = new Output(sink, WRITERS[format].wayOut);
  const pin = { roots: () => [node] };
  store.pins.add(pin);
  let warnings: Warnings;
  try {
    warnings = yield* WRITERS[format].write(output, pattern);
  } finally {
    store.pins.delete(pin);
  }
  if (options.embedRule && format === "rle") yield* output.text(embeddedRuleText(rule));
  output.finish();

  for (const warning of warnings) if (warning !== undefined) options.onWarning?.(warning);
  if (options.embedRule && format === "mc" && rule.source !== undefined) {
    const wayOut = `write an .rle file, or keep ${withoutGrid(rule.name)}.rule beside this one`;
    options.onWarning?.(`only RLE can embed a rule, so this macrocell file lacks the rule's table: ${wayOut}`);
  }
}

/** The whole file as one string. */
export function* patternText(pattern: Pattern, format: Format, options: WriteOptions = {}): Work<string> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const parts: string[] = [];
  yield* writingPattern(pattern, format, options, (chunk) => parts.push(decoder.decode(chunk)));
  return parts.join("");
}

export function writePattern(pattern: Pattern, format: Format, options: WriteOptions = {}): string {
  return complete(patternText(pattern, format, options));
}
