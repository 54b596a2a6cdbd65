// The mouse, the wheel and fingers on the canvas.
import type { Offset, Viewport } from "../canvas/viewport.js";
import { on } from "../ui/events.js";
import type { Tool, Toolbox } from "./toolbox.js";

/** Doublings of the scale for each pixel, line and page that a wheel turns. */
const WHEEL_RATES = [1 / 200, 1 / 6, 1];
/** A pinch on a touchpad comes as a wheel with Ctrl held, in much smaller amounts. */
const PINCH_BOOST = 3;
const SHIFT_BOOST = 8;
/** A finger may be the first of a pinch, so a tool hears of it only once it has moved this many pixels, or lifted. */
const FINGER_SLIP = 8;

export function listenForGestures(viewport: Viewport, toolbox: Toolbox): void {
  const { canvas } = viewport;
  const pointers = new Map<number, Offset>();
  /** The tool that has the drag in progress. `from` is where a finger came down, until the tool is told. */
  let using: { readonly tool: Tool; from?: Offset } | undefined;

  function offsetOf({ clientX, clientY }: MouseEvent): Offset {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { right: clientX - left - width / 2, down: clientY - top - height / 2 };
  }

  /** The middle of the first two pointers, and the distance between them. */
  function pinch(): Offset & { readonly spread: number } {
    const [a, b = a] = pointers.values();
    const spread = Math.hypot(a.right - b.right, a.down - b.down);
    return { right: (a.right + b.right) / 2, down: (a.down + b.down) / 2, spread };
  }

  function point(event: PointerEvent): Offset {
    const offset = offsetOf(event);
    viewport.pointAt(offset);
    toolbox.tool.hover?.(offset, event.pointerType === "touch");
    return offset;
  }

  function tellOfFinger(): void {
    if (!using?.from) return;
    using.tool.press?.(using.from, true);
    using.from = undefined;
  }

  function abandon(): void {
    if (!using?.from) using?.tool.abandon?.();
    using = undefined;
  }

  on(canvas, "pointerdown", (event) => {
    // Ctrl+C copies text of the page for as long as any is selected.
    getSelection()?.removeAllRanges();
    canvas.setPointerCapture(event.pointerId);
    const offset = point(event);
    const { tool } = toolbox;
    pointers.set(event.pointerId, offset);
    abandon();
    if (!tool.press || pointers.size > 1 || event.button !== 0 || event.shiftKey) return;
    using = { tool, from: event.pointerType === "touch" ? offset : undefined };
    if (!using.from) tool.press(offset, false);
  });
  on(canvas, "pointermove", (event) => {
    const offset = point(event);
    if (!pointers.has(event.pointerId)) return;
    const before = pinch();
    pointers.set(event.pointerId, offset);
    const after = pinch();
    if (using) {
      const { from, tool } = using;
      if (from && Math.hypot(offset.right - from.right, offset.down - from.down) < FINGER_SLIP) return;
      tellOfFinger();
      tool.drag?.(offset);
      return;
    }
    viewport.pan(before.right - after.right, before.down - after.down);
    if (before.spread > 0 && after.spread > 0) {
      viewport.zoomTo(viewport.camera.zoom + Math.log2(after.spread / before.spread), after);
    }
  });
  on(canvas, "pointerup", ({ pointerId }) => {
    pointers.delete(pointerId);
    tellOfFinger();
    using?.tool.release?.();
    using = undefined;
  });
  on(canvas, "pointercancel", ({ pointerId }) => {
    pointers.delete(pointerId);
    abandon();
  });
  // Otherwise a quick drag ends in an unseen fling, and the next tap on a button only stops that.
  on(canvas, "touchmove", (event) => event.preventDefault());
  on(canvas, "pointerleave", ({ pointerType }) => {
    // A finger cannot hover, so the cell that it last touched stays the one that is inspected.
    if (pointerType !== "touch" || toolbox.name !== "inspect") viewport.pointAt(undefined);
    if (toolbox.name === "inspect") void viewport.refresh();
  });
  on(canvas, "dblclick", (event) => {
    if (toolbox.name === "move") viewport.zoomTo(Math.floor(viewport.camera.zoom) + 2, offsetOf(event));
  });
  on(canvas, "wheel", (event) => {
    event.preventDefault();
    const rate = WHEEL_RATES[event.deltaMode] * (event.ctrlKey ? PINCH_BOOST : 1);
    // Some systems turn the wheel sideways while Shift is held.
    const turn = event.shiftKey ? SHIFT_BOOST * (event.deltaY || event.deltaX) : event.deltaY;
    viewport.zoomTo(viewport.camera.zoom - turn * rate, offsetOf(event));
  });
}
