// Drawing cells, and the palette of states to draw them in.
import type { Cell } from "../../pattern/cells.js";
import { type Theme, toHex } from "../../render/palette.js";
import type { Viewport } from "../canvas/viewport.js";
import type { Point } from "../shared/camera.js";
import type { PatternInfo } from "../shared/protocol.js";
import { element, on, setPressed, showError, showNotice } from "../ui/dom.js";
import type { WorkerClient } from "../ui/worker-client.js";
import type { Player } from "./player.js";

/** In cells. Two points of a stroke that are further apart are not joined: the camera has moved between them. */
const LONGEST_LINE = 10_000;

/** The cells of a straight line, without `from` and with `to`. */
function line(from: Point, to: Point, state: number): Cell[] {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  if (length > LONGEST_LINE) return [{ ...to, state }];
  const along = (distance: number, i: number): bigint => BigInt(Math.round((distance * (i + 1)) / length));
  return Array.from({ length }, (_, i) => ({ x: from.x + along(dx, i), y: from.y + along(dy, i), state }));
}

export class Pencil {
  active = false;
  private info?: PatternInfo;
  private theme: Theme = "dark";
  private stroke?: { readonly state: Promise<number>; last: Point };
  private readonly states = element<HTMLSelectElement>("state");

  constructor(
    private readonly worker: WorkerClient,
    private readonly viewport: Viewport,
    private readonly player: Player,
  ) {
    on("move", "click", () => this.setActive(false));
    on("draw", "click", () => this.setActive(true));
    on("undo", "click", () => this.undo());
    on(this.states, "change", () => this.showSwatch());
  }

  offerStates(info: PatternInfo): void {
    this.info = info;
    const option = (state: number): HTMLOptionElement =>
      new Option(`${state} ${info.stateNames[state] ?? ""}`.trim(), String(state), false, state === 1);
    this.states.replaceChildren(...info.colors.dark.map((_, state) => option(state)));
    this.showSwatch();
  }

  setTheme(theme: Theme): void {
    this.theme = theme;
    this.showSwatch();
  }

  setActive(active: boolean): void {
    this.active = active;
    this.viewport.outlinesCursor = active;
    setPressed("move", !active);
    setPressed("draw", active);
    element("palette").hidden = !active;
    this.viewport.canvas.classList.toggle("drawing", active);
    this.viewport.pointAt(undefined);
    void this.viewport.refresh();
  }

  begin(cell: Point): void {
    this.stroke = undefined;
    if (this.viewport.camera.zoom < 0) {
      showNotice("Zoom in until single cells show, then draw.");
      return;
    }
    this.player.patternChanged(this.viewport.generation);
    const state = this.worker.call("beginStroke", { ...cell, state: this.states.selectedIndex });
    this.stroke = { state, last: cell };
    this.showAfter(state);
  }

  extend(cell: Point): void {
    if (!this.stroke) return;
    const { state, last } = this.stroke;
    if (last.x === cell.x && last.y === cell.y) return;
    this.stroke.last = cell;
    this.showAfter(state.then((drawn) => this.worker.call("continueStroke", line(last, cell, drawn))));
  }

  /** Takes back the stroke in progress, which has turned out to be the start of a pinch. */
  abandon(): void {
    if (this.stroke) this.showAfter(this.stroke.state.then(() => this.worker.call("undo")));
    this.end();
  }

  end(): void {
    this.stroke = undefined;
  }

  private undo(): void {
    this.player.patternChanged(this.viewport.generation);
    this.showAfter(this.worker.call("undo"));
  }

  private showAfter(change: Promise<unknown>): void {
    change.then(() => this.viewport.refresh(), showError);
  }

  private showSwatch(): void {
    const color = this.info?.colors[this.theme][this.states.selectedIndex];
    if (color) element("swatch").style.background = toHex(color);
  }
}
