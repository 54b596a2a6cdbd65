import { badInput } from "../base/errors.js";
import { abbreviate } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import { bounds } from "../pattern/bounds.js";
import { TreeBuilder } from "../pattern/builder.js";
import { traceRuns } from "../pattern/runs.js";
import { MAX_PLAINTEXT_AREA, MAX_RUN_LENGTH } from "./limits.js";
import { commentText, Notes, noteLines } from "./notes.js";
import { Output } from "./output.js";
import type { Pattern } from "./pattern.js";
import { placeBox } from "./placement.js";
import type { RuleMention, Source } from "./source.js";
import { type Line, linesOf } from "./text.js";

const WAY_OUT = "write an RLE or a macrocell (.mc) file instead";
const LIVE = /[Oo*Xx#@■█]/;
const DEAD = /[.,·□]/;

/** Sorts the lines of a text into rows of cells and everything else. */
class Page {
  readonly notes = new Notes();
  /** The stretches of rows between prose. Empty lines inside them are rows too. */
  readonly diagrams: Line[][] = [];
  /** Whether the text opens with `!`, as a `.cells` file does. Only then may rows have run counts. */
  readonly isCellsFile: boolean;
  rule: RuleMention | undefined;
  firstProse: Line | undefined;

  constructor(text: string) {
    this.isCellsFile = text.trimStart().startsWith("!");
    const drawsWithHashes = /^[ \t]*(?:\.+#|#+\.)[.#]*[ \t]*$/m.test(text);
    let rows: Line[] | undefined;
    for (const line of linesOf(text)) {
      const trimmed = line.text.trim();
      const isHashComment = trimmed.startsWith("#") && !(drawsWithHashes && /^[.#]+$/.test(trimmed));
      if (trimmed.startsWith("!")) {
        this.addComment(line.text.trimStart().replace(/^! ?/, ""), line.offset);
        if (this.diagrams.length === 0) rows = this.beginDiagram();
      } else if (isHashComment) this.addComment(commentText(trimmed), line.offset);
      else if (trimmed === "") rows?.push(line);
      else if (this.looksLikeRow(trimmed)) {
        rows ??= this.beginDiagram();
        rows.push({ text: line.text.replaceAll("…", "..."), offset: line.offset });
      } else {
        rows = undefined;
        this.addProse(trimmed, line);
      }
    }
  }

  private beginDiagram(): Line[] {
    const rows: Line[] = [];
    this.diagrams.push(rows);
    return rows;
  }

  /** A damaged row counts, so that it is refused and not skipped as prose. */
  private looksLikeRow(line: string): boolean {
    const marks = line.replace(/\s/g, "");
    const strays = marks.replace(this.isCellsFile ? /[.,·□…Oo*Xx#@■█\d]/g : /[.,·□…Oo*Xx#@■█]/g, "").length;
    const hasWord = /[a-np-wyz]{2}/i.test(marks) || /^[A-NP-WYZ][a-z]|^O[a-np-wyz]/.test(marks);
    return strays === 0 || (2 * strays < marks.length && /[.O*]/.test(marks) && !hasWord);
  }

  private addComment(text: string, offset: number): void {
    const rule = /^rule\s*[:=]\s*([BS]?\d*\/\S+)\s*$/i.exec(text);
    if (rule !== null) this.rule ??= { spec: rule[1], offset };
    this.notes.addComment(text);
  }

  /** An entry of the Life Lexicon opens with `:name:` or `:name (`. */
  private addProse(text: string, line: Line): void {
    const entry = this.firstProse === undefined ? /^:([^:(]+)[:(]/.exec(text) : null;
    if (entry !== null) this.notes.addComment(`Name: ${entry[1]}`);
    this.notes.addComment(text);
    this.firstProse ??= line;
  }
}

function hasLiveCell(rows: readonly Line[]): boolean {
  return rows.some(({ text }) => LIVE.test(text));
}

/** Whether a text with no other signature holds a diagram. */
export function hasDiagram(text: string): boolean {
  const page = new Page(text);
  return page.isCellsFile || page.diagrams.some(hasLiveCell);
}

/** Decides what the blanks in a diagram mean, and returns rows in which every blank is a dead cell. */
function settleBlanks(source: Source, rows: readonly Line[]): Line[] {
  const drawn = rows.filter(({ text }) => text.trim() !== "");
  const edit = (change: (text: string) => string): Line[] =>
    rows.map(({ text, offset }) => ({ text: change(text), offset }));
  const indentOf = ({ text }: Line): number => text.length - text.trimStart().length;

  if (!drawn.some(({ text }) => DEAD.test(text))) {
    const margin = drawn.reduce((least, row) => Math.min(least, indentOf(row)), Infinity);
    return edit((text) => text.slice(margin).trimEnd().replace(/^\t+/, ""));
  }
  const gapped = drawn.find(({ text }) => /\s/.test(text.trim()));
  if (gapped === undefined) {
    const width = drawn[0].text.trim().length;
    const shifted = drawn.find((row) => indentOf(row) !== indentOf(drawn[0]));
    if (shifted !== undefined && drawn.some(({ text }) => text.trim().length !== width)) {
      source.warn("indent", 'the rows are unevenly indented: only "." was read as a dead cell', shifted.offset);
    }
    return edit((text) => text.trim());
  }
  if (drawn.every(({ text }) => !/\S\S|\s\s/.test(text.trim()))) return edit((text) => text.replace(/\s/g, ""));
  // A diagram that lost its line breaks, as when it is copied from a web page.
  const parts = drawn.flatMap(({ text, offset }) =>
    text
      .trim()
      .split(/\s+/)
      .map((part) => ({ text: part, offset })),
  );
  if (parts.every(({ text }) => text.length === parts[0].text.length)) return parts;
  const found = `found blanks among the dots of ${quote(gapped.text.trim())}`;
  throw source.error(`${found}, which may be dead cells or line breaks: expected one row a line`, gapped.offset);
}

/** Draws one row, and returns its width. */
function drawRow(source: Source, builder: TreeBuilder, { text, offset }: Line): number {
  let width = 0;
  for (let at = 0; at < text.length; at++) {
    const start = at;
    if (text[at] !== "0") while (text[at] >= "0" && text[at] <= "9" && at < text.length - 1) at++;
    const count = at === start ? 1 : Number(text.slice(start, at));
    const mark = text[at];
    if (count > MAX_RUN_LENGTH) {
      throw source.error(
        `the run ${quote(text.slice(start, at + 1))} is past the limit of ${abbreviate(MAX_RUN_LENGTH)}`,
        offset,
      );
    }
    if (mark === "." || DEAD.test(mark) || mark.trim() === "") builder.skip(count);
    else if (LIVE.test(mark)) builder.draw(count, 1);
    else
      throw source.error(`found ${quote(mark)} in a row of cells: expected "." for dead, "O" or "*" for alive`, offset);
    width += count;
  }
  return width;
}

/** Reads a `.cells` file, or a diagram with any prose around it. */
export function readPlaintext(source: Source): Pattern {
  const page = new Page(source.text);
  const [diagram = [], another] = page.diagrams.filter(hasLiveCell);
  if (another !== undefined) source.warn("more", "only the diagram before this one was read", another[0].offset);
  if (page.isCellsFile && page.firstProse !== undefined) {
    const { text, offset } = page.firstProse;
    if (diagram.length === 0) throw source.error(`found ${quote(text)}: expected a row of "." and "O"`, offset);
    source.warn("prose", `read ${quote(text)} as a comment: expected a row of "." and "O"`, offset);
  }

  const rows = settleBlanks(source, diagram);
  while (rows.at(-1)?.text === "") rows.pop();
  const first = rows.findIndex(({ text }) => text !== "");
  if (rows.length - first >= 5 && rows.every(({ text }, y) => y < first || (text === "") === ((y - first) % 2 === 1))) {
    source.warn("spacing", "every second line is empty, and was read as a row of dead cells", rows[first + 1].offset);
  }
  const builder = new TreeBuilder(source.openStore(page.rule));
  let width = 0;
  for (const row of rows) {
    width = Math.max(width, drawRow(source, builder, row));
    builder.down(1);
  }
  const tree = placeBox(builder.finish(), BigInt(width), BigInt(rows.length));
  return { tree, generation: 0n, ...page.notes.finish() };
}

export function writePlaintext(pattern: Pattern): string {
  // The opening "!" is what marks the format.
  const notes = noteLines(pattern, "!Name: ", "! ") || "!\n";
  const box = bounds(pattern.tree);
  if (box === null) return notes;
  if (box.width * box.height > MAX_PLAINTEXT_AREA) {
    const size = `${abbreviate(box.width)} x ${abbreviate(box.height)} cells`;
    throw badInput(`a box of ${size} is past plaintext's limit of ${abbreviate(MAX_PLAINTEXT_AREA)}: ${WAY_OUT}`);
  }
  const output = new Output(WAY_OUT);
  let column = 0;
  const put = (mark: string, count: number): void => {
    output.text(mark.repeat(count));
    column += count;
  };
  const endRows = (rows: number): void => {
    for (; rows > 0; rows--, column = 0) output.text(`${".".repeat(Number(box.width) - column)}\n`);
  };
  traceRuns(pattern.tree, box.x, box.y, {
    down: (rows) => endRows(Number(rows)),
    skip: (cells) => put(".", Number(cells)),
    draw: (length) => put("O", length),
  });
  endRows(1);
  return notes + output.toString();
}
