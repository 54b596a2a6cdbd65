// The canvas, the camera, and the fetching of frames. One frame is asked for at a time, so a slow one never builds a queue.
import type { Motion } from "../../analysis/period/speed.js";
import type { Theme } from "../../render/palette.js";
import { type Camera, cellAt, fitted, type Point, panned, type Size, zoomed } from "../shared/camera.js";
import type { Extras, Figures, Frame, PatternInfo } from "../shared/frame.js";
import { element } from "../ui/dom.js";
import { showError } from "../ui/notices.js";
import { showFigures, showPosition } from "../ui/readout.js";
import type { WorkerClient } from "../ui/worker-client.js";
import { type Marks, Overlay } from "./overlay.js";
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
  theme: Theme = "dark";
  /** Of the frame in view. */
  info?: PatternInfo;
  figures?: Figures;
  pointer?: Offset;
  /** The ship that the camera travels with. */
  motion?: Motion;
  /** Whether the cell under the pointer is outlined. */
  outlinesCursor = false;
  readonly marks: Marks = {};
  /** Where the camera was when each pattern was last in view. */
  readonly cameras = new Map<number, Camera>();
  /** Each adds to the request for a frame. */
  readonly extras: Array<() => Extras> = [];
  /** Each is told of every frame, once `info` and `figures` are its. */
  readonly watchers: Array<(frame: Frame) => void> = [];
  private spare?: ArrayBuffer;
  private readonly painter = new Painter(this.canvas);
  private readonly overlay = new Overlay(this.canvas);
  private isStarted = false;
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

  /** Until this is called the worker has no pattern, and no frame is asked for. */
  start(): Promise<void> {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.size = { width, height };
    this.isStarted = true;
    return this.refresh();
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

  /** Paints the latest frame again, with the camera and the marks as they are now. */
  repaint(): void {
    this.canvas.setAttribute("aria-busy", "true");
    if (this.painting) return;
    this.painting = true;
    requestAnimationFrame(() => {
      this.painting = false;
      const { info, camera } = this;
      if (!info) return;
      const cell = this.cellAt(this.pointer);
      const cursor = this.outlinesCursor && camera.zoom >= 0 ? cell : undefined;
      const [background] = info.colors[this.theme];
      this.painter.paint(camera, this.size, { background, grid: info.grid, cursor });
      this.overlay.paint(camera, background, this.marks);
      showPosition(cell, camera.zoom);
      this.canvas.setAttribute("aria-busy", String(this.fetching !== undefined));
    });
  }

  private async fetchFrames(): Promise<void> {
    // Changes made in the same task share one frame.
    await undefined;
    while (this.stale) {
      this.stale = false;
      const waiters = this.waiters.splice(0);
      if (this.isStarted) await this.fetchFrame().catch(showError);
      for (const resolve of waiters) resolve();
    }
    this.fetching = undefined;
    this.repaint();
  }

  private async fetchFrame(): Promise<void> {
    const { camera, size, theme, motion, figures, info, wantsFit, spare } = this;
    this.wantsFit = false;
    this.spare = undefined;
    const follow = motion && figures && { ...motion, origin: figures.origin, generation: figures.generation };
    const extras: Extras = Object.assign({}, ...this.extras.map((ask) => ask()));
    const frame = await this.worker.call("frame", {
      camera,
      size,
      theme,
      spare,
      follow,
      chapter: info?.chapter,
      ...extras,
    });
    this.figures = frame.figures;
    this.info = frame.info ?? info;
    const isOtherPattern = this.info?.pattern !== info?.pattern;
    if (isOtherPattern && info) this.cameras.set(info.pattern, this.camera);
    const earlier = isOtherPattern && frame.info && !wantsFit ? this.cameras.get(frame.info.pattern) : undefined;
    if (isOtherPattern || wantsFit) this.moveTo(earlier ?? fitted(frame.figures.bounds, this.size));
    else this.camera = { ...this.camera, x: this.camera.x + frame.drift.x, y: this.camera.y + frame.drift.y };
    this.painter.accept(frame.cells);
    this.overlay.accept(frame.paste);
    this.spare = frame.cells.pixels.buffer;
    showFigures(frame.figures);
    for (const watch of this.watchers) watch(frame);
    this.repaint();
  }
}
