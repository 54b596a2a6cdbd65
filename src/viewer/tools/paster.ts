// What is being pasted, from when it is lifted until it lands.
import type { Rect } from "../../pattern/tree.js";
import type { Offset } from "../canvas/viewport.js";
import type { Point } from "../shared/camera.js";
import { type Extent, type Outcome, type PasteMode, rectAround, type Turn } from "../shared/protocol.js";
import { element, setText } from "../ui/dom.js";
import { attempt, on } from "../ui/events.js";
import { describeExtent, describePoint } from "../ui/readout.js";
import type { Changes } from "./changes.js";
import type { Tool, Toolbox } from "./toolbox.js";

export class Paster implements Tool {
  /** The cell at the middle of the preview. */
  private middle: Point = { x: 0n, y: 0n };
  private extent?: Extent;
  /** Where the middle is from the cell under a finger that drags it. A mouse needs none, since the preview follows it. */
  private grip?: Point;
  private hasDragged = false;

  constructor(
    private readonly changes: Changes,
    toolbox: Toolbox,
  ) {
    const { viewport } = changes;
    viewport.extras.push(() => ({ paste: this.region }));
    viewport.watchers.push(({ info }) => info && this.cancel());
    toolbox.watchers.push(() => toolbox.name !== "select" && this.cancel());
    changes.afterEach.push(({ floating }) => {
      if (!floating) return;
      if (!this.isPasting) this.middle = viewport.cellAt(viewport.pointer);
      this.extent = floating;
      toolbox.choose("select");
      this.show();
    });
    on("land", "click", () => this.land());
    on("drop", "click", () => this.cancel());
  }

  get isPasting(): boolean {
    return this.extent !== undefined;
  }

  /** Lifts a text, or else what was last copied in this page. */
  lift(text?: string): Promise<Outcome> {
    return this.changes.make("Pasting", (insist) => this.changes.worker.call("lift", { text, insist }), "beside");
  }

  turn(turn: Turn): Promise<unknown> {
    const turnIt = async (): Promise<Outcome> => {
      const outcome = await this.changes.worker.call("turnPaste", turn);
      return this.isPasting ? outcome : {};
    };
    return this.changes.make("Turning", turnIt, "beside");
  }

  /** Moves the preview by so many cells, or by so many pixels where a cell is less than one. */
  nudge(right: number, down: number): void {
    const bits = BigInt(Math.max(0, Math.ceil(-this.changes.viewport.camera.zoom)));
    this.moveTo({ x: this.middle.x + (BigInt(right) << bits), y: this.middle.y + (BigInt(down) << bits) });
  }

  /** False if nothing was being pasted. */
  cancel(): boolean {
    if (!this.isPasting) return false;
    this.end();
    void this.changes.worker.call("dropPaste");
    return true;
  }

  hover(at: Offset, isTouch: boolean): void {
    if (!isTouch) this.moveTo(this.changes.viewport.cellAt(at));
  }

  /** A click lands it. A finger would hide where, so it only moves the preview: by a drag, or to where it taps. */
  press(at: Offset, isTouch: boolean): void {
    const cell = this.changes.viewport.cellAt(at);
    this.grip = isTouch ? { x: this.middle.x - cell.x, y: this.middle.y - cell.y } : undefined;
    this.hasDragged = false;
    if (isTouch) return;
    this.moveTo(cell);
    this.enter();
  }

  drag(to: Offset): void {
    const { x, y } = this.changes.viewport.cellAt(to);
    this.hasDragged = true;
    if (this.grip) this.moveTo({ x: x + this.grip.x, y: y + this.grip.y });
  }

  release(): void {
    if (this.grip && !this.hasDragged) this.moveTo({ x: this.middle.x - this.grip.x, y: this.middle.y - this.grip.y });
    this.grip = undefined;
  }

  enter(): void {
    void attempt(() => this.land());
  }

  private get region(): Rect | undefined {
    return this.extent && rectAround(this.middle, this.extent);
  }

  private async land(): Promise<void> {
    if (!this.isPasting) return;
    const request = { middle: this.middle, mode: element<HTMLSelectElement>("paste-mode").value as PasteMode };
    this.end();
    await this.changes.inTurn(() => this.changes.make("Pasting", () => this.changes.worker.call("landPaste", request)));
  }

  private moveTo(middle: Point): void {
    if (middle.x === this.middle.x && middle.y === this.middle.y) return;
    this.middle = middle;
    this.show();
  }

  private end(): void {
    this.extent = undefined;
    this.show();
  }

  private show(): void {
    const { region } = this;
    const { viewport } = this.changes;
    viewport.marks.paste = region;
    document.body.classList.toggle("pasting", region !== undefined);
    setText("paste-place", region ? `${describeExtent(region)} at ${describePoint(region)}` : "");
    void viewport.refresh();
  }
}
