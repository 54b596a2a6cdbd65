import type { Offset } from "../canvas/viewport.js";
import type { Point } from "../shared/camera.js";
import type { Outcome } from "../shared/protocol.js";
import { attempt } from "../ui/events.js";
import { showNotice } from "../ui/notices.js";
import type { Changes } from "./changes.js";
import type { Palette } from "./palette.js";
import type { Player } from "./player.js";
import type { Tool } from "./toolbox.js";

/** In cells. Two points of a stroke that are further apart are not joined: the camera has moved between them. */
const LONGEST_LINE = 10_000;

/** The cells of a straight line, without `from` and with `to`. */
function line(from: Point, to: Point): Point[] {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  if (length > LONGEST_LINE) return [to];
  const along = (distance: number, i: number): bigint => BigInt(Math.round((distance * (i + 1)) / length));
  return Array.from({ length }, (_, i) => ({ x: from.x + along(dx, i), y: from.y + along(dy, i) }));
}

export class Pencil implements Tool {
  readonly pointsAtCell = true;
  private stroke?: { last: Point; readonly wasPlaying: boolean };

  constructor(
    private readonly changes: Changes,
    private readonly player: Player,
    private readonly palette: Palette,
  ) {}

  press(at?: Offset): void {
    const { viewport, worker } = this.changes;
    this.stroke = undefined;
    if (viewport.camera.zoom < 0) {
      showNotice("Zoom in until single cells show, then draw.");
      return;
    }
    const cell = viewport.cellAt(at);
    this.stroke = { last: cell, wasPlaying: this.player.isPlaying };
    this.draw(() => worker.call("beginStroke", { ...cell, state: this.palette.state }));
  }

  drag(to: Offset): void {
    if (!this.stroke) return;
    const cell = this.changes.viewport.cellAt(to);
    const cells = line(this.stroke.last, cell);
    this.stroke.last = cell;
    if (cells.length > 0) this.draw(() => this.changes.worker.call("continueStroke", cells));
  }

  release(): void {
    this.stroke = undefined;
  }

  abandon(): void {
    const { changes, stroke } = this;
    this.release();
    if (!stroke) return;
    void attempt(() => changes.beside({}, () => changes.worker.call("abandonStroke")));
    if (stroke.wasPlaying) void attempt(() => this.player.play());
  }

  enter(): void {
    this.press();
    this.release();
  }

  private draw(request: () => Promise<Outcome>): void {
    void attempt(() => this.changes.make("Drawing", request));
  }
}
