// Drawing cells, and the palette of states to draw them in.
import type { Cell } from "../pattern/cells.js";
import { type Theme, toHex } from "../render/palette.js";
import type { Point } from "./camera.js";
import { element, on, setPressed, showError, showNotice } from "./dom.js";
import type { Engine } from "./engine.js";
import type { Player } from "./player.js";
import type { About } from "./protocol.js";
import type { Stage } from "./stage.js";

/** A longer gap in a stroke is the camera moving, not the hand. */
const LONGEST_LINE = 10_000;

/** The cells after `from`, up to `to`. */
function line(from: Point, to: Point, state: number): Cell[] {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  if (length > LONGEST_LINE) return [{ ...to, state }];
  const along = (distance: number, i: number): bigint => BigInt(Math.round((distance * (i + 1)) / length));
  return Array.from({ length }, (_, i) => ({ x: from.x + along(dx, i), y: from.y + along(dy, i), state }));
}

export class Pencil {
  active = false;
  private about?: About;
  private theme: Theme = "dark";
  private stroke?: { readonly state: Promise<number>; last: Point };
  private readonly states = element<HTMLSelectElement>("state");

  constructor(
    private readonly engine: Engine,
    private readonly stage: Stage,
    private readonly player: Player,
  ) {
    on("move", "click", () => this.setActive(false));
    on("draw", "click", () => this.setActive(true));
    on("undo", "click", () => this.undo());
    on(this.states, "change", () => this.showSwatch());
  }

  offer(about: About): void {
    this.about = about;
    const option = (state: number): HTMLOptionElement =>
      new Option(`${state} ${about.stateNames[state] ?? ""}`.trim(), String(state), false, state === 1);
    this.states.replaceChildren(...about.colors.dark.map((_, state) => option(state)));
    this.showSwatch();
  }

  setTheme(theme: Theme): void {
    this.theme = theme;
    this.showSwatch();
  }

  setActive(active: boolean): void {
    this.active = active;
    this.stage.aiming = active;
    setPressed("move", !active);
    setPressed("draw", active);
    element("palette").hidden = !active;
    this.stage.canvas.classList.toggle("drawing", active);
    this.stage.pointAt(undefined);
    void this.stage.refresh();
  }

  begin(cell: Point): void {
    this.stroke = undefined;
    if (this.stage.camera.zoom < 0) {
      showNotice("Zoom in until single cells show, then draw.");
      return;
    }
    this.player.forget(this.stage.generation);
    const state = this.engine.call("beginStroke", { ...cell, state: this.states.selectedIndex });
    this.stroke = { state, last: cell };
    this.showAfter(state);
  }

  extend(cell: Point): void {
    if (!this.stroke) return;
    const { state, last } = this.stroke;
    if (last.x === cell.x && last.y === cell.y) return;
    this.stroke.last = cell;
    this.showAfter(state.then((drawn) => this.engine.call("continueStroke", line(last, cell, drawn))));
  }

  /** Takes back the stroke in progress, which has turned out to be the start of a pinch. */
  abandon(): void {
    if (this.stroke) this.showAfter(this.stroke.state.then(() => this.engine.call("undo")));
    this.end();
  }

  end(): void {
    this.stroke = undefined;
  }

  private undo(): void {
    this.player.forget(this.stage.generation);
    this.showAfter(this.engine.call("undo"));
  }

  private showAfter(change: Promise<unknown>): void {
    change.then(() => this.stage.refresh(), showError);
  }

  private showSwatch(): void {
    const color = this.about?.colors[this.theme][this.states.selectedIndex];
    if (color) element("swatch").style.background = toHex(color);
  }
}
