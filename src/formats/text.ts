/** The text of a file: UTF-16 if its byte-order mark says so, and otherwise UTF-8. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

/** `text` with every line ended by LF, and without a byte-order mark or the end-of-file mark of DOS. */
export function normalizeText(text: string): string {
  const bare = text.slice(text.startsWith("\ufeff") ? 1 : 0, text.endsWith("\x1a") ? -1 : undefined);
  return bare.includes("\r") ? bare.replace(/\r\r\n|\r\n?/g, "\n") : bare;
}

/** The offset of the LF that ends the line at `offset`, or the length of the text. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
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

/** Whether a character is white space, or one of the invisible ones that web pages put into long lines. */
export function isBlank(code: number): boolean {
  if (code < 0x80) return code === 32 || (code >= 9 && code <= 13);
  return code === 0xad || code === 0x200b || /\s/.test(String.fromCharCode(code));
}
