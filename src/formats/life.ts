import type { Work } from "../base/job.js";
import { abbreviate } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import { narrow } from "../pattern/runs.js";
import { CellList, type Coordinate, sum } from "./cell-list.js";
import { MAX_LISTED_CELLS } from "./limits.js";
import { commentText, Notes, unescaped } from "./notes.js";
import type { Pattern } from "./pattern.js";
import type { RuleMention } from "./rule-mention.js";
import { opensPattern } from "./signature.js";
import type { Source } from "./source.js";
import { type Line, linesOf } from "./text.js";

/** Two whole numbers, as on a line of Life 1.06. */
export const COORDINATES = /^([-+]?\d+)(?:\s*[,;]\s*|\s+)([-+]?\d+)$/;
/** A number of up to this many characters is exact as a double. */
const EXACT_DIGITS = 15;

function notCells({ text }: Line): string {
  return `found ${quote(text)}: expected "x y", or a row of "." and "*"`;
}

class LifeReader {
  readonly notes: Notes;
  readonly cells: CellList;
  rule: RuleMention | undefined;
  /** The first line that is neither cells nor a `#` line. It is an error if cells follow. */
  stray: Line | undefined;
  /** Where the next row of a block starts. */
  private left: Coordinate = 0;
  private y: Coordinate = 0;
  private readonly pauses = new PauseCounter();

  constructor(private readonly source: Source) {
    this.notes = new Notes(source.accounts.lasting);
    this.cells = new CellList(source.accounts.passing);
  }

  *read(start: number): Work<void> {
    for (const { text, offset } of linesOf(this.source.text, start)) {
      const line = text.trim();
      const pair = COORDINATES.exec(line);
      if (pair !== null) this.add(this.coordinate(pair[1], "x", offset), this.coordinate(pair[2], "y", offset), offset);
      else if (line !== "" && !/[^.*oO]/.test(line)) yield* this.readRow(line, offset);
      else if (this.cells.length > 0 && opensPattern(line)) return this.source.warnOfMore(offset);
      else if (line.startsWith("#")) this.readHashLine(text.trimStart(), offset);
      else if (line !== "") this.stray ??= { text: line, offset };
      if (this.pauses.isDueAfterText(text.length)) yield;
    }
  }

  private *readRow(row: string, offset: number): Work<void> {
    for (let x = 0; x < row.length; x++) {
      if (row[x] !== ".") this.add(sum(this.left, x), this.y, offset);
      if (this.pauses.isDue()) yield;
    }
    this.y = sum(this.y, 1);
  }

  private readHashLine(text: string, offset: number): void {
    const line = text.trimEnd();
    if (/^#Life/i.test(line)) return;
    if (/^#P(?![a-z])/i.test(line)) {
      const corner = COORDINATES.exec(line.slice(2).trim());
      if (corner !== null) {
        this.left = this.coordinate(corner[1], "x", offset);
        this.y = this.coordinate(corner[2], "y", offset);
      } else if (line.length > 2) throw this.source.error(`found ${quote(line)}: expected "#P x y"`, offset);
    } else if (/^#N$/i.test(line)) this.rule = { spec: "B3/S23", offset };
    else if (/^#R(?:\s|\S*\/)/i.test(line)) this.rule = { spec: line.slice(2).trim(), offset };
    else if (/^#[NO]\s/i.test(line)) this.notes.addHashLine(line);
    else {
      const comment = unescaped(text.slice("#D".length));
      if (comment === undefined) this.notes.addNameOrComment(commentText(text));
      else this.notes.addComment(comment);
    }
  }

  private coordinate(text: string, meaning: string, offset: number): Coordinate {
    return text.length <= EXACT_DIGITS ? Number(text) : narrow(this.source.integer(text, meaning, offset));
  }

  private add(x: Coordinate, y: Coordinate, offset: number): void {
    const { source, stray, cells } = this;
    if (stray !== undefined) throw source.error(notCells(stray), stray.offset);
    if (cells.length === MAX_LISTED_CELLS) {
      const found = `there are over ${abbreviate(MAX_LISTED_CELLS)} cells, the limit for this format`;
      throw source.error(`${found}: save the pattern as RLE or macrocell (.mc)`, offset);
    }
    cells.add(x, y);
  }
}

/** Reads Life 1.05, which has blocks of rows, and Life 1.06, which has a cell a line, from `start` on. */
export function* readLife(source: Source, start: number): Work<Pattern> {
  const reader = new LifeReader(source);
  yield* reader.read(start);
  const { cells, notes, rule, stray } = reader;
  if (stray !== undefined) {
    if (cells.length === 0) throw source.error(notCells(stray), stray.offset);
    source.warn("trailer", `${notCells(stray)}; skipped it, and the file may be cut short`, stray.offset);
    source.skipProse(stray.text, stray.offset);
  }
  const tree = yield* cells.toTree(source.openStore(rule));
  // Any pairs of numbers, such as telephone numbers, read as coordinates.
  if (!cells.hasNeighbours) source.doubt ??= { reason: "none of its cells is next to another" };
  return { tree, generation: 0n, ...notes.finish() };
}
