import { badInput } from "../base/errors.js";
import { complete } from "../base/job.js";
import { abbreviate } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import { bounds } from "../pattern/bounds.js";
import { TreeBuilder } from "../pattern/builder.js";
import { population } from "../pattern/population.js";
import { narrow, traceRuns } from "../pattern/runs.js";
import { emptyTree, shift, type Tree } from "../pattern/tree.js";
import type { Store } from "../store/store.js";
import { MAX_LISTED_CELLS } from "./limits.js";
import { commentText, Notes, noteLines } from "./notes.js";
import { Output } from "./output.js";
import type { Pattern } from "./pattern.js";
import type { RuleMention, Source } from "./source.js";
import { linesOf } from "./text.js";

const WAY_OUT = "write an RLE or a macrocell (.mc) file instead";

/** Two whole numbers, as on a line of Life 1.06. */
export const COORDINATES = /^([-+]?\d+)(?:\s*[,;]\s*|\s+)([-+]?\d+)$/;

interface Point {
  readonly x: bigint;
  readonly y: bigint;
}

/** Sorts the points, which may repeat. */
function treeOf(store: Store, points: Point[]): Tree {
  if (points.length === 0) return emptyTree(store);
  points.sort((a, b) => (a.y < b.y ? -1 : a.y > b.y ? 1 : a.x < b.x ? -1 : a.x > b.x ? 1 : 0));
  let left = points[0].x;
  for (const { x } of points) if (x < left) left = x;
  const builder = new TreeBuilder(store);
  let penX = left;
  let penY = points[0].y;
  for (const { x, y } of points) {
    if (y !== penY) {
      builder.down(narrow(y - penY));
      penX = left;
      penY = y;
    }
    if (x < penX) continue;
    builder.skip(narrow(x - penX));
    builder.draw(1, 1);
    penX = x + 1n;
  }
  return shift(builder.finish(), left, points[0].y);
}

/** Reads Life 1.05, which has blocks of rows, and Life 1.06, which has a cell a line, from `start` on. */
export function readLife(source: Source, start: number): Pattern {
  const notes = new Notes();
  const points: Point[] = [];
  let rule: RuleMention | undefined;
  let left = 0n;
  let y = 0n;
  let stray: { line: string; offset: number } | undefined;

  for (const { text, offset } of linesOf(source.text, start)) {
    const line = text.trim();
    const pointAt = (pair: RegExpExecArray): Point => ({
      x: source.integer(pair[1], "x", offset),
      y: source.integer(pair[2], "y", offset),
    });
    const add = (point: Point): void => {
      if (stray !== undefined) {
        throw source.error(`found ${quote(stray.line)}: expected "x y", or a row of "." and "*"`, stray.offset);
      }
      if (points.push(point) > MAX_LISTED_CELLS) {
        const found = `there are over ${abbreviate(MAX_LISTED_CELLS)} cells, the limit for this format`;
        throw source.error(`${found}: save the pattern as RLE or macrocell (.mc)`, offset);
      }
    };
    const pair = COORDINATES.exec(line);
    if (pair !== null) add(pointAt(pair));
    else if (line === "" || /^#Life/i.test(line)) continue;
    else if (/^[.*oO]+$/.test(line)) {
      for (let x = 0; x < line.length; x++) if (line[x] !== ".") add({ x: left + BigInt(x), y });
      y++;
    } else if (/^#P(?![a-z])/i.test(line)) {
      const corner = COORDINATES.exec(line.slice(2).trim());
      if (corner !== null) ({ x: left, y } = pointAt(corner));
      else if (line.length > 2) throw source.error(`found ${quote(line)}: expected "#P x y"`, offset);
    } else if (/^#N$/i.test(line)) rule = { spec: "B3/S23", offset };
    else if (/^#R(?:\s|\S*\/)/i.test(line)) rule = { spec: line.slice(2).trim(), offset };
    else if (/^#[NO]\s/i.test(line)) notes.addHashLine(line);
    else if (line.startsWith("#")) notes.addComment(commentText(text.trimStart()));
    else stray ??= { line, offset };
  }

  if (stray !== undefined) {
    const reason = `found ${quote(stray.line)}: expected "x y", or a row of "." and "*"`;
    if (points.length === 0) throw source.error(reason, stray.offset);
    source.warn("trailer", `${reason}; skipped it, and the file may be cut short`, stray.offset);
  }
  return { tree: treeOf(source.openStore(rule), points), generation: 0n, ...notes.finish() };
}

/** Writes Life 1.06. */
export function writeLife(pattern: Pattern): string {
  const cells = complete(population(pattern.tree));
  if (cells > MAX_LISTED_CELLS) {
    throw badInput(
      `${abbreviate(cells)} cells are past Life 1.06's limit of ${abbreviate(MAX_LISTED_CELLS)}: ${WAY_OUT}`,
    );
  }
  const output = new Output(WAY_OUT);
  const box = bounds(pattern.tree) ?? { x: 0n, y: 0n };
  let { x, y } = box;
  traceRuns(pattern.tree, x, y, {
    down: (rows) => {
      x = box.x;
      y += BigInt(rows);
    },
    skip: (gap) => {
      x += BigInt(gap);
    },
    draw: (length) => {
      for (; length > 0; length--) output.text(`${x++} ${y}\n`);
    },
  });
  return `#Life 1.06\n${noteLines(pattern, "#D Name: ", "#D ")}${output}`;
}
