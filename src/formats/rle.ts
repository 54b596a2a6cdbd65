import { badInput } from "../base/errors.js";
import { complete } from "../base/job.js";
import { abbreviate } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import { bounds } from "../pattern/bounds.js";
import { population } from "../pattern/population.js";
import { countRuns, traceRuns } from "../pattern/runs.js";
import { shift, type Tree } from "../pattern/tree.js";
import { MAX_RLE_RUNS, MAX_RUN_LENGTH } from "./limits.js";
import { Notes, noteLines } from "./notes.js";
import { Output } from "./output.js";
import type { Pattern } from "./pattern.js";
import { placeBox } from "./placement.js";
import { type Runs, readRuns, stateLetters } from "./rle-cells.js";
import type { RuleMention, Source } from "./source.js";
import { lineEnd, linesOf } from "./text.js";

const LINE_WIDTH = 70;
const WAY_OUT = "write a macrocell (.mc) file instead";

/** All that comes before the cells. A size of 0 is unknown. */
interface Preamble {
  width: bigint;
  height: bigint;
  generation: bigint;
  position?: readonly [x: bigint, y: bigint];
  rule?: RuleMention;
}

function readExtendedLine(source: Source, line: string, offset: number, preamble: Preamble): void {
  const fields = line
    .slice("#CXRLE".length)
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ ?([=,]) ?/g, "$1");
  for (const field of fields.split(/ |,(?=[a-z])/i)) {
    const value = field.slice(4);
    if (/^Gen=/i.test(field)) preamble.generation = source.generation(value, offset);
    else if (/^Pos=/i.test(field)) {
      const parts = value.split(",");
      if (parts.length !== 2) throw source.error(`found ${quote(field)}: expected Pos=x,y`, offset);
      preamble.position = [source.integer(parts[0], "x", offset), source.integer(parts[1], "y", offset)];
    } else if (field !== "") source.warn("field", `skipped ${quote(field)}: expected Pos=x,y or Gen=n`, offset);
  }
}

/** Reads the `#` lines before `end`. Any other text there is a title or a forum post. */
function readHashLines(source: Source, end: number, preamble: Preamble, notes: Notes): void {
  let leading = true;
  for (const { text, offset } of linesOf(source.text, 0, end)) {
    const line = text.trimStart();
    if (!line.startsWith("#")) continue;
    if (leading && /^#CXRLE\b/i.test(line)) {
      readExtendedLine(source, line, offset, preamble);
      continue;
    }
    leading = false;
    const rule = /^#r[ \t]+(\S+)\s*$/i.exec(line);
    if (rule !== null && (line[1] === "r" || rule[1].includes("/"))) preamble.rule = { spec: rule[1], offset };
    else notes.addHashLine(line);
  }
}

