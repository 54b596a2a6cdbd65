// The mouse, the wheel and fingers on the canvas.

import type { Offset, Viewport } from "../canvas/viewport.js";
import { on } from "../ui/dom.js";
import type { Pencil } from "./pencil.js";

/** Doublings of the scale for each pixel, line and page that a wheel turns. */
const WHEEL_RATES = [1 / 200, 1 / 6, 1];
/** A pinch on a touchpad comes as a wheel with Ctrl held, in much smaller amounts. */
const PINCH_BOOST = 3;
const SHIFT_BOOST = 8;

export function listenForGestures(viewport: Viewport, pencil: Pencil): void {
  const { canvas } = viewport;
  const pointers = new Map<number, Offset>();
  let drawing = false;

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

  function release({ pointerId }: PointerEvent): void {
    pointers.delete(pointerId);
    drawing = false;
    pencil.end();
  }

  on(canvas, "pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, offsetOf(event));
    viewport.pointAt(offsetOf(event));
    if (drawing) pencil.abandon();
    drawing = pencil.active && pointers.size === 1 && event.button === 0 && !event.shiftKey;
    if (drawing) pencil.begin(viewport.cellAt(offsetOf(event)));
  });
  on(canvas, "pointermove", (event) => {
    const offset = offsetOf(event);
    viewport.pointAt(offset);
    if (!pointers.has(event.pointerId)) return;
    const before = pinch();
    pointers.set(event.pointerId, offset);
    const after = pinch();
    if (drawing) return pencil.extend(viewport.cellAt(offset));
    viewport.pan(before.right - after.right, before.down - after.down);
    if (before.spread > 0 && after.spread > 0) {
      viewport.zoomTo(viewport.camera.zoom + Math.log2(after.spread / before.spread), after);
    }
  });
  on(canvas, "pointerup", release);
  on(canvas, "pointercancel", release);
  on(canvas, "pointerleave", () => viewport.pointAt(undefined));
  on(canvas, "dblclick", (event) => {
    if (!pencil.active) viewport.zoomTo(Math.floor(viewport.camera.zoom) + 2, offsetOf(event));
  });
  on(canvas, "wheel", (event) => {
    event.preventDefault();
    const rate = WHEEL_RATES[event.deltaMode] * (event.ctrlKey ? PINCH_BOOST : 1);
    // Some systems turn the wheel sideways while Shift is held.
    const turn = event.shiftKey ? SHIFT_BOOST * (event.deltaY || event.deltaX) : event.deltaY;
    viewport.zoomTo(viewport.camera.zoom - turn * rate, offsetOf(event));
  });
}
