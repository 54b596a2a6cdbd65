// Which ways the things in a node go, judged by the 32x32 windows that tile it. That takes no look-up, so it comes
// before any proof of motion. It only says which shortcuts are worth trying, and no result depends on it.
import { childOf, hintOf, Node, setHint } from "../store/node";
import { BACKWARD, FORWARD, motionOf, WINDOW_LEVEL } from "./motion";
import { hasGivenUp, mayGoOn } from "./records";

/** Some window has no velocity. The other bits may then be incomplete. */
export const HAS_STUCK: u32 = 1;
export const HAS_FORWARD: u32 = 2;
export const HAS_BACKWARD: u32 = 4;
/** Some window has cells only near its edge, too few to show which way they go. */
export const HAS_UNCLEAR: u32 = 8;

/** Higher nodes count as stuck: their lanes would not fit in 32 bits, nor the recursion on the stack. */
const HIGHEST_LEVEL: u32 = 30;

function trafficOfWindow(node: Node): u32 {
  const motion = motionOf(node, WINDOW_LEVEL);
  if (motion & FORWARD) return motion & BACKWARD ? HAS_UNCLEAR : HAS_FORWARD;
  return motion & BACKWARD ? HAS_BACKWARD : HAS_STUCK;
}

function trafficOfChildren(node: Node, level: u32): u32 {
  // In busy places some child is nearly always known already to be stuck.
  let traffic =
    hintOf(childOf(node, 0)) | hintOf(childOf(node, 1)) | hintOf(childOf(node, 2)) | hintOf(childOf(node, 3));
  for (let i: u32 = 0; i < 4 && (traffic & HAS_STUCK) === 0; i++) traffic |= trafficOf(childOf(node, i), level - 1);
  return traffic;
}

/** The node's traffic, which is 0 only if it is empty. If that cannot be found within the allowance, it is stuck. */
export function trafficOf(node: Node, level: u32): u32 {
  if (node === 0 || hintOf(node) !== 0) return hintOf(node);
  if (level > HIGHEST_LEVEL || !mayGoOn(0)) return HAS_STUCK;
  const traffic = level === WINDOW_LEVEL ? trafficOfWindow(node) : trafficOfChildren(node, level);
  if (!hasGivenUp()) setHint(node, traffic);
  return traffic;
}

/** Whether the node has a chance of being pure. */
export function isOneWay(node: Node, level: u32): bool {
  const traffic = trafficOf(node, level);
  return (traffic & HAS_STUCK) === 0 && (traffic & (HAS_FORWARD | HAS_BACKWARD)) !== (HAS_FORWARD | HAS_BACKWARD);
}
