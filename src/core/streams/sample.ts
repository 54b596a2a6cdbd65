// Whether an ordinary step is spending its time on streams that pass each other.
import { frameAt, nodesOf } from "../hashlife/frame";
import { area, wordAt } from "../store/context";
import { AREA_LEVEL, ROOT_LEVEL } from "../store/layout";
import { childOf } from "../store/node";
import { allow, mayGoOn, slotOf } from "./records";
import { HAS_BACKWARD, HAS_FORWARD, HAS_STUCK, trafficOf } from "./traffic";

/** Notes that a sample may make: a small share of the work between two pauses. */
const ALLOWANCE: i32 = 600;
const MOST_SAMPLED: u32 = 4;
/** Ships of one direction alone are moved without being stepped, but first have to be examined. That saves some of their work. */
const ONE_WAY_SHARE: f32 = 0.4;

/**
 * Of the nodes of `level` that this thread is stepping, or of the lowest if it has none so low, the share of the work
 * that layers would save: all of it for a node that holds ships of both directions and nothing else. It is negative if that cannot be said.
 */
export function shareToSave(level: u32): f32 {
  const lowest = load<u32>(area, AREA_LEVEL);
  const at = max(level, lowest);
  if (lowest === 0 || at > load<u32>(ROOT_LEVEL)) return -1;
  const frame = frameAt(at);
  const sampled = min(frame.count, MOST_SAMPLED);
  let saved: f32 = 0;
  for (let i: u32 = 0; i < sampled; i++) {
    allow(ALLOWANCE);
    if (!mayGoOn(1)) return -1;
    // In a short step the frame holds slots that stand for nodes.
    const slot = wordAt(nodesOf(frame), (i * frame.count) / sampled);
    const traffic = trafficOf(slotOf(childOf(slot, 0), childOf(slot, 1), childOf(slot, 2), childOf(slot, 3)), at);
    if ((traffic & HAS_STUCK) === 0) saved += traffic & HAS_FORWARD && traffic & HAS_BACKWARD ? 1 : ONE_WAY_SHARE;
  }
  return saved / <f32>sampled;
}
