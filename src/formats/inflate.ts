// Unpacking a slice at a time, so that it can pause, and can stop as soon as the output is too large.
import crc32 from "crc-32";
import { Gunzip, Inflate } from "fflate";
import { host } from "../base/host.js";
import type { Work } from "../base/job.js";

/** Deflate cannot pack more tightly than this. */
export const MAX_DEFLATE_RATIO = 1032;
/** A slice unpacks to at most 4 MB. */
const SLICE_BYTES = 1 << 12;
/** The platform's own gzip is faster but cannot pause. It unpacks this much in a few tens of milliseconds. */
const MOST_BYTES_AT_ONCE = 12 << 20;

/** Told of the size of the output as it grows. It throws if that is too large. */
export type SizeCheck = (bytes: number) => void;

export function uint32At(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}

/** Gathers what is unpacked, and its checksum, which fflate does not check. */
class Unpacking {
  private readonly chunks: Uint8Array[] = [];
  private length = 0;
  private checksum = 0;

  constructor(private readonly checkSize: SizeCheck) {}

  readonly add = (chunk: Uint8Array): void => {
    if (chunk.length === 0) return;
    this.length += chunk.length;
    this.checkSize(this.length);
    this.checksum = crc32.buf(chunk, this.checksum);
    this.chunks.push(chunk);
  };

  /** Checks what has been added since the last call. */
  verify(checksum: number): void {
    if (this.checksum >>> 0 !== checksum) throw new Error("wrong checksum");
    this.checksum = 0;
  }

  *joined(): Work<Uint8Array> {
    const whole = new Uint8Array(this.length);
    let at = 0;
    for (const chunk of this.chunks) {
      whole.set(chunk, at);
      at += chunk.length;
      yield;
    }
    return whole;
  }
}

function* pushSlices(packed: Uint8Array, push: (slice: Uint8Array, isLast: boolean) => void): Work<void> {
  for (let at = 0; at < packed.length; at += SLICE_BYTES) {
    push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
    yield;
  }
}

export function* gunzip(packed: Uint8Array, checkSize: SizeCheck): Work<Uint8Array> {
  if (host.gunzip && packed.length <= MOST_BYTES_AT_ONCE) {
    try {
      return host.gunzip(packed, MOST_BYTES_AT_ONCE);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  const output = new Unpacking(checkSize);
  const stream = new Gunzip(output.add);
  // A gzip file is a series of members, each of which ends with its checksum and its size.
  stream.onmember = (offset) => output.verify(uint32At(packed, offset - 8));
  yield* pushSlices(packed, (slice, isLast) => stream.push(slice, isLast));
  output.verify(uint32At(packed, packed.length - 8));
  return yield* output.joined();
}

/** The content of one file of a zip. */
export function* inflate(
  packed: Uint8Array,
  isStored: boolean,
  checksum: number,
  checkSize: SizeCheck,
): Work<Uint8Array> {
  const output = new Unpacking(checkSize);
  const stream = isStored ? { push: output.add } : new Inflate(output.add);
  yield* pushSlices(packed, (slice, isLast) => stream.push(slice, isLast));
  output.verify(checksum);
  return yield* output.joined();
}
