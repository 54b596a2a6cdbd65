// Puts the latest frame on the canvas as the camera sees it now, so the view moves even while the worker is busy.
import { isLight, toHex } from "../../render/palette.js";
import type { Lattice } from "../../render/sample.js";
import type { Color } from "../../rules/model/rule.js";
import { type Camera, cellAt, FRACTION_BITS, type Point, type Size, toPixels } from "../shared/camera.js";
import type { Layer } from "../shared/layer.js";

export interface Backdrop {
  readonly background: Color;
  readonly grid?: Size;
  /** A cell to outline. */
  readonly cursor?: Point;
}

/** From this zoom on, grid lines are drawn between the cells. */
const LINED_ZOOM = 2.5;
/** The furthest pixel that is drawn to: canvas coordinates are 32-bit floats, which lose precision further out. */
const FAR = 1e6;

export class Painter {
  private readonly context: CanvasRenderingContext2D;
  private readonly samples = document.createElement("canvas");
  private lattice?: Lattice;
  /** The part of `samples` that the latest layer fills. */
  private filled: Size = { width: 0, height: 0 };

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  }

  /** Without a frame, the canvas shows no cells. */
  accept(frame?: Layer): void {
    this.lattice = frame?.pixels.length ? frame.lattice : undefined;
    if (!frame || !this.lattice) return;
    const [width, height] = [this.lattice.columns * frame.scale, this.lattice.rows * frame.scale];
    this.filled = { width, height };
    if (this.samples.width < width) this.samples.width = width;
    if (this.samples.height < height) this.samples.height = height;
    this.samples.getContext("2d", { alpha: false })?.putImageData(new ImageData(frame.pixels, width, height), 0, 0);
  }

  paint(camera: Camera, size: Size, { background, grid, cursor }: Backdrop): void {
    const { canvas, context, lattice, filled } = this;
    const ratio = window.devicePixelRatio;
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const place = (cell: bigint, centre: bigint, extent: number): number =>
      Math.round(extent / 2 + ratio * toPixels((cell << FRACTION_BITS) - centre, camera.zoom));
    const xOf = (cell: bigint): number => place(cell, camera.x, width);
    const yOf = (cell: bigint): number => place(cell, camera.y, height);

    context.fillStyle = toHex(background);
    context.fillRect(0, 0, width, height);
    if (lattice) {
      const { x, y, step, columns, rows } = lattice;
      const [left, top] = [xOf(x), yOf(y)];
      const across = Math.max(1, xOf(x + step * BigInt(columns)) - left);
      const down = Math.max(1, yOf(y + step * BigInt(rows)) - top);
      context.imageSmoothingEnabled = false;
      if (Math.max(across, down) < FAR)
        context.drawImage(this.samples, 0, 0, filled.width, filled.height, left, top, across, down);
    }

    const contrast = isLight(background) ? 0 : 255;
    const tint = (share: number): string => `rgb(${background.map((c) => c + (contrast - c) * share).join(" ")})`;
    const line = Math.max(1, Math.floor(ratio));
    if (camera.zoom >= LINED_ZOOM) {
      const centre = cellAt(camera);
      const linesEachSide = BigInt(Math.ceil(Math.max(size.width, size.height) / 2 ** (camera.zoom + 1)) + 1);
      context.fillStyle = tint(0.055);
      for (let i = -linesEachSide; i <= linesEachSide; i++) {
        context.fillRect(xOf(centre.x + i), 0, line, height);
        context.fillRect(0, yOf(centre.y + i), width, line);
      }
    }

    const outline = (left: number, top: number, right: number, bottom: number, style: string): void => {
      const [x0, y0, x1, y1] = [left, top, right, bottom].map((at) => Math.max(-FAR, Math.min(FAR, at)));
      context.strokeStyle = style;
      context.lineWidth = 2 * line;
      context.strokeRect(x0 - line, y0 - line, x1 - x0 + 2 * line, y1 - y0 + 2 * line);
    };
    if (grid) {
      const edges = (cells: number, at: (cell: bigint) => number): number[] =>
        cells === 0 ? [-FAR, FAR] : [at(BigInt(-Math.floor(cells / 2))), at(BigInt(Math.ceil(cells / 2)))];
      const [[left, right], [top, bottom]] = [edges(grid.width, xOf), edges(grid.height, yOf)];
      outline(left, top, right, bottom, tint(0.35));
    }
    if (cursor) outline(xOf(cursor.x), yOf(cursor.y), xOf(cursor.x + 1n), yOf(cursor.y + 1n), "#f0a030");
  }
}
