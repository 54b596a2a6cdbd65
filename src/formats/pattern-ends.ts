// Where a pattern ends in a text that may go on with others. Each function is given the offset of its first line.
import type { Work } from "../base/job.js";
import { LIVE } from "./diagram.js";
import { entryName } from "./lexicon.js";
import { isComment, looksLikeRow } from "./rows.js";
import { opensPattern } from "./signature.js";
import { HEAD_LENGTH, lineEnd, scanLines } from "./text.js";

function isHeader(line: string): boolean {
  return /^\s*x\s*=/i.test(line);
}

/** The `#C` lines directly below an RLE are its own, unless they lead straight into the next header. */
function* trailerEnd(text: string, close: number): Work<number> {
  const restOfLine = text.slice(close + 1, lineEnd(text, close));
  if (restOfLine.trim() !== "") return close + 1;
  let end = close + 1 + restOfLine.length;
  const leadsToHeader = yield* scanLines(text, end + 1, text.length, (line, offset) => {
    if (!/^\s*#C(?!XRLE)/i.test(line)) return isHeader(line);
    end = offset + line.length;
    return undefined;
  });
  return leadsToHeader ? close + 1 : end;
}

/** After its `!`, which may be in the middle of a line where files have been joined, or else before the next pattern. */
export function* rleEnd(text: string, start: number): Work<number> {
  let end = start;
  let hasCells = false;
  const found = yield* scanLines(text, start, text.length, (line, offset) => {
    // A header with no cells below it gives way to the next, as in a file of one pattern.
    const isNext = isHeader(line) ? hasCells : offset > start && opensPattern(line);
    if (isNext) return "unclosed";
    const [cells] = line.split("#", 1);
    const close = cells.indexOf("!");
    if (cells.trim() === "") return undefined;
    hasCells ||= !/^\s*(?:[xy]|rule)\s*=/i.test(line) || line.includes("$");
    end = offset + (close < 0 ? line.length : close);
    return close < 0 ? undefined : "closed";
  });
  return found === "closed" ? yield* trailerEnd(text, end) : end;
}

/** Macrocell, Life 1.05, Life 1.06 and MCell have no end mark, and last until the next pattern's comments. */
export function* unmarkedEnd(text: string, start: number): Work<number> {
  let end = lineEnd(text, start);
  const isFollowed = yield* scanLines(text, end + 1, text.length, (line, offset) => {
    if (line.startsWith("!") || isHeader(line) || opensPattern(line)) return true;
    if (!/^\s*(?:$|#[CO]|#N |#r )/.test(line)) end = offset + line.length;
    return undefined;
  });
  return isFollowed ? end : text.length;
}

/** In an entry of the Lexicon, a pattern is a block of lines that are indented alike. */
export function* blockEnd(text: string, start: number): Work<number> {
  const indentOf = (line: string): number => line.search(/\S/);
  let end = lineEnd(text, start);
  const indent = indentOf(text.slice(start, end));
  yield* scanLines(text, end + 1, text.length, (line, offset) => {
    if (indentOf(line) !== indent || entryName(line) !== undefined) return true;
    end = offset + line.length;
    return undefined;
  });
  return end;
}

export interface DiagramExtent {
  readonly end: number;
  readonly hasLiveCell: boolean;
  /** Whether a row has both kinds of cell, which no line of stars or of dots in prose has. */
  readonly isClear: boolean;
}

/** At prose, or at the next `!Name:`. Empty lines and comments do not part two diagrams, as in a file of one. */
export function* diagramExtent(
  text: string,
  start: number,
  isCellsFile: boolean,
  hasHashRows: boolean,
): Work<DiagramExtent> {
  const extent = { end: lineEnd(text, start), hasLiveCell: false, isClear: false };
  yield* scanLines(text, start, text.length, (whole, offset) => {
    const line = whole.trim();
    if (offset > start && opensPattern(line)) return true;
    if (line === "" || isComment(line, hasHashRows)) {
      if (line.startsWith("!")) extent.end = offset + whole.length;
      return undefined;
    }
    const head = line.slice(0, HEAD_LENGTH);
    if (/\$|o!/.test(head) || !looksLikeRow(head, isCellsFile)) return extent.hasLiveCell || !isCellsFile || undefined;
    extent.end = offset + whole.length;
    extent.hasLiveCell ||= LIVE.test(line);
    extent.isClear ||= /^[.O*]{2,}$/.test(head) && head.includes(".") && LIVE.test(head);
    return undefined;
  });
  return extent;
}
