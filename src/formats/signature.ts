// The lines by which a pattern is known among other text.
import type { Work } from "../base/job.js";
import { search } from "./text.js";

export type InputFormat = "rle" | "mc" | "cells" | "lif" | "mcl" | "apgcode" | "sss";

export interface Detected {
  readonly format: InputFormat;
  /** Where the format's own text begins, after any title or forum post. */
  readonly start: number;
  /** Where another pattern begins, if the reader cannot tell that itself. */
  readonly end?: number;
  /** What the text was taken for, if nothing in it names the format. */
  readonly guess?: string;
}

/** Two sizes and then another field, the cells or nothing: "x = 4, y = 5 is the spot" is prose. */
const RLE_HEADER =
  /[xy]\s*=\s*[-+]?\d+[\s,;]*[xy]\s*=\s*[-+]?\d+(?!\d)(?:[^\S\n]|[,;]){0,99}(?:$|#|[a-z]+\s*[=:]|[\w.]*[$!])/;
const SIGNATURE = new RegExp(`^([^\\S\\n]*)(?:(\\[M2\\])|(#Life ?1\\.0)|(#MCell)|${RLE_HEADER.source})`, "im");
/** The name of a plaintext file, a row of a diagram with both kinds of cell, or the last line of an RLE's cells. */
const UNSIGNED = /^[ \t]*(?:!Name:|(?=[.O*]*\.)(?=[.O*]*[O*])[.O*]{3,}[ \t]*$|(?=[\w.]*\$)[\dbo.A-X$]+![ \t]*$)/m;

function formatOf(signature: RegExpExecArray): InputFormat {
  return signature[2] ? "mc" : signature[3] ? "lif" : signature[4] ? "mcl" : "rle";
}

/** The first line that opens with a format's signature. */
export function* findSignature(text: string, start = 0, end = text.length): Work<Detected | undefined> {
  const match = yield* search(text, SIGNATURE, { start, end });
  if (match === undefined) return undefined;
  return { format: formatOf(match), start: match.index + match[1].length };
}

/** The offset of something that looks like a pattern, in a part of the text that no reader has a use for. */
export function* findOtherPattern(text: string, start: number, end = text.length): Work<number | undefined> {
  return (yield* findSignature(text, start, end))?.start ?? (yield* search(text, UNSIGNED, { start, end }))?.index;
}

/** The format of the pattern that a line is the first of, wherever it stands. */
export function signedFormat(line: string): InputFormat | undefined {
  const head = line.slice(0, 200);
  if (head.startsWith("!Name:")) return "cells";
  const match = SIGNATURE.exec(head);
  return match?.index === 0 ? formatOf(match) : undefined;
}

export function opensPattern(line: string): boolean {
  return signedFormat(line) !== undefined;
}
