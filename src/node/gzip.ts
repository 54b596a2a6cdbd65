// Node compresses a stream only asynchronously, and `writeUniverse` is synchronous. So each block is deflated by itself
// and flushed to a byte boundary, as pigz does. The blocks then join into one gzip member: some readers stop after the first.
import { constants, deflateRawSync } from "node:zlib";
import CRC32 from "crc-32";
import type { Work } from "../base/job.js";
import type { Content } from "./output.js";

/** The magic number, the method (deflate), no flags, no time, and an unknown system. */
const HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);
/** Takes a few tens of milliseconds to deflate, and is large beside the 32K of history that each block starts without. */
const BLOCK_BYTES = 1 << 19;

/** The content as a file of this name should hold it: compressed if the name ends in `.gz`. */
export function packedFor(path: string, content: Content): Content {
  if (!/\.gz$/i.test(path)) return content;
  return function* (sink): Work<void> {
    let pending: Uint8Array[] = [];
    let size = 0;
    let deflated = 0;
    let checksum = 0;
    const deflate = (finishFlush: number): void => {
      sink(deflateRawSync(Buffer.concat(pending), { finishFlush }));
      pending = [];
      deflated = size;
    };
    sink(HEADER);
    yield* content((chunk) => {
      pending.push(chunk);
      size += chunk.length;
      checksum = CRC32.buf(chunk, checksum);
      if (size - deflated >= BLOCK_BYTES) deflate(constants.Z_SYNC_FLUSH);
    });
    deflate(constants.Z_FINISH);
    const trailer = Buffer.alloc(8);
    trailer.writeInt32LE(checksum, 0);
    trailer.writeUInt32LE(size % 2 ** 32, 4);
    sink(trailer);
  };
}
