import { checkTextSize, MAX_TEXT_BYTES, mostTextBytes } from "../formats/limits.js";

/** Nearly all input fits in this many bytes. */
const FIRST_CAPACITY = 1 << 20;

/** Gathers input whose size is not known beforehand, such as that of a pipe, and holds no more than the budget allows. */
export class InputBuffer {
  private held = Buffer.alloc(0);
  private size = 0;

  constructor(
    private readonly file: string,
    private readonly memory: number,
  ) {}

  /** Bytes past the budget are only counted: that tells input which needs a larger one from input which none takes. */
  add(chunk: Uint8Array): void {
    const at = this.size;
    const most = mostTextBytes(this.memory);
    this.size += chunk.length;
    if (this.size > MAX_TEXT_BYTES) checkTextSize(this.size, this.memory, this.file);
    if (this.size > most) return;
    if (this.size > this.held.length) {
      // Pages take no memory until they are written, so growing once costs less than doubling again and again.
      const grown = Buffer.allocUnsafeSlow(this.size > FIRST_CAPACITY ? most : FIRST_CAPACITY);
      grown.set(this.held.subarray(0, at));
      this.held = grown;
    }
    this.held.set(chunk, at);
  }

  bytes(): Uint8Array {
    checkTextSize(this.size, this.memory, this.file);
    return this.held.subarray(0, this.size);
  }
}
