import { abs, gcd } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import type { Store } from "../../store/store.js";
import type { Walls } from "../period/live-cells.js";
import type { Motion } from "../period/speed.js";
import type { Ash } from "./ash.js";
import type { PlacedOrbit } from "./orbits.js";
import type { Output } from "./output-fields.js";
import { countAsh } from "./tally.js";

/** The direction of a motion, as `Output` names it. None at rest. */
export function directionOf({ dx, dy }: Pick<Motion, "dx" | "dy">): string | undefined {
  if (dx === 0n && dy === 0n) return undefined;
  if (dx !== 0n && dy !== 0n && abs(dx) !== abs(dy)) return `${dx / gcd(dx, dy)},${dy / gcd(dx, dy)}`;
  return `${dy < 0n ? "N" : dy > 0n ? "S" : ""}${dx < 0n ? "W" : dx > 0n ? "E" : ""}`;
}

/** The objects in orbits that were found in `store`, as a census counts them, in order of code and then of direction. */
export function* outputOf(store: Store, orbits: Ash, walls?: Walls): Work<Output[]> {
  const byDirection = new Map<string | undefined, PlacedOrbit[]>();
  for (const placed of orbits) {
    const direction = directionOf(placed.orbit);
    if (!byDirection.get(direction)?.push(placed)) byDirection.set(direction, [placed]);
  }
  const output: Output[] = [];
  for (const [direction, group] of byDirection) {
    for (const [code, count] of Object.entries(yield* countAsh(store, group, walls))) {
      output.push({ code, count, ...(direction && { direction }) });
    }
  }
  const sortKey = ({ code, direction = "" }: Output): string => `${code} ${direction}`;
  return output.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}
