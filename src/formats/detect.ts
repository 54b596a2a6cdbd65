import type { Work } from "../base/job.js";
import { isApgcode } from "./apgcode.js";
import { isWebPage } from "./lexicon.js";
import { COORDINATES } from "./life.js";
import { hasShipLine } from "./ship-database.js";
import { type Detected, findOtherPattern, findSignature } from "./signature.js";
import type { Source } from "./source.js";
import { HEAD_LENGTH, headAt, scanLines, search } from "./text.js";

/** The offset in a line of an RLE header that follows other words, or that lacks a part. */
export function looseHeaderIn(line: string): number | undefined {
  if (!line.includes("=") || /^\s*[#!]/.test(line)) return undefined;
  const header = /^(\s*)x\s*=|\bx ?= ?\d+, ?y ?= ?\d+(?=, ?rule|\s*$| \S*[$!])/i.exec(line.slice(0, HEAD_LENGTH));
  return header === null ? undefined : header.index + (header[1]?.length ?? 0);
}

function findLooseHeader(text: string): Work<Detected | undefined> {
  return scanLines<Detected>(text, 0, text.length, (line, offset) => {
    const header = looseHeaderIn(line);
    if (header === undefined) return undefined;
    const guess = /\brule\s*=/i.test(line.slice(0, HEAD_LENGTH)) ? undefined : "RLE";
    return { format: "rle", start: offset + header, guess };
  });
}

/** The offset of the first of the lines of an RLE that has no header. */
function* findBareRuns(text: string): Work<number | undefined> {
  let start: number | undefined;
  const isFound = yield* scanLines(text, 0, text.length, (line, offset) => {
    const trimmed = line.trim().slice(0, HEAD_LENGTH);
    if (trimmed === "" || trimmed.startsWith("#")) return undefined;
    const [runs] = trimmed.split("!", 1);
    const isWord = /^[a-z ]*$/i.test(runs) && !/^(?:b*o[bo]*|B*O[BO]*|A+)$/.test(runs);
    if (/^[\dboxy$ ]+$|^[\d.$A-Xp-y]+$/.test(runs) && !(isWord && start === undefined && runs !== trimmed)) {
      if (start === undefined && isWord && !/^[bo]+$/.test(runs)) return undefined;
      start ??= offset;
      if (runs.includes("$") || runs !== trimmed || /\d[bo]/.test(runs)) return true;
    } else if (trimmed === "!" && start !== undefined) return true;
    else if (/\$\S*\$|\$\S*!/.test(trimmed.slice(0, 200))) {
      // Runs with a stray character in them, which the reader will report.
      start ??= offset;
      return !/\s/.test(runs);
    } else start = undefined;
    return undefined;
  });
  return isFound ? start : undefined;
}

function* isCoordinateList(text: string): Work<boolean> {
  const first = yield* search(text, /^[^\S\n]*[^\s#]/m);
  return first !== undefined && COORDINATES.test(headAt(text, first.index).trim());
}

/** Says what a text is, if it is of a kind that people mistake for a pattern file. */
function refuseOtherKinds(source: Source, start: number): void {
  const opening = source.text.slice(start, start + 500);
  // A NUL in a name or a comment does no harm, unless it stands where UTF-16 would put one.
  if (opening.replace(/^[#!](?!\0)[^\n]*/gm, "").includes("\0")) {
    throw source.error(
      "this is not text: expected a pattern in UTF-8 or in UTF-16 with a byte-order mark, gzip or zip",
    );
  }
  if (isWebPage(opening)) {
    throw source.error("this is a web page (HTML), not a pattern: download the raw file, or paste its text", start);
  }
  if (opening.startsWith("{\\rtf")) throw source.error("this is rich text (RTF): save it as plain text", start);
}

/** Tells the format from the content. What shows no sign of another is left to the reader of diagrams. */
export function* detectFormat(source: Source): Work<Detected> {
  const { text } = source;
  const start = text.length - text.trimStart().length;
  if (start === text.length) throw source.error("there is no text: expected a pattern");
  refuseOtherKinds(source, start);

  const signed = yield* findSignature(text);
  if (signed !== undefined) {
    const earlier = yield* findOtherPattern(text, 0, signed.start);
    if (earlier === undefined) return signed;
    if (text[start] === "!" && (yield* search(text, /^\.*[O*][.O*]*$/m, { end: signed.start }))) {
      source.warnOfMore(signed.start);
      return { format: "cells", start, end: signed.start };
    }
    source.warn("earlier", "skipped what may be a pattern here, and read a later one", earlier);
    return signed;
  }
  const firstLine = headAt(text, start).trimEnd();
  if (isApgcode(firstLine)) return { format: "apgcode", start };
  if (firstLine.startsWith("!")) return { format: "cells", start, guess: "plaintext" };
  if (yield* hasShipLine(text)) return { format: "sss", start };
  const loose = yield* findLooseHeader(text);
  if (loose !== undefined) return loose;
  const runs = yield* findBareRuns(text);
  if (runs !== undefined) return { format: "rle", start: runs, guess: "RLE without a header" };
  if (/^#Life\b/i.test(firstLine) || (yield* search(text, /^[ \t]*#P(?:[ \t]+-?\d|[ \t]*$)/im, { clues: ["#"] }))) {
    return { format: "lif", start, guess: "Life 1.05" };
  }
  if (yield* isCoordinateList(text)) return { format: "lif", start, guess: "a list of coordinates (Life 1.06)" };
  return { format: "cells", start, guess: "a diagram (plaintext)" };
}
