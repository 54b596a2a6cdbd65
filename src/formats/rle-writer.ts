import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { abbreviate } from "../base/print-numbers.js";
import { bounds } from "../pattern/bounds.js";
import { population } from "../pattern/population.js";
import { countRuns, type Distance, traceRuns } from "../pattern/runs.js";
import type { Tree } from "../pattern/tree.js";
import { farCellsWarning, GOLLY_LINE_BYTES, longCommentWarning } from "./golly-limits.js";
import { MAX_RLE_RUNS, MAX_RUN_LENGTH } from "./limits.js";
import { HASH_MARKERS, writeNotes } from "./notes.js";
import type { Output } from "./output.js";
import type { Pattern, Warnings } from "./pattern.js";
import { stateLetters } from "./rle-cells.js";

const LINE_WIDTH = 70;
export const RLE_WAY_OUT = "write a macrocell (.mc) file instead";

function runTooLong(): Error {
  return badInput(`a run is over ${abbreviate(MAX_RUN_LENGTH)} cells long, the limit for RLE: ${RLE_WAY_OUT}`);
}

function* checkRuns(tree: Tree): Work<void> {
  const cells = yield* population(tree);
  if (cells <= MAX_RLE_RUNS) return;
  const runs = yield* countRuns(tree);
  if (runs > MAX_RLE_RUNS) {
    throw badInput(`the pattern has over ${abbreviate(MAX_RLE_RUNS)} runs of cells, the limit for RLE: ${RLE_WAY_OUT}`);
  }
  if (cells > runs * MAX_RUN_LENGTH) throw runTooLong();
}

function* writeCells(output: Output, tree: Tree, left: bigint, top: bigint): Work<void> {
  const { states } = tree.store.rule;
  const symbols = states === 2 ? ["b", "o"] : Array.from({ length: states }, (_, state) => stateLetters(state));
  let column = 0;
  // A line never ends inside a token, which Golly would reject.
  const token = (count: Distance, symbol: string): void => {
    const digits = count === 1 ? "" : String(count);
    const length = digits.length + symbol.length;
    if (column > 0 && column + length > LINE_WIDTH) {
      output.ascii("\n");
      column = 0;
    }
    if (count !== 1) output.ascii(digits);
    output.ascii(symbol);
    column += length;
  };

  yield* traceRuns(tree, left, top, function* (runs) {
    for (const { down, gap, length, state } of runs) {
      if (length > MAX_RUN_LENGTH) throw runTooLong();
      if (down !== 0) token(down, "$");
      if (gap !== 0) token(gap, symbols[0]);
      token(length, symbols[state]);
      if (output.isPauseDue()) yield;
    }
  });
  token(1, "!");
  output.ascii("\n");
}

export function* writeRle(output: Output, pattern: Pattern): Work<Warnings> {
  const { tree, generation } = pattern;
  const { rule } = tree.store;
  yield* checkRuns(tree);
  const box = bounds(tree);
  const { x, y, width, height } = box ?? { x: 0n, y: 0n, width: 0n, height: 0n };
  // Without a position, a reader centres the cells on a bounded grid.
  if (x !== 0n || y !== 0n || generation !== 0n || rule.grid !== undefined) {
    output.ascii(`#CXRLE Pos=${x},${y}${generation === 0n ? "" : ` Gen=${generation}`}\n`);
  }
  const longestNote = yield* writeNotes(output, pattern, HASH_MARKERS);
  yield* output.text(`x = ${width}, y = ${height}, rule = ${rule.name}\n`);
  yield* writeCells(output, tree, x, y);
  return [farCellsWarning(box), longCommentWarning(longestNote, GOLLY_LINE_BYTES)];
}
