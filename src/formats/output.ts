import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { abbreviate } from "../base/print-numbers.js";
import { MAX_TEXT_BYTES } from "./limits.js";

/** Takes the next part of a file: UTF-8 that ends between two characters. It may keep the chunk. */
export type Sink = (chunk: Uint8Array) => void;

/** Chunks double in size, so that a small file costs little. The first holds the first line of a macrocell file. */
const FIRST_CHUNK_BYTES = 1 << 12;
const CHUNK_BYTES = 1 << 18;

const encoder = new TextEncoder();

/** Gathers text in chunks of bytes, which takes a fraction of the time and memory of joining millions of strings. */
export class Output {
  private bytes = new Uint8Array(FIRST_CHUNK_BYTES);
  private length = 0;
  private total = 0;
  private hasFlushed = false;

  /** `wayOut` ends the message that refuses too long a file. */
  constructor(
    private readonly sink: Sink,
    private readonly wayOut: string,
  ) {}

  /** The bytes written so far. */
  get size(): number {
    return this.total + this.length;
  }

  /** True once after each chunk: a writer then yields, since the sink may have taken a while. */
  isPauseDue(): boolean {
    const { hasFlushed } = this;
    this.hasFlushed = false;
    return hasFlushed;
  }

  /** Writes a short text that is all ASCII. */
  ascii(text: string): void {
    const at = this.reserve(text.length);
    for (let index = 0; index < text.length; index++) this.bytes[at + index] = text.charCodeAt(index);
  }

  /** Writes a whole number from 0 to 2^31 - 1, and one character after it. */
  number(value: number, after: string): void {
    let digits = 1;
    for (let power = 10; power <= value; power *= 10) digits++;
    const at = this.reserve(digits + 1);
    this.bytes[at + digits] = after.charCodeAt(0);
    for (; digits > 0; value = (value / 10) | 0) this.bytes[at + --digits] = 48 + (value % 10);
  }

  /** Writes a text of any length, in any script. */
  *text(text: string): Work<void> {
    for (let rest = text; ; this.flush()) {
      const { read, written } = encoder.encodeInto(rest, this.bytes.subarray(this.length));
      this.length += written;
      rest = rest.slice(read);
      if (this.isPauseDue()) yield;
      if (rest === "") return;
    }
  }

  /** Writes as many of `count` copies of an ASCII character as the chunk has room for, and returns how many are left. */
  repeat(character: string, count: number): number {
    const part = Math.min(count, this.bytes.length - this.length || FIRST_CHUNK_BYTES);
    const at = this.reserve(part);
    this.bytes.fill(character.charCodeAt(0), at, at + part);
    return count - part;
  }

  finish(): void {
    this.total += this.length;
    if (this.total > MAX_TEXT_BYTES) {
      throw badInput(`the file would be over ${abbreviate(MAX_TEXT_BYTES)} bytes, which is the limit: ${this.wayOut}`);
    }
    this.sink(this.bytes.subarray(0, this.length));
  }

  private flush(room = 0): void {
    this.finish();
    this.bytes = new Uint8Array(Math.max(room, Math.min(2 * this.bytes.length, CHUNK_BYTES)));
    this.length = 0;
    this.hasFlushed = true;
  }

  private reserve(count: number): number {
    if (this.length + count > this.bytes.length) this.flush(count);
    this.length += count;
    return this.length - count;
  }
}
