import type { Work } from "../base/job.js";
import { quote } from "../base/wording.js";
import { shift } from "../pattern/tree.js";
import { Notes } from "./notes.js";
import type { Pattern } from "./pattern.js";
import { placeBox } from "./placement.js";
import { type Runs, readRuns } from "./rle-cells.js";
import { isRuleSpec, leadingRule, type RuleMention } from "./rule-mention.js";
import { findOtherPattern } from "./signature.js";
import type { Source } from "./source.js";
import { HEAD_LENGTH, headAt, lineEnd, scanLines } from "./text.js";

const HEADER_START = /^[xy]\s*=/i;

/** All that comes before the cells. A size of 0 is unknown. */
interface Preamble {
  width: bigint;
  height: bigint;
  generation: bigint;
  position?: readonly [x: bigint, y: bigint];
  rule?: RuleMention & { readonly isFromHeader?: boolean };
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

/** The rule of a line such as `#r 23/36`. With a capital R the line more often gives a position. */
function ruleOfHashLine(line: string): string | undefined {
  const spec = /^#r[ \t]+(\S.*)/is.exec(line)?.[1].trimEnd();
  if (spec === undefined) return undefined;
  const isOneWord = !/\s/.test(spec);
  return (isOneWord && (line[1] === "r" || spec.includes("/"))) || isRuleSpec(leadingRule(spec)) ? spec : undefined;
}

/** Reads the `#` lines before `end`. Any other text there is a title or a forum post. */
function* readHashLines(source: Source, end: number, preamble: Preamble, notes: Notes): Work<void> {
  let isLeading = true;
  yield* scanLines(source.text, 0, end, (text, offset) => {
    const line = text.trimStart();
    if (!line.startsWith("#")) {
      if (line !== "" && offset + text.length <= end) source.skipProse(line, offset);
    } else if (isLeading && /^#CXRLE\b/i.test(line)) {
      readExtendedLine(source, line.slice(0, HEAD_LENGTH), offset, preamble);
      source.isFormatCertain = true;
    } else {
      isLeading = false;
      const spec = ruleOfHashLine(line.slice(0, HEAD_LENGTH));
      if (spec === undefined) notes.addHashLine(line);
      else {
        preamble.rule = { spec, offset };
        source.isFormatCertain = true;
      }
    }
  });
}

/** Whether the text after a header is cells, as in a paste that lost its line breaks, and not a remark or a number. */
function isCells(text: string): boolean {
  const [runs] = text.split("!", 1);
  return (
    /\$\S*[$!]/.test(text.slice(0, 200)) || (/^(?:[\s\dboxy$]*|[\s\d.$A-Xp-y]*)$/.test(runs) && /[^\s\d]|^$/.test(runs))
  );
}

/** Takes the value of `rule =`, and returns how much of it is not cells. */
function readRuleField(source: Source, value: string, offset: number, preamble: Preamble): number {
  const leading = leadingRule(value);
  const rest = value.slice(leading.length).trimStart();
  const rule = /[$!]/.test(rest) && isCells(rest) ? leading : value;
  const spec = rule.replace(/[,;]$/, "").replace(/^"(.*)"$/, "$1");
  if (spec === "") throw source.error('found nothing after "rule =": expected a rule, such as B3/S23', offset);
  if (preamble.rule?.isFromHeader && preamble.rule.spec !== spec) {
    source.warn(
      "header",
      `found a second header, whose rule ${spec} was used in place of ${preamble.rule.spec}`,
      offset,
    );
  }
  preamble.rule = { spec, offset, isFromHeader: true };
  return rule.length;
}

/** Reads the `x = ..., y = ..., rule = ...` at `start`, and returns the offset at which the cells may begin. */
function readHeader(source: Source, start: number, preamble: Preamble): number {
  const text = source.text.slice(start, start + HEAD_LENGTH);
  let stop = lineEnd(text, 0);
  // A narrow window wraps the header.
  while (/^\s*(?:y|rule)\s*=/i.test(text.slice(stop, stop + 40))) stop = lineEnd(text, stop + 1);
  const line = text.slice(0, stop);
  // A size is a number. Any other value runs on to the next field, since a rule may hold commas and blanks.
  const field = /[\s,;]*(?:([xy])\s*=\s*([-+]?\d+)|([a-z]+)\s*[=:](.*?)(?=[,;]\s*[a-z]+\s*=|\s#|$))/isy;
  let end = 0;
  for (let match = field.exec(line); match !== null; match = field.exec(line)) {
    end = field.lastIndex;
    const key = (match[1] ?? match[3]).toLowerCase();
    const value = (match[2] ?? match[4]).trim();
    if (key === "x") preamble.width = source.integer(value, "the width", start);
    else if (key === "y") preamble.height = source.integer(value, "the height", start);
    else if (key === "rule" || key === "rules") {
      const length = readRuleField(source, value, start, preamble);
      if (length < value.length) return start + line.lastIndexOf(value, end) + length;
    } else source.warn("field", `skipped ${quote(`${key} = ${value}`)} in the header: expected x, y or rule`, start);
  }
  const rest = line.slice(end).replace(/^[\s,;]+/, "");
  if (/^[^#$!]*(?:[=/]|rule)/i.test(rest)) {
    throw source.error(`found ${quote(rest)} in the header: expected "x = width, y = height, rule = name"`, start);
  }
  if (rest.startsWith("#") || isCells(rest)) return start + line.length - rest.length;
  source.warn("field", `skipped ${quote(rest)} in the header: expected x, y or rule`, start);
  return lineEnd(source.text, start + line.length);
}

/**
 * Reads the header at `start`, if there is one, and any that follow it before the first cell, as when a pattern is pasted
 * below an editor's empty one. The last counts, as in Golly. Returns the offset at which the cells begin.
 */
function* readHeaders(source: Source, start: number, preamble: Preamble, notes: Notes): Work<number> {
  const { text } = source;
  for (let at = start; ; yield) {
    if (!HEADER_START.test(headAt(text, at))) return at;
    const end = readHeader(source, at, preamble);
    const next = yield* scanLines(text, end, text.length, (line, offset) => {
      const trimmed = line.trimStart();
      if (trimmed.startsWith("#")) notes.addHashLine(trimmed);
      return trimmed === "" || trimmed.startsWith("#") ? undefined : offset + line.length - trimmed.length;
    });
    at = next ?? text.length;
  }
}

/** Reads the comments directly below the closing `!`, and looks for a second pattern in the text after it. */
function* readTrailer(source: Source, close: number, notes: Notes): Work<void> {
  const { text } = source;
  const other = yield* findOtherPattern(text, close + 1);
  if (other !== undefined) source.warnOfMore(other);
  yield* scanLines(text, close + 1, text.length, (line, offset) => {
    const trimmed = line.trimStart();
    if (/^#C/i.test(trimmed) && offset > close + 1) notes.addHashLine(trimmed);
    else if (trimmed !== "") {
      if (!trimmed.startsWith("#") && other === undefined) source.skipProse(trimmed, offset);
      return offset > close + 1 ? true : undefined;
    }
    return undefined;
  });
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
export function* readRle(source: Source, start: number): Work<Pattern> {
  const { text } = source;
  const notes = new Notes(source.accounts.lasting);
  const preamble: Preamble = { width: 0n, height: 0n, generation: 0n };
  yield* readHashLines(source, start, preamble, notes);
  const cellsStart = yield* readHeaders(source, start, preamble, notes);
  const runs = yield* readRuns(source, cellsStart, source.openStore(preamble.rule), {
    onComment: (line) => notes.addHashLine(line),
  });

  const { width, height, position, generation } = preamble;
  if (text[runs.end] === "!") yield* readTrailer(source, runs.end, notes);
  else if (runs.end < text.length) source.warnOfMore(runs.end);
  else if (!endsNaturally(text, runs, preamble)) {
    source.warn("cut", 'the cells end without a "!": the file may be cut short', text.trimEnd().length);
  }
  const outgrows = (found: number, stated: bigint): boolean => Number.isSafeInteger(found) && found > stated;
  if (width > 0n && height > 0n && (outgrows(runs.width, width) || outgrows(runs.height, height))) {
    const sizes = `the header says ${width} x ${height}, but the cells take up ${runs.width} x ${runs.height}`;
    source.warn("size", `${sizes}: all of them were read`, start);
  }

  const tree = position === undefined ? placeBox(runs.tree, width, height) : shift(runs.tree, ...position);
  return { tree, generation, ...notes.finish() };
}
