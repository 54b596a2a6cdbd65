// Keeping what matters in view.
import { greatest, log2Of } from "../../base/arithmetic.js";
import { contains, type Rect } from "../../pattern/tree.js";
import { centreOf, fitted } from "../shared/camera.js";
import type { WorkerClient } from "../ui/worker-client.js";
import type { Viewport } from "./viewport.js";

/** A pattern that is fewer pixels across than 2 to this power is hard to find. */
const LEAST_SEEN_BITS = 4;

export function rectInView(viewport: Viewport): Rect {
  const { width, height } = viewport.size;
  const first = viewport.cellAt({ right: -width / 2, down: -height / 2 });
  const last = viewport.cellAt({ right: width / 2, down: height / 2 });
  return { ...first, width: last.x - first.x + 1n, height: last.y - first.y + 1n };
}

function spanBits({ width, height }: Rect): number {
  return log2Of(greatest(width, height));
}

/** Fits the pattern if a change has left none of it in view, or has shrunk it from the box `before` to a speck. */
export async function keepInView(viewport: Viewport, worker: WorkerClient, before?: Rect | null): Promise<void> {
  const bounds = viewport.figures?.bounds;
  if (!bounds) return;
  const hasShrunk = !before || spanBits(bounds) + 1 <= spanBits(before);
  const isSpeck = hasShrunk && spanBits(bounds) + viewport.camera.zoom < LEAST_SEEN_BITS && viewport.camera.zoom < 2;
  const view = rectInView(viewport);
  if (isSpeck || !(contains(view, bounds) || (await worker.call("boundsIn", view)))) await viewport.fit();
}

/** Centres a box, and zooms only if it would be too large or too small to make out. */
export function bringIntoView(viewport: Viewport, box: Rect): void {
  const { zoom } = viewport.camera;
  const closest = fitted(box, viewport.size).zoom;
  const isSpeck = spanBits(box) + zoom < LEAST_SEEN_BITS;
  viewport.moveTo({ ...centreOf(box), zoom: Math.min(closest, isSpeck ? Math.max(zoom, 3) : zoom) });
}
