import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { quote } from "../base/wording.js";
import type { Tree } from "../pattern/tree.js";
import type { NodeId } from "../store/node-id.js";
import { embeddedRuleText } from "./embedded-rule.js";
import { writeLife } from "./life.js";
import { writeMacrocell } from "./macrocell-writer.js";
import type { Pattern } from "./pattern.js";
import { writePlaintext } from "./plaintext.js";
import { writeRle } from "./rle.js";
import type { Format, WriteOptions } from "./write-options.js";

export type { Format, WriteOptions };

function highestState({ store, node, level }: Tree): number {
  let nodes = new Set<NodeId>([node]);
  for (; level > store.leaves.level; level--) {
    const below = new Set<NodeId>();
    for (const parent of nodes)
      for (let quadrant = 0; quadrant < 4; quadrant++) below.add(store.child(parent, quadrant));
    nodes = below;
  }
  const cells = new Uint8Array(1 << (2 * store.leaves.level));
  let highest = 0;
  for (const leaf of nodes) {
    store.leaves.cells(leaf, cells);
    highest = Math.max(highest, ...cells);
  }
  return highest;
}

/** Writes a format that holds only live and dead cells, and no rule. */
function writeBare(
  pattern: Pattern,
  label: string,
  write: (pattern: Pattern) => string,
  options: WriteOptions,
): string {
  const { rule } = pattern.tree.store;
  const highest = rule.states > 2 ? highestState(pattern.tree) : 1;
  if (highest > 1) {
    throw badInput(
      `${label} holds only states 0 and 1, and the pattern has state ${highest}: write .rle or .mc instead`,
    );
  }
  const text = write(pattern);
  if (rule.name !== "B3/S23") {
    options.onWarning?.(`${label} holds no rule, so ${rule.name} is left out: .rle and .mc keep it`);
  }
  return text;
}

export function writePattern(pattern: Pattern, format: Format, options: WriteOptions = {}): string {
  switch (format) {
    case "rle":
      return writeRle(pattern) + (options.embedRule ? embeddedRuleText(pattern.tree.store.rule) : "");
    case "mc":
      return writeMacrocell(pattern);
    case "cells":
      return writeBare(pattern, "plaintext", writePlaintext, options);
    case "lif":
      return writeBare(pattern, "Life 1.06", writeLife, options);
    default:
      throw badInput(`found ${quote(String(format))} as the format: expected "rle", "mc", "cells" or "lif"`);
  }
}

/** Hands the file to `sink` in chunks of UTF-8, which it may keep. */
export function* writingPattern(
  pattern: Pattern,
  format: Format,
  options: WriteOptions,
  sink: (chunk: Uint8Array) => void,
): Work<void> {
  sink(new TextEncoder().encode(writePattern(pattern, format, options)));
  yield;
}
