// The canvas, the camera, and the fetching of frames. One frame is asked for at a time, so a slow one never builds a queue.
import type { Motion } from "../../analysis/period/speed.js";
import type { Theme } from "../../render/palette.js";
import { type Camera, cellAt, fitted, latticeFor, type Point, panned, type Size, zoomed } from "../shared/camera.js";
import type { Figures, PatternInfo } from "../shared/protocol.js";
import { element, showError } from "../ui/dom.js";
import { showFigures, showPosition } from "../ui/readout.js";
import type { WorkerClient } from "../ui/worker-client.js";
import { Painter } from "./painter.js";

/** CSS pixels from the centre of the view. */
export interface Offset {
  readonly right: number;
  readonly down: number;
}

const CENTRE: Offset = { right: 0, down: 0 };

export class Viewport {
  readonly canvas = element<HTMLCanvasElement>("canvas");
  camera: Camera = { x: 0n, y: 0n, zoom: 4 };
  size: Size = { width: 1, height: 1 };
  /** The ship that the camera travels with. */
  motion?: Motion;
  /** Whether the cell under the pointer is outlined. */
  outlinesCursor = false;
  private theme: Theme = "dark";
  private info?: PatternInfo;
  private figures?: Figures;
  private spare?: ArrayBuffer;
  private pointer?: Offset;
  private readonly painter = new Painter(this.canvas);
  private fetching?: Promise<void>;
  private readonly waiters: Array<() => void> = [];
  /** Whether something has changed since the latest frame was asked for. */
  private stale = false;
  private wantsFit = false;
  private painting = false;

  constructor(private readonly worker: WorkerClient) {
    new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: contentRect.width, height: contentRect.height };
      void this.refresh();
    }).observe(this.canvas);
  }

  /** The generation in view. */
  get generation(): bigint {
    return this.figures?.generation ?? 0n;
  }

  /** Whether there are cells, and the view misses their bounding box. */
  get isPatternOutOfView(): boolean {
    const bounds = this.figures?.bounds ?? null;
    const { columns, rows } = latticeFor(this.camera, this.size, bounds);
    return bounds !== null && columns * rows === 0;
  }

  show(info: PatternInfo): Promise<void> {
    this.info = info;
    if (!info.isNew) return this.refresh();
    this.painter.accept(undefined);
    return this.fit();
  }

  setTheme(theme: Theme): void {
    this.theme = theme;
    void this.refresh();
  }

  /** Fits the pattern as it is in the next frame. */
  fit(): Promise<void> {
    this.wantsFit = true;
    return this.refresh();
  }

  moveTo(camera: Camera): void {
    this.camera = camera;
    void this.refresh();
  }

  pan(right: number, down: number): void {
    this.moveTo(panned(this.camera, right, down));
  }

  zoomTo(zoom: number, { right, down }: Offset = CENTRE): void {
    this.moveTo(zoomed(this.camera, zoom, right, down));
  }

  /** Zooms by whole powers of two, from the nearest one. */
  zoomBy(doublings: number): void {
    this.zoomTo((doublings > 0 ? Math.floor : Math.ceil)(this.camera.zoom) + doublings);
  }

  cellAt({ right, down }: Offset = CENTRE): Point {
    return cellAt(panned(this.camera, right, down));
  }

  /** Without a pointer, the coordinates shown are those of the centre. */
  pointAt(pointer: Offset | undefined): void {
    this.pointer = pointer;
    if (this.outlinesCursor) this.repaint();
    else showPosition(this.cellAt(pointer), this.camera.zoom);
  }

  /** Settles when a frame that was asked for after this call has come. */
  refresh(): Promise<void> {
    this.stale = true;
    this.repaint();
    return new Promise((resolve) => {
      this.waiters.push(resolve);
      this.fetching ??= this.fetchFrames();
    });
  }

  private async fetchFrames(): Promise<void> {
    // Changes made in the same task share one frame.
    await undefined;
    while (this.stale) {
      this.stale = false;
      const waiters = this.waiters.splice(0);
      await this.fetchFrame().catch(showError);
      for (const resolve of waiters) resolve();
    }
    this.fetching = undefined;
    this.repaint();
  }

  private async fetchFrame(): Promise<void> {
    const { camera, size, theme, motion, info, wantsFit, spare } = this;
    if (!info) return;
    this.wantsFit = false;
    this.spare = undefined;
    const follow = motion && this.figures && { ...motion, since: this.figures.generation };
    const frame = await this.worker.call("frame", { camera, size, theme, follow, spare });
    this.figures = frame.figures;
    if (wantsFit) this.moveTo(fitted(frame.figures.bounds, this.size));
    else this.camera = { ...this.camera, x: this.camera.x + frame.drift.x, y: this.camera.y + frame.drift.y };
    if (info === this.info) this.painter.accept(frame);
    this.spare = frame.pixels.buffer;
    this.repaint();
  }

  private repaint(): void {
    this.canvas.setAttribute("aria-busy", "true");
    if (this.painting) return;
    this.painting = true;
    requestAnimationFrame(() => {
      this.painting = false;
      const { info, figures, camera } = this;
      if (!info || !figures) return;
      const cell = this.cellAt(this.pointer);
      const cursor = this.outlinesCursor && camera.zoom >= 0 ? cell : undefined;
      this.painter.paint(camera, this.size, { background: info.colors[this.theme][0], grid: info.grid, cursor });
      showFigures(figures);
      showPosition(cell, camera.zoom);
      this.canvas.setAttribute("aria-busy", String(this.fetching !== undefined));
    });
  }
}
