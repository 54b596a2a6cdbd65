// What lies over the cells: the selection, the copies that have been found, and what is being pasted.

import type { Rect } from "../../pattern/tree.js";
import { isLight } from "../../render/palette.js";
import type { Color } from "../../rules/model/rule.js";
import { type Camera, FRACTION_BITS, type Point, toPixels } from "../shared/camera.js";
import type { Frame } from "../shared/frame.js";

export interface Marks {
  selection?: Rect;
  /** Whether the selection has handles at its corners. */
  hasHandles?: boolean;
  copies?: readonly Rect[];
  paste?: Rect;
}

const COLORS = {
  dark: { selection: "#5fe08a", copies: "#f0a030", paste: "#ff7ad0" },
  light: { selection: "#14893c", copies: "#c26a00", paste: "#c2188a" },
};
/** In CSS pixels. A box is never drawn smaller than this, so that it can be seen at any zoom. */
const LEAST_SIDE = 4;
const HANDLE_SIDE = 7;
/** The furthest pixel that is drawn to: canvas coordinates are 32-bit floats, which lose precision further out. */
const FAR = 1e6;

export class Overlay {
  private readonly context: CanvasRenderingContext2D;
  private readonly pasted = document.createElement("canvas");
  private lattice?: NonNullable<Frame["paste"]>["lattice"];

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  accept(paste: Frame["paste"]): void {
    this.lattice = paste?.pixels.length ? paste.lattice : undefined;
    if (!paste || !this.lattice) return;
    const { columns: width, rows: height } = this.lattice;
    Object.assign(this.pasted, { width, height });
    this.pasted.getContext("2d")?.putImageData(new ImageData(paste.pixels, width, height), 0, 0);
  }

  paint(camera: Camera, background: Color, { selection, hasHandles, copies = [], paste }: Marks): void {
    const colors = COLORS[isLight(background) ? "light" : "dark"];
    for (const copy of copies) this.box(camera, copy, colors.copies, 0);
    if (selection && !paste) this.box(camera, selection, colors.selection, 0.13, hasHandles);
    if (!paste) return;
    this.box(camera, paste, colors.paste, 0.16);
    if (!this.lattice) return;
    const { x, y, step, columns, rows } = this.lattice;
    const [left, top] = this.pixelOf(camera, { x: paste.x + x, y: paste.y + y });
    const far = { x: paste.x + x + step * BigInt(columns), y: paste.y + y + step * BigInt(rows) };
    const [right, bottom] = this.pixelOf(camera, far);
    this.context.imageSmoothingEnabled = false;
    this.context.globalAlpha = 0.8;
    this.context.drawImage(this.pasted, left, top, Math.max(1, right - left), Math.max(1, bottom - top));
    this.context.globalAlpha = 1;
  }

  /** The device pixel at a cell's top-left corner. */
  private pixelOf(camera: Camera, { x, y }: Point): [number, number] {
    const place = (cell: bigint, centre: bigint, extent: number): number => {
      const offset = window.devicePixelRatio * toPixels((cell << FRACTION_BITS) - centre, camera.zoom);
      return Math.round(extent / 2 + Math.max(-FAR, Math.min(FAR, offset)));
    };
    return [place(x, camera.x, this.canvas.width), place(y, camera.y, this.canvas.height)];
  }

  private box(camera: Camera, rect: Rect, color: string, cover: number, hasHandles = false): void {
    const { canvas, context } = this;
    const ratio = window.devicePixelRatio;
    const [left, top] = this.pixelOf(camera, rect);
    if (left > canvas.width || top > canvas.height) return;
    const [right, bottom] = this.pixelOf(camera, { x: rect.x + rect.width, y: rect.y + rect.height });
    if (right < 0 || bottom < 0) return;
    const widened = (from: number, to: number): [start: number, length: number] => {
      const length = Math.max(LEAST_SIDE * ratio, to - from);
      return [Math.round((from + to - length) / 2), length];
    };
    const [[x, width], [y, height]] = [widened(left, right), widened(top, bottom)];
    Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: Math.max(1, Math.round(ratio)) });
    context.globalAlpha = cover;
    context.fillRect(x, y, width, height);
    context.globalAlpha = 1;
    const half = context.lineWidth / 2;
    context.strokeRect(x - half, y - half, width + 2 * half, height + 2 * half);
    if (!hasHandles) return;
    const side = Math.round(HANDLE_SIDE * ratio);
    for (const cornerX of [x, x + width]) {
      for (const cornerY of [y, y + height]) context.fillRect(cornerX - (side >> 1), cornerY - (side >> 1), side, side);
    }
  }
}
