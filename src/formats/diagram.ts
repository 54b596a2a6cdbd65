// The rows of a diagram. What a blank in it means can be told only from all of them, so they are gone through twice.
import type { Work } from "../base/job.js";
import { abbreviate } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import { TreeBuilder } from "../pattern/builder.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import type { Tree } from "../pattern/tree.js";
import type { Store } from "../store/store.js";
import { MAX_RUN_LENGTH } from "./limits.js";
import { placeBox } from "./placement.js";
import type { Source } from "./source.js";
import { HEAD_LENGTH, type Line } from "./text.js";

export const LIVE = /[Oo*Xx#@■█]/;
const DEAD = /[.,·□]/;
const DOT = 46;
const ZERO = 48;
const NINE = 57;
const UPPER_O = 79;
const CELLS_AT_ONCE = 1 << 15;

/** What the blanks inside a line are: dead cells, spacing between cells, or the line breaks that a web page has lost. */
type Blanks = "dead" | "spacing" | "breaks";

/** What all the rows of a diagram have in common. */
export class Survey {
  hasDeadMarks = false;
  /** The least indentation. */
  margin = Number.POSITIVE_INFINITY;
  private first: { readonly indent: number; readonly width: number } | undefined;
  private firstShifted: Line | undefined;
  private firstGapped: Line | undefined;
  private isRagged = false;
  /** Of the stretches of marks between blanks: the length of the first, and whether any other differs. */
  private wordLength = 0;
  private hasUnequalWords = false;
  private hasWideGaps = false;

  /** Takes a row that is not empty. */
  *add(row: Line, pauses: PauseCounter): Work<void> {
    const marks = row.text.trim();
    const indent = row.text.length - row.text.trimStart().length;
    this.first ??= { indent, width: marks.length };
    this.margin = Math.min(this.margin, indent);
    this.hasDeadMarks ||= DEAD.test(marks);
    this.isRagged ||= marks.length !== this.first.width;
    if (indent !== this.first.indent) this.firstShifted ??= row;

    const gaps = /\s+/g;
    for (let start = 0; ; start = gaps.lastIndex) {
      const gap = gaps.exec(marks);
      const length = (gap?.index ?? marks.length) - start;
      this.wordLength ||= length;
      this.hasUnequalWords ||= length !== this.wordLength;
      if (gap === null) return;
      this.firstGapped ??= row;
      this.hasWideGaps ||= gap[0].length > 1;
      if (pauses.isDue()) yield;
    }
  }

  blanks(source: Source): Blanks {
    const { firstGapped, firstShifted } = this;
    if (!this.hasDeadMarks) return "dead";
    if (firstGapped === undefined) {
      if (firstShifted !== undefined && this.isRagged) {
        source.warn("indent", 'the rows are unevenly indented: only "." was read as a dead cell', firstShifted.offset);
      }
      return "spacing";
    }
    if (!this.hasUnequalWords) return this.wordLength === 1 && !this.hasWideGaps ? "spacing" : "breaks";
    const found = `found blanks among the dots of ${quote(firstGapped.text.trim())}`;
    throw source.error(`${found}, which may be dead cells or line breaks: expected one row a line`, firstGapped.offset);
  }
}

/** Word processors turn three dots into an ellipsis. No line that they have wrapped is longer than a head. */
export function withDots(row: string): string {
  return row.length <= HEAD_LENGTH ? row.replaceAll("…", "...") : row;
}

/** Draws the rows of a diagram, one after another. */
export class DiagramReader {
  private readonly builder: TreeBuilder;
  private readonly pauses = new PauseCounter();
  private x = 0;
  private y = 0;
  private width = 0;
  private height = 0;
  /** The first row that is not empty, and whether the rows from there on are empty and not empty by turns. */
  private top = -1;
  private isDoubleSpaced = true;
  private firstEmpty: number | undefined;

  constructor(
    private readonly source: Source,
    store: Store,
    private readonly blanks: Blanks,
    private readonly margin: number,
  ) {
    this.builder = new TreeBuilder(store, source.accounts.passing);
  }

  *add({ text, offset }: Line): Work<void> {
    const row = this.blanks === "dead" ? text.slice(this.margin).trimEnd().replace(/^\t+/, "") : text.trim();
    if (row === "") {
      if (this.top >= 0) this.firstEmpty ??= offset;
      if (this.blanks !== "breaks") this.endRow();
    } else {
      if (this.top < 0) this.top = this.y;
      else if (this.y !== this.height + 1) this.isDoubleSpaced = false;
      for (let at = 0; at < row.length; ) {
        const start = at;
        at = this.draw(row, at, offset);
        if (this.builder.isBehind) yield* this.builder.catchUp();
        if (this.pauses.isDueAfterText(4 * (at - start))) yield;
      }
      this.endRow();
      this.height = this.y;
    }
    if (this.pauses.isDue()) yield;
  }

  *finish(): Work<Tree> {
    if (this.isDoubleSpaced && this.top >= 0 && this.height - this.top >= 5 && this.firstEmpty !== undefined) {
      this.source.warn("spacing", "every second line is empty, and was read as a row of dead cells", this.firstEmpty);
    }
    return placeBox(yield* this.builder.finish(), BigInt(this.width), BigInt(this.height));
  }

  private endRow(): void {
    this.builder.down(1);
    this.width = Math.max(this.width, this.x);
    this.x = 0;
    this.y++;
  }

  /** Draws some of a row from `start` on, and returns where it got to. */
  private draw(row: string, start: number, offset: number): number {
    const { builder } = this;
    const limit = Math.min(row.length, start + CELLS_AT_ONCE);
    let at = start;
    for (; at < limit; at++) {
      let code = row.charCodeAt(at);
      let count = 1;
      if (code > ZERO && code <= NINE) {
        const digits = /\d+(?=.)/sy;
        digits.lastIndex = at;
        const number = digits.exec(row)?.[0] ?? "";
        count = Number(number || 1);
        if (count > MAX_RUN_LENGTH) {
          const run = quote(row.slice(at, at + number.length + 1));
          throw this.source.error(`the run ${run} is past the limit of ${abbreviate(MAX_RUN_LENGTH)}`, offset);
        }
        at += number.length;
        code = row.charCodeAt(at);
      } else if (code === DOT || code === UPPER_O) {
        for (; at + 1 < limit && row.charCodeAt(at + 1) === code; at++) count++;
      }

      if (code === DOT) builder.skip(count);
      else if (code === UPPER_O || LIVE.test(row[at])) builder.draw(count, 1);
      else if (DEAD.test(row[at])) builder.skip(count);
      else if (row[at].trim() !== "") {
        const expected = 'expected "." for dead, "O" or "*" for alive';
        throw this.source.error(`found ${quote(row[at])} in a row of cells: ${expected}`, offset);
      } else if (this.blanks === "dead") builder.skip(count);
      else {
        if (this.blanks === "breaks" && this.x > 0) this.endRow();
        continue;
      }
      this.x += count;
    }
    return at;
  }
}
