// The list of files at the end of a zip. fflate reads it only in a call that also unpacks them, with no pause or limit.
import type { Work } from "../base/job.js";
import type { MemoryAccount } from "../pattern/memory-account.js";
import { PauseCounter } from "../pattern/pause-counter.js";

const END_RECORD = 0x06054b50;
const END_RECORD_BYTES = 22;
const LONGEST_COMMENT = 0xffff;
const ZIP64_LOCATOR = 0x07064b50;
const ZIP64_LOCATOR_BYTES = 20;
const ENTRY = 0x02014b50;
/** A 32-bit field with this value is given in 64 bits in the entry's extra field number 1. */
const IN_ZIP64 = 0xffffffff;
/** The memory that a `ZipEntry` takes, besides its path. */
const ENTRY_BYTES = 256;

export interface ZipEntry {
  readonly path: string;
  /** 0 is stored, and 8 deflated. */
  readonly method: number;
  readonly checksum: number;
  /** The unpacked size that the zip states. */
  readonly size: number;
  readonly packed: Uint8Array;
}

/** Throws a plain Error if the zip is damaged. */
export function* zipEntries(zip: Uint8Array, account?: MemoryAccount): Work<ZipEntry[]> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const uint16 = (at: number): number => view.getUint16(at, true);
  const uint32 = (at: number): number => view.getUint32(at, true);
  const uint64 = (at: number): number => Number(view.getBigUint64(at, true));

  let end = zip.length - END_RECORD_BYTES;
  const earliest = Math.max(0, end - LONGEST_COMMENT);
  while (end >= earliest && uint32(end) !== END_RECORD) end--;
  if (end < earliest) throw new Error("it has no directory");
  const locator = end - ZIP64_LOCATOR_BYTES;
  const end64 = locator >= 0 && uint32(locator) === ZIP64_LOCATOR ? uint64(locator + 8) : undefined;
  const count = end64 === undefined ? uint16(end + 10) : uint64(end64 + 32);

  const entries: ZipEntry[] = [];
  const decoder = new TextDecoder();
  const pauses = new PauseCounter();
  for (let at = end64 === undefined ? uint32(end + 16) : uint64(end64 + 48); entries.length < count; ) {
    if (uint32(at) !== ENTRY) throw new Error("its directory lists files that are not there");
    const extras = at + 46 + uint16(at + 28);
    const extrasEnd = extras + uint16(at + 30);
    let extra = extras;
    while (extra + 4 <= extrasEnd && uint16(extra) !== 1) extra += 4 + uint16(extra + 2);
    let wide = 0;
    const [size, packedSize, header] = [24, 20, 42].map((field) =>
      uint32(at + field) === IN_ZIP64 ? uint64(extra + 4 + 8 * wide++) : uint32(at + field),
    );
    const data = header + 30 + uint16(header + 26) + uint16(header + 28);
    const path = decoder.decode(zip.subarray(at + 46, extras));
    const packed = zip.subarray(data, data + packedSize);
    account?.add(ENTRY_BYTES + 2 * path.length);
    entries.push({ path, method: uint16(at + 10), checksum: uint32(at + 16), size, packed });
    if (pauses.isDueAfterText(extrasEnd - at)) yield;
    at = extrasEnd + uint16(at + 32);
  }
  return entries;
}
