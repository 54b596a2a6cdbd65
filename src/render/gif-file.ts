import gifenc from "gifenc";
import { joinBytes } from "../base/bytes.js";
import type { Work } from "../base/job.js";
import { colorTableFor } from "./color-table.js";
import { eachPixelRow } from "./rows.js";
import type { Claim, Scene } from "./scene.js";

const newEncoder = typeof gifenc === "function" ? gifenc : gifenc.GIFEncoder;
/** The encoder takes a whole frame at once, at a byte a pixel, and its output for one can take two more. */
const PIXEL_BYTES = 3;

/** An animated GIF that grows by frames of one size. All that it holds counts against the budget. */
export class GifFile {
  private readonly encoder = newEncoder({ auto: false });
  private readonly pixels: Uint8Array;
  private readonly parts: Uint8Array[] = [];

  /** `delay` is in milliseconds. */
  constructor(
    { width, height }: Pick<Scene, "width" | "height">,
    private readonly delay: number,
    private readonly claim: Claim,
  ) {
    claim(PIXEL_BYTES * width * height);
    this.pixels = new Uint8Array(width * height);
    this.encoder.writeHeader();
  }

  *addFrame(scene: Scene): Work<void> {
    const { encoder, pixels, parts, delay } = this;
    const { width, height } = scene;
    const table = yield* colorTableFor(scene);
    yield* eachPixelRow(scene, (indices, y) => table.convert(indices, pixels, y * width));
    encoder.writeFrame(pixels, width, height, { palette: table.colors, delay, first: parts.length === 0 });
    const bytes = encoder.bytes();
    encoder.reset();
    this.claim(bytes.length);
    parts.push(bytes);
  }

  finish(): Uint8Array {
    this.encoder.finish();
    return joinBytes([...this.parts, this.encoder.bytes()]);
  }
}
