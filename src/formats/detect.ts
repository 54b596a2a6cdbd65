import { quote } from "../base/wording.js";
import { isApgcode } from "./apgcode.js";
import { COORDINATES } from "./life.js";
import { hasDiagram } from "./plaintext.js";
import type { Source } from "./source.js";
import { lineEnd, linesOf } from "./text.js";

export type InputFormat = "rle" | "mc" | "cells" | "lif" | "mcl" | "apgcode";

export interface Detected {
  readonly format: InputFormat;
  /** Where the format's own text begins, after any title or forum post. */
  readonly start: number;
}

/** Two sizes and then another field, the cells or nothing: "x = 4, y = 5 is the spot" is prose. */
const RLE_HEADER =
  /[xy]\s*=\s*[-+]?\d+[\s,;]*[xy]\s*=\s*[-+]?\d+(?!\d)(?:[^\S\n]|[,;]){0,99}(?:$|#|[a-z]+\s*[=:]|[\w.]*[$!])/;

/** The first line that opens with a format's signature. */
function findSignature(text: string): Detected | undefined {
  const signature = new RegExp(`^([^\\S\\n]*)(?:(\\[M2\\])|(#Life ?1\\.0)|(#MCell)|${RLE_HEADER.source})`, "im");
  const match = signature.exec(text);
  if (match === null) return undefined;
  return {
    format: match[2] ? "mc" : match[3] ? "lif" : match[4] ? "mcl" : "rle",
    start: match.index + match[1].length,
  };
}

/** An RLE header that follows other words on its line, or that lacks a part. */
function findLooseHeader(text: string): Detected | undefined {
  for (const line of linesOf(text)) {
    if (/^\s*[#!]/.test(line.text)) continue;
    const header = /^(\s*)x\s*=|\bx ?= ?\d+, ?y ?= ?\d+(?=, ?rule|\s*$| \S*[$!])/i.exec(line.text);
    if (header !== null) return { format: "rle", start: line.offset + header.index + (header[1]?.length ?? 0) };
  }
  return undefined;
}

/** The first of the lines of an RLE that has no header. */
function findBareRuns(text: string): Detected | undefined {
  let start: number | undefined;
  for (const line of linesOf(text)) {
    const trimmed = line.text.trim();
    if (trimmed === "" || trimmed.startsWith("#")) continue;
    const [runs] = trimmed.split("!", 1);
    const isWord = /^[a-z ]*$/i.test(runs) && !/^(?:b*o[bo]*|B*O[BO]*|A+)$/.test(runs);
    if (/^[\dboxy$ ]+$|^[\d.$A-Xp-y]+$/.test(runs) && !(isWord && start === undefined && runs !== trimmed)) {
      if (start === undefined && isWord && !/^[bo]+$/.test(runs)) continue;
      start ??= line.offset;
      if (runs.includes("$") || runs !== trimmed || /\d[bo]/.test(runs)) return { format: "rle", start };
    } else if (trimmed === "!" && start !== undefined) return { format: "rle", start };
    else if (/\$\S*\$|\$\S*!/.test(trimmed.slice(0, 200))) {
      // Runs with a stray character in them, which the reader will report.
      return /\s/.test(runs) ? undefined : { format: "rle", start: start ?? line.offset };
    } else start = undefined;
  }
  return undefined;
}

function isCoordinateList(text: string): boolean {
  for (const line of linesOf(text)) {
    const trimmed = line.text.trim();
    if (trimmed !== "" && !trimmed.startsWith("#")) return COORDINATES.test(trimmed);
  }
  return false;
}

/** Tells the format from the content, or says what the text seems to be if it is no pattern. */
export function detectFormat(source: Source): Detected {
  const { text } = source;
  const start = text.search(/\S/);
  if (start < 0) throw source.error("there is no text: expected a pattern");
  const opening = text.slice(start, start + 500);
  if (opening.includes("\0")) {
    throw source.error(
      "this is not text: expected a pattern in UTF-8 or in UTF-16 with a byte-order mark, gzip or zip",
    );
  }
  if (/^<(?:!doctype|html|head|body|\?xml|!--|meta)/i.test(opening)) {
    throw source.error("this is a web page (HTML), not a pattern: download the raw file, or paste its text", start);
  }
  if (opening.startsWith("{\\rtf")) throw source.error("this is rich text (RTF): save it as plain text", start);

  const signed = findSignature(text);
  if (signed !== undefined) return signed;
  if (isApgcode(text.trim())) return { format: "apgcode", start };
  if (opening.startsWith("!")) return { format: "cells", start };
  const runs = findLooseHeader(text) ?? findBareRuns(text);
  if (runs !== undefined) return runs;
  if (/^#Life\b/i.test(opening) || /^[ \t]*#P(?:[ \t]+-?\d|[ \t]*$)/im.test(text) || isCoordinateList(text)) {
    return { format: "lif", start };
  }
  if (hasDiagram(text)) return { format: "cells", start };
  const found = `found ${quote(text.slice(start, lineEnd(text, start)))} and no pattern`;
  throw source.error(`${found}: expected RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell or an apgcode`, start);
}
