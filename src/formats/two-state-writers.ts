// Plaintext and Life 1.06, which hold only live and dead cells, and no rule.
import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { abbreviate } from "../base/print-numbers.js";
import { bounds } from "../pattern/bounds.js";
import { population } from "../pattern/population.js";
import { traceRuns } from "../pattern/runs.js";
import type { Rect, Tree } from "../pattern/tree.js";
import { type Fold, fold } from "../pattern/walk.js";
import { farCellsWarning, GOLLY_LINE_BYTES, longCommentWarning, longRowWarning } from "./golly-limits.js";
import { MAX_LISTED_CELLS, MAX_PLAINTEXT_AREA } from "./limits.js";
import { writeNotes } from "./notes.js";
import type { Output } from "./output.js";
import type { Pattern, Warnings } from "./pattern.js";

export const TWO_STATE_WAY_OUT = "write an RLE or a macrocell (.mc) file instead";

const HIGHEST_STATE: Fold = {
  leaf: (leaves, leaf) => {
    let highest = 0;
    for (let y = 0; y < leaves.side; y++) {
      for (let x = 0; x < leaves.side; x++) highest = Math.max(highest, leaves.cell(leaf, x, y));
    }
    return highest;
  },
  join: (nw, ne, sw, se) => Math.max(nw, ne, sw, se),
};

function* checkStates(tree: Tree, format: string): Work<void> {
  const highest = tree.store.rule.states > 2 ? yield* fold(tree, HIGHEST_STATE) : 1;
  if (highest <= 1) return;
  throw badInput(
    `${format} holds only states 0 and 1, and the pattern has state ${highest}: write .rle or .mc instead`,
  );
}

function lostRuleWarning({ store }: Tree, format: string): string | undefined {
  const { name } = store.rule;
  return name === "B3/S23" ? undefined : `${format} holds no rule, so ${name} is left out: .rle and .mc keep it`;
}

function* writeRows(output: Output, tree: Tree, box: Rect): Work<void> {
  const width = Number(box.width);
  let column = 0;
  const endRows = function* (rows: number): Work<void> {
    for (; rows > 0; rows--, column = 0) {
      for (let left = width - column; left > 0; ) {
        left = output.repeat(".", left);
        if (output.isPauseDue()) yield;
      }
      output.ascii("\n");
    }
  };
  yield* traceRuns(tree, box.x, box.y, function* (runs) {
    for (const { down, gap, length } of runs) {
      if (down !== 0) yield* endRows(Number(down));
      for (let dead = Number(gap), live = length; live > 0; ) {
        if (dead > 0) dead = output.repeat(".", dead);
        else live = output.repeat("O", live);
        if (output.isPauseDue()) yield;
      }
      column += Number(gap) + length;
    }
  });
  yield* endRows(1);
}

export function* writePlaintext(output: Output, pattern: Pattern): Work<Warnings> {
  const { tree } = pattern;
  yield* checkStates(tree, "plaintext");
  const box = bounds(tree);
  if (box !== null && box.width * box.height > MAX_PLAINTEXT_AREA) {
    const found = `a box of ${abbreviate(box.width)} x ${abbreviate(box.height)} cells`;
    throw badInput(`${found} is past plaintext's limit of ${abbreviate(MAX_PLAINTEXT_AREA)}: ${TWO_STATE_WAY_OUT}`);
  }
  const longestNote = yield* writeNotes(output, pattern, { name: "!Name: ", comment: "!", needsEscapes: true });
  // The opening "!" is what marks the format.
  if (longestNote === 0) output.ascii("!\n");
  if (box !== null) yield* writeRows(output, tree, box);
  return [
    lostRuleWarning(tree, "plaintext"),
    longRowWarning(box?.width ?? 0n),
    longCommentWarning(longestNote, GOLLY_LINE_BYTES),
  ];
}

export function* writeLife(output: Output, pattern: Pattern): Work<Warnings> {
  const { tree } = pattern;
  yield* checkStates(tree, "Life 1.06");
  const cells = yield* population(tree);
  if (cells > MAX_LISTED_CELLS) {
    const limit = abbreviate(MAX_LISTED_CELLS);
    throw badInput(`${abbreviate(cells)} cells are past Life 1.06's limit of ${limit}: ${TWO_STATE_WAY_OUT}`);
  }
  output.ascii("#Life 1.06\n");
  const longestNote = yield* writeNotes(output, pattern, { name: "#D Name: ", comment: "#D", needsEscapes: true });
  const box = bounds(tree);
  const { x: left, y: top } = box ?? { x: 0n, y: 0n };
  let x = left;
  let y = top;
  let lineEnding = ` ${y}\n`;
  yield* traceRuns(tree, left, top, function* (runs) {
    for (const { down, gap, length } of runs) {
      if (down !== 0) {
        x = left;
        y += BigInt(down);
        lineEnding = ` ${y}\n`;
      }
      x += BigInt(gap);
      for (let cell = 0; cell < length; cell++) {
        output.ascii(String(x++));
        output.ascii(lineEnding);
        if (output.isPauseDue()) yield;
      }
    }
  });
  return [lostRuleWarning(tree, "Life 1.06"), farCellsWarning(box), longCommentWarning(longestNote, GOLLY_LINE_BYTES)];
}