/** Reads the `x = ..., y = ..., rule = ...` at `start`, and returns the offset at which the cells begin. */
function readHeader(source: Source, start: number, preamble: Preamble): number {
  const { text } = source;
  let stop = lineEnd(text, start);
  // A narrow window wraps the header.
  while (/^\s*(?:y|rule)\s*=/i.test(text.slice(stop, stop + 40))) stop = lineEnd(text, stop + 1);
  const line = text.slice(start, stop);
  // A size is a number. Any other value runs on to the next field, since a rule may hold commas and blanks.
  const field = /[\s,;]*(?:([xy])\s*=\s*([-+]?\d+)|([a-z]+)\s*[=:](.*?)(?=[,;]\s*[a-z]+\s*=|\s#|$))/isy;
  let end = 0;
  for (let match = field.exec(line); match !== null; match = field.exec(line)) {
    end = field.lastIndex;
    const key = (match[1] ?? match[3]).toLowerCase();
    let value = (match[2] ?? match[4]).trim();
    if (key === "x") preamble.width = source.integer(value, "the width", start);
    else if (key === "y") preamble.height = source.integer(value, "the height", start);
    else if (key === "rule" || key === "rules") {
      // A paste that lost its line breaks has the cells on the header's line.
      const gap = /[$!]/.test(value) ? value.search(/\s/) : -1;
      if (gap >= 0) {
        end = line.lastIndexOf(value, end) + gap;
        value = value.slice(0, gap);
      }
      const spec = value.replace(/[,;]$/, "").replace(/^"(.*)"$/, "$1");
      if (spec === "") throw source.error('found nothing after "rule =": expected a rule, such as B3/S23', start);
      preamble.rule = { spec, offset: start };
      if (gap >= 0) break;
    } else source.warn("field", `skipped ${quote(`${key} = ${value}`)} in the header: expected x, y or rule`, start);
  }
  const rest = line.slice(end).replace(/^[\s,;]+/, "");
  if (/^[^#$!]*(?:[=/]|rule)/i.test(rest)) {
    throw source.error(`found ${quote(rest)} in the header: expected "x = width, y = height, rule = name"`, start);
  }
  return start + line.length - rest.length;
}

/**
 * Whether cells that lack their closing `!` are whole all the same: they fill the header's box, and the last of
 * their wrapped lines ends early, as a line in the middle would not.
 */
function endsNaturally(text: string, runs: Runs, { width, height }: Preamble): boolean {
  if (runs.width !== Number(width) || runs.height !== Number(height) || !text.endsWith("\n")) return false;
  const [previous, last] = text.slice(-1000).trimEnd().split("\n").slice(-2);
  return last !== undefined && /^\S{60,}$/.test(previous) && last.length < previous.length - 10;
}

/** Reads an RLE whose header, or whose first cell if it has no header, is at `start`. */
export function readRle(source: Source, start: number): Pattern {
  const { text } = source;
  const notes = new Notes();
  const preamble: Preamble = { width: 0n, height: 0n, generation: 0n };
  readHashLines(source, start, preamble, notes);
  const hasHeader = /^[xy]\s*=/i.test(text.slice(start, lineEnd(text, start)));
  const cellsStart = hasHeader ? readHeader(source, start, preamble) : start;
  const runs = readRuns(source, cellsStart, source.openStore(preamble.rule), {
    onComment: (line) => notes.addHashLine(line),
  });

  const { width, height, position, generation } = preamble;
  if (runs.close !== undefined) {
    for (const line of linesOf(text, lineEnd(text, runs.close))) {
      if (/^\s*#C/i.test(line.text)) notes.addHashLine(line.text.trimStart());
      else if (line.text.trim() !== "") break;
    }
  } else if (!endsNaturally(text, runs, preamble)) {
    source.warn("cut", 'the cells end without a "!": the file may be cut short', text.trimEnd().length);
  }
  const outgrows = (found: number, stated: bigint): boolean => Number.isSafeInteger(found) && found > stated;
  if (width > 0n && height > 0n && (outgrows(runs.width, width) || outgrows(runs.height, height))) {
    const sizes = `the header says ${width} x ${height}, but the cells reach ${runs.width} x ${runs.height}`;
    source.warn("size", `${sizes}: all of them were read`, start);
  }

  const tree = position === undefined ? placeBox(runs.tree, width, height) : shift(runs.tree, ...position);
  return { tree, generation, ...notes.finish() };
}

function writeCells(tree: Tree, left: bigint, top: bigint): string {
  const cells = complete(population(tree));
  const runs = cells > MAX_RLE_RUNS ? countRuns(tree) : Number(cells);
  if (runs > MAX_RLE_RUNS) {
    throw badInput(`the pattern has over ${abbreviate(MAX_RLE_RUNS)} runs of cells, the limit for RLE: ${WAY_OUT}`);
  }
  const tooLong = (): Error =>
    badInput(`a run is over ${abbreviate(MAX_RUN_LENGTH)} cells long, the limit for RLE: ${WAY_OUT}`);
  if (cells > runs * MAX_RUN_LENGTH) throw tooLong();
  const { states } = tree.store.rule;
  const symbols = states === 2 ? ["b", "o"] : Array.from({ length: states }, (_, state) => stateLetters(state));
  const output = new Output(WAY_OUT);
  let column = 0;
  // A line never ends inside a token, which Golly would reject.
  const token = (count: number | bigint, symbol: string): void => {
    const digits = count === 1 ? "" : String(count);
    const length = digits.length + symbol.length;
    if (column > 0 && column + length > LINE_WIDTH) {
      output.text("\n");
      column = 0;
    }
    if (count !== 1) output.text(digits);
    output.text(symbol);
    column += length;
  };

  traceRuns(tree, left, top, {
    down: (rows) => token(rows, "$"),
    skip: (cells) => token(cells, symbols[0]),
    draw: (length, state) => {
      if (length > MAX_RUN_LENGTH) throw tooLong();
      token(length, symbols[state]);
    },
  });
  token(1, "!");
  return output.toString();
}

export function writeRle(pattern: Pattern): string {
  const { tree, generation } = pattern;
  const { rule } = tree.store;
  const { x, y, width, height } = bounds(tree) ?? { x: 0n, y: 0n, width: 0n, height: 0n };
  // Without a position, a reader centres the cells on a bounded grid.
  const needsPosition = x !== 0n || y !== 0n || generation !== 0n || rule.grid !== undefined;
  const extended = needsPosition ? `#CXRLE Pos=${x},${y}${generation === 0n ? "" : ` Gen=${generation}`}\n` : "";
  const header = `x = ${width}, y = ${height}, rule = ${rule.name}\n`;
  return `${extended}${noteLines(pattern, "#N ", "#C ")}${header}${writeCells(tree, x, y)}\n`;
}
