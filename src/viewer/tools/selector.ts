// The selection, and the dragging that makes it.
import { hull, type Rect } from "../../pattern/tree.js";
import type { Offset } from "../canvas/viewport.js";
import { FRACTION_BITS, fitted, type Point, toPixels } from "../shared/camera.js";
import { setShown, setText } from "../ui/dom.js";
import { on } from "../ui/events.js";
import { showNotice } from "../ui/notices.js";
import { describeExtent } from "../ui/readout.js";
import type { Changes } from "./changes.js";
import type { Tool, Toolbox } from "./toolbox.js";

/** In CSS pixels: how near to a corner a mouse and a finger take hold of it, and how far a click may slip. */
const MOUSE_GRIP = 6;
const FINGER_GRIP = 18;
const SLIP = 3;

function between(a: Point, b: Point): Rect {
  return hull({ ...a, width: 1n, height: 1n }, { ...b, width: 1n, height: 1n });
}

export class Selector implements Tool {
  /** Each is told when the selection changes. */
  readonly watchers: Array<() => void> = [];
  private dragging?: { readonly anchor: Point; readonly from: Offset; readonly old?: Rect; hasMoved: boolean };
  /** The corner that Enter has set, while the other is still to come. */
  private typedCorner?: Point;

  constructor(
    private readonly changes: Changes,
    private readonly toolbox: Toolbox,
  ) {
    const { viewport } = changes;
    let pattern: number | undefined;
    viewport.watchers.push(() => {
      if (viewport.info?.pattern !== pattern) this.select(undefined);
      pattern = viewport.info?.pattern;
    });
    changes.afterEach.push(({ selection }) => selection && this.select(selection));
    toolbox.watchers.push(() => {
      viewport.marks.hasHandles = toolbox.name === "select";
    });
    on("select-all", "click", () => changes.inTurn(() => this.selectAll()));
    on("shrink", "click", () => changes.inTurn(() => this.shrink()));
  }

  get selection(): Rect | undefined {
    return this.changes.viewport.marks.selection;
  }

  select(selection: Rect | undefined): void {
    const { viewport } = this.changes;
    viewport.marks.selection = selection;
    this.typedCorner = undefined;
    document.body.classList.toggle("has-selection", selection !== undefined);
    setShown("selected", selection !== undefined);
    setText("selection", selection ? describeExtent(selection) : "");
    for (const tell of this.watchers) tell();
    viewport.repaint();
  }

  private async selectAll(): Promise<void> {
    await this.changes.beside({}, async () => {});
    const bounds = this.changes.viewport.figures?.bounds;
    this.toolbox.choose("select");
    if (bounds) this.select(bounds);
    else showNotice("There is nothing to select: the pattern is empty.");
  }

  fit(): void {
    const { viewport } = this.changes;
    if (this.selection) viewport.moveTo(fitted(this.selection, viewport.size));
  }

  press(from: Offset, isTouch: boolean): void {
    const opposite = this.cornerOpposite(from, isTouch ? FINGER_GRIP : MOUSE_GRIP);
    const anchor = opposite ?? this.changes.viewport.cellAt(from);
    this.dragging = { anchor, from, old: this.selection, hasMoved: false };
  }

  drag(to: Offset): void {
    const { dragging } = this;
    if (!dragging) return;
    dragging.hasMoved ||= Math.hypot(to.right - dragging.from.right, to.down - dragging.from.down) > SLIP;
    if (dragging.hasMoved) this.select(between(dragging.anchor, this.changes.viewport.cellAt(to)));
  }

  /** A click takes the selection away. */
  release(): void {
    if (this.dragging?.hasMoved === false) this.select(undefined);
    this.dragging = undefined;
  }

  abandon(): void {
    if (this.dragging) this.select(this.dragging.old);
    this.dragging = undefined;
  }

  enter(): void {
    const { typedCorner } = this;
    const cell = this.changes.viewport.cellAt();
    this.select(between(typedCorner ?? cell, cell));
    if (!typedCorner) this.typedCorner = cell;
  }

  private async shrink(): Promise<void> {
    const { selection, changes } = this;
    if (!selection) return;
    const box = await changes.beside({ label: "Shrinking" }, () => changes.worker.call("boundsIn", selection));
    if (box) this.select(box);
    else showNotice("The selection has no live cell.");
  }

  /** The cell of the selection that is furthest from a corner under the pointer, if one is. */
  private cornerOpposite({ right, down }: Offset, grip: number): Point | undefined {
    const { selection } = this;
    const { camera } = this.changes.viewport;
    if (!selection) return undefined;
    const opposite = (start: bigint, length: bigint, centre: bigint, pointer: number): bigint | undefined => {
      const [toFirst, toLast] = [start, start + length].map((edge) =>
        Math.abs(toPixels((edge << FRACTION_BITS) - centre, camera.zoom) - pointer),
      );
      if (Math.min(toFirst, toLast) > grip) return undefined;
      return toFirst < toLast ? start + length - 1n : start;
    };
    const x = opposite(selection.x, selection.width, camera.x, right);
    const y = opposite(selection.y, selection.height, camera.y, down);
    return x === undefined || y === undefined ? undefined : { x, y };
  }
}
