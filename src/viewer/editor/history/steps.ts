import type { Tree } from "../../../pattern/tree.js";
import type { NodeId } from "../../../store/node-id.js";
import type { StepNote } from "../../shared/stored-work.js";

/** Cells at a generation. An origin is one that was opened or edited; any other has been run from an origin. */
export interface Snapshot {
  readonly id: number;
  readonly generation: bigint;
  readonly tree: Tree;
  /** For an origin: the one that the generations before it are run from. The start has none. */
  earlier?: Snapshot;
}

export interface Step {
  readonly note: StepNote;
  readonly present: Snapshot;
  readonly origin: Snapshot;
  /** A later step of the same gesture takes this one's place. */
  readonly gesture?: number;
}

/** Ids outlast the page, in stored work, so a counter would repeat them. */
export function newId(): number {
  return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
}

/** An origin and those before it, the start last. */
export function lineOf(origin: Snapshot): Snapshot[] {
  const line = [origin];
  for (let { earlier } = origin; earlier; { earlier } = earlier) line.push(earlier);
  return line;
}

/** Every snapshot that some steps need, each after the origins before it. */
export function snapshotsOf(steps: readonly Step[]): Set<Snapshot> {
  const all = new Set<Snapshot>();
  for (const { origin, present } of steps) {
    const unseen: Snapshot[] = [];
    for (let next: Snapshot | undefined = origin; next && !all.has(next); next = next.earlier) unseen.push(next);
    for (const snapshot of unseen.reverse()) all.add(snapshot);
    all.add(present);
  }
  return all;
}

export function rootsOf(snapshots: Iterable<Snapshot>): NodeId[] {
  return Array.from(snapshots, ({ tree }) => tree.node);
}

/** The step in view first, then edits and then runs, each from the nearest. What must go is taken from the end. */
export function byWorth(steps: readonly Step[], at: number): Step[] {
  const rank = (index: number): number =>
    index === at ? 0 : Math.abs(index - at) + (steps[index].note.isRun ? steps.length : 0);
  return [...steps.keys()].sort((a, b) => rank(a) - rank(b)).map((index) => steps[index]);
}
