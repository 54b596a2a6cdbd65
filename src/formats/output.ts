import { badInput } from "../base/errors.js";
import { abbreviate } from "../base/print-numbers.js";
import { MAX_TEXT_BYTES } from "./limits.js";

/** Collects ASCII text in bytes, which takes a fraction of the time and memory of joining millions of strings. */
export class Output {
  private bytes = new Uint8Array(1024);
  private length = 0;
  private readonly wayOut: string;

  /** `wayOut` ends the message that refuses too long a text. */
  constructor(wayOut: string) {
    this.wayOut = wayOut;
  }

  text(text: string): void {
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

  toString(): string {
    return new TextDecoder().decode(this.bytes.subarray(0, this.length));
  }

  private reserve(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.bytes.length) {
      if (this.length > MAX_TEXT_BYTES) {
        throw badInput(
          `the file would be over ${abbreviate(MAX_TEXT_BYTES)} bytes, which is the limit: ${this.wayOut}`,
        );
      }
      const grown = new Uint8Array(Math.min(2 * this.length, MAX_TEXT_BYTES));
      grown.set(this.bytes);
      this.bytes = grown;
    }
    return at;
  }
}
