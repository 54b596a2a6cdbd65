// The file is put together here, around a streaming compressor, since PNG libraries take the whole picture in one call.
import crc32 from "crc-32";
import { Zlib } from "fflate";
import { joinBytes } from "../base/bytes.js";
import { runSync, type Work } from "../base/job.js";
import type { Universe } from "../universe/universe.js";
import { colorTableFor } from "./color-table.js";
import { IMAGE_DEFAULTS, type RenderOptions } from "./layout.js";
import { eachPixelRow } from "./rows.js";
import { type Claim, drawing, type Scene } from "./scene.js";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
/** The end of the header: 8 bits a pixel, indexed colour, and the standard compression and filters, not interlaced. */
const INDEXED_BYTES = [8, 3, 0, 0, 0];
/** The compressor takes about this much at a time. */
const BATCH_BYTES = 1 << 18;

function bigEndian(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);
}

function chunk(type: string, data: ArrayLike<number>): Uint8Array {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set([...bigEndian(data.length), ...new TextEncoder().encode(type)]);
  bytes.set(data, 8);
  bytes.set(bigEndian(crc32.buf(bytes.subarray(4, -4))), bytes.length - 4);
  return bytes;
}

function* encodePng(scene: Scene, claim: Claim): Work<Uint8Array> {
  const { width, height } = scene;
  const table = yield* colorTableFor(scene);
  const imageChunks: Uint8Array[] = [];
  const compressor = new Zlib({ level: 3 }, (data) => {
    claim(data.length);
    imageChunks.push(chunk("IDAT", data));
  });
  // Each row begins with a byte that names its filter, which stays 0 for none.
  const rowBytes = 1 + width;
  const batch = new Uint8Array(rowBytes * Math.min(height, Math.ceil(BATCH_BYTES / rowBytes)));
  let length = 0;
  yield* eachPixelRow(scene, (indices, y) => {
    table.convert(indices, batch, length + 1);
    length += rowBytes;
    if (length < batch.length && y < height - 1) return;
    compressor.push(batch.subarray(0, length), y === height - 1);
    length = 0;
  });
  const header = chunk("IHDR", [...bigEndian(width), ...bigEndian(height), ...INDEXED_BYTES]);
  return joinBytes([SIGNATURE, header, chunk("PLTE", table.colors.flat()), ...imageChunks, chunk("IEND", [])]);
}

export function drawingPng(universe: Universe, options: RenderOptions): Work<Uint8Array> {
  return drawing(universe, options, IMAGE_DEFAULTS, encodePng);
}

/** Draws a universe as a PNG file. */
export function renderPng(universe: Universe, options: RenderOptions = {}): Uint8Array {
  return runSync(drawingPng(universe, options), options);
}
