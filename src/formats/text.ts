// A file's text can be hundreds of megabytes long, and so can one line of it. These go through it a piece at a time.
import type { Work } from "../base/job.js";
import { PauseCounter } from "../pattern/pause-counter.js";

/** What kind of line a line is shows within this many characters. It has room for several numbers of MAX_DIGITS. */
export const HEAD_LENGTH = 1 << 16;
const PIECE_LENGTH = 1 << 18;
/** A search starts with a piece this short, since what it looks for is often near. */
const FIRST_PIECE_LENGTH = 1 << 10;

function encodingOf(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
}

/** The text of a small file: UTF-16 if its byte-order mark says so, and otherwise UTF-8. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function* decodedPieces(bytes: Uint8Array): Generator<string> {
  const decoder = new TextDecoder(encodingOf(bytes), { ignoreBOM: true });
  const hasUtf8Mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  for (let at = hasUtf8Mark ? 3 : 0; at < bytes.length; at += PIECE_LENGTH) {
    const end = at + PIECE_LENGTH;
    // Node's decoder is several times slower as a stream, which only a cut inside a character needs.
    const stream = end < bytes.length && (decoder.encoding !== "utf-8" || bytes[end] >= 0x80);
    yield decoder.decode(bytes.subarray(at, end), { stream });
  }
}

export function* piecesOf(text: string): Generator<string> {
  for (let at = 0; at < text.length; at += PIECE_LENGTH) yield text.slice(at, at + PIECE_LENGTH);
}

function withLineFeeds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\r\n|\r\n?/g, "\n") : text;
}

function withoutFileMarks(text: string): string {
  return text.slice(text.startsWith("\ufeff") ? 1 : 0, text.endsWith("\x1a") ? -1 : undefined);
}

/** A small text with every line ended by LF, and without a byte-order mark or the end-of-file mark of DOS. */
export function normalizeText(text: string): string {
  return withLineFeeds(withoutFileMarks(text));
}

/**
 * `decodeText` and `normalizeText` for input of any size. `onSize` is told, as it grows, the bytes that the string will
 * take: two for every character, if any is beyond Latin-1.
 */
export function* decoding(input: string | Uint8Array, onSize?: (bytes: number) => void): Work<string> {
  if (typeof input === "string" && !input.includes("\r")) return withoutFileMarks(input);
  const parts: string[] = [];
  /** The start of a line end that the next piece may finish. */
  let held = "";
  let length = 0;
  let isWide = false;
  for (const piece of typeof input === "string" ? piecesOf(input) : decodedPieces(input)) {
    if (parts.length > 0) yield;
    length += piece.length;
    isWide ||= /[\u0100-\uffff]/.test(piece);
    onSize?.(isWide ? 2 * length : length);
    const text = held + piece;
    held = /\r{0,2}$/.exec(text.slice(-2))?.[0] ?? "";
    parts.push(withLineFeeds(text.slice(0, text.length - held.length)));
  }
  parts.push(withLineFeeds(held));
  return withoutFileMarks(parts.join(""));
}

/** The offset of the LF that ends the line at `offset`, or the length of the text. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

/** The line from `offset` on, up to HEAD_LENGTH characters of it. */
export function headAt(text: string, offset: number): string {
  const head = text.slice(offset, offset + HEAD_LENGTH);
  return head.slice(0, lineEnd(head, 0));
}

export interface Line {
  readonly text: string;
  readonly offset: number;
}

/** The lines of `text` that begin from `start` up to `end`. */
export function* linesOf(text: string, start = 0, end = text.length): Generator<Line> {
  for (let offset = start; offset < end; ) {
    const stop = lineEnd(text, offset);
    yield { text: text.slice(offset, stop), offset };
    offset = stop + 1;
  }
}

/** Visits the lines that begin from `start` up to `end`, until `visit` returns something. */
export function* scanLines<T>(
  text: string,
  start: number,
  end: number,
  visit: (line: string, offset: number) => T | undefined,
): Work<T | undefined> {
  const pauses = new PauseCounter();
  for (let offset = start; offset < end; ) {
    const stop = lineEnd(text, offset);
    const result = visit(text.slice(offset, stop), offset);
    if (result !== undefined) return result;
    if (pauses.isDueAfterText(stop - offset)) yield;
    offset = stop + 1;
  }
  return undefined;
}

export function* countLines(text: string): Work<number> {
  let lines = 0;
  for (const piece of piecesOf(text)) {
    for (let at = piece.indexOf("\n"); at >= 0; at = piece.indexOf("\n", at + 1)) lines++;
    if (piece.length === PIECE_LENGTH) yield;
  }
  return lines;
}

export interface SearchOptions {
  readonly start?: number;
  readonly end?: number;
  /** Texts of which every match holds one. Looking for those is many times faster than the pattern. */
  readonly clues?: readonly string[];
}

/** The first match of a pattern with the `m` flag, with its `index` in the whole text. It sees only a long line's head. */
export function* search(text: string, pattern: RegExp, options: SearchOptions = {}): Work<RegExpExecArray | undefined> {
  const { start = 0, end = text.length, clues } = options;
  const range = text.slice(0, end);
  for (let at = start, length = FIRST_PIECE_LENGTH; at < end; length = Math.min(2 * length, PIECE_LENGTH)) {
    const stop = lineEnd(range, at + length);
    const piece = range.slice(at, Math.min(stop, at + length + HEAD_LENGTH));
    if (clues?.some((clue) => piece.includes(clue)) ?? true) {
      // These two end a line in a regular expression, but not in a pattern file.
      const match = pattern.exec(piece.replace(/[\u2028\u2029]/g, " "));
      if (match !== null) return Object.assign(match, { index: at + match.index });
    }
    at = stop + 1;
    if (length === PIECE_LENGTH) yield;
  }
  return undefined;
}

/** The text without the matches of a global pattern, which are short and within one line. */
export function* without(text: string, pattern: RegExp): Work<string> {
  const parts: string[] = [];
  for (let at = 0; at < text.length; ) {
    if (at > 0) yield;
    const end = at + PIECE_LENGTH + headAt(text, at + PIECE_LENGTH).length + 1;
    parts.push(text.slice(at, end).replace(pattern, ""));
    at = end;
  }
  return parts.join("");
}

/** Whether a character is white space, or one of the invisible ones that web pages put into long lines. */
export function isBlank(code: number): boolean {
  if (code < 0x80) return code === 32 || (code >= 9 && code <= 13);
  return code === 0xad || code === 0x200b || /\s/.test(String.fromCharCode(code));
}
