import { badInput, HashLifeError } from "../base/errors.js";
import { abbreviate, formatSize } from "../base/print-numbers.js";
import { MAX_TEXT_BYTES } from "../formats/limits.js";

/** Input of this size is read under any budget. */
const LEAST_ALLOWANCE = 32 * 2 ** 20;
/** Nearly all input fits in this many bytes. */
const FIRST_CAPACITY = 1 << 20;

/** Gathers input whose size is not known beforehand, such as that of a pipe, and holds no more than the budget allows. */
export class InputBuffer {
  private held = Buffer.alloc(0);
  private size = 0;
  private readonly allowance: number;

  constructor(
    private readonly file: string,
    memory = MAX_TEXT_BYTES,
  ) {
    this.allowance = Math.min(MAX_TEXT_BYTES, Math.max(LEAST_ALLOWANCE, memory));
  }

  /** Throws if input of this many bytes cannot be read. */
  checkSize(size: number): void {
    const { file, allowance } = this;
    if (size > MAX_TEXT_BYTES) {
      const found = `the input is over ${abbreviate(MAX_TEXT_BYTES)} bytes, which is the limit`;
      throw badInput(`${found}: a macrocell (.mc) file of the same pattern is usually far smaller`, { file });
    }
    if (size > allowance) {
      throw new HashLifeError("memory-limit", `${formatSize(size)} of input do not fit in the memory budget`, { file });
    }
  }

  /** Bytes past the allowance are only counted: that tells input which needs a larger budget from input which none takes. */
  add(chunk: Uint8Array): void {
    const at = this.size;
    this.size += chunk.length;
    if (this.size > MAX_TEXT_BYTES) this.checkSize(this.size);
    if (this.size > this.allowance) return;
    if (this.size > this.held.length) {
      // Pages take no memory until they are written, so growing once costs less than doubling again and again.
      const grown = Buffer.allocUnsafeSlow(this.size > FIRST_CAPACITY ? this.allowance : FIRST_CAPACITY);
      grown.set(this.held.subarray(0, at));
      this.held = grown;
    }
    this.held.set(chunk, at);
  }

  bytes(): Uint8Array {
    this.checkSize(this.size);
    return this.held.subarray(0, this.size);
  }
}
