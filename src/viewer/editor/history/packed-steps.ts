// A chapter's steps as plain data, and back.
import { badInput } from "../../../base/errors.js";
import type { Work } from "../../../base/job.js";
import type { Store } from "../../../store/store.js";
import type { PackedChapter } from "../../shared/stored-work.js";
import { NodePacker, unpackNodes } from "./packed-nodes.js";
import { byWorth, lineOf, rootsOf, type Snapshot, type Step, snapshotsOf } from "./steps.js";

/** The steps that fit in an allowance. */
export interface Kept {
  readonly steps: readonly Step[];
  /** The number of each kept snapshot's root among `nodes`. */
  readonly roots: ReadonlyMap<Snapshot, number>;
  readonly nodes: Int32Array;
}

/** Packs the step at `at` with its origin and its start, and as many others as `allowance` more bytes will hold. */
export function* keepWithin(steps: readonly Step[], at: number, allowance: number): Work<Kept> {
  const { present, origin } = steps[at];
  const { store } = present.tree;
  const pinned = rootsOf(snapshotsOf(steps));
  const pin = { roots: () => pinned };
  const packer = new NodePacker(store);
  const roots = new Map<Snapshot, number>();
  function* add(snapshots: readonly Snapshot[], limit?: number): Work<void> {
    for (const snapshot of snapshots) {
      const root = yield* packer.add(snapshot.tree, limit);
      if (root === undefined) return;
      roots.set(snapshot, root);
    }
  }
  store.pins.add(pin);
  try {
    yield* add([present, origin, ...lineOf(origin).slice(-1)]);
    yield* add([...snapshotsOf(byWorth(steps, at))], packer.bytes + allowance);
    const isWhole = (step: Step): boolean => roots.has(step.present) && roots.has(step.origin);
    return { steps: steps.filter(isWhole), roots, nodes: packer.result() };
  } finally {
    packer.dispose();
    store.pins.delete(pin);
  }
}

/** The latest origin before a snapshot that has been kept. */
export function keptBefore({ earlier }: Snapshot, { roots }: Kept): Snapshot | undefined {
  let origin = earlier;
  while (origin && !roots.has(origin)) origin = origin.earlier;
  return origin;
}

export function* packSteps(steps: readonly Step[], at: number, allowance: number): Work<Omit<PackedChapter, "title">> {
  const kept = yield* keepWithin(steps, at, allowance);
  const snapshots = [...kept.roots.keys()].sort((a, b) => Number(a.generation - b.generation));
  const indices = new Map<Snapshot | undefined, number>(snapshots.map((snapshot, index) => [snapshot, index]));
  return {
    nodes: kept.nodes,
    snapshots: snapshots.map((snapshot) => {
      const { id, generation, tree } = snapshot;
      const root = { node: kept.roots.get(snapshot) as number, level: tree.level, x: tree.x, y: tree.y };
      return { id, generation, ...root, earlier: indices.get(keptBefore(snapshot, kept)) };
    }),
    steps: kept.steps.map(({ note, present, origin }) => ({
      note,
      present: indices.get(present) as number,
      origin: indices.get(origin) as number,
    })),
    at: kept.steps.indexOf(steps[at]),
  };
}

/** The steps' trees must be pinned before the next yield. */
export function* unpackSteps(store: Store, packed: PackedChapter): Work<Step[]> {
  const find = yield* store.retryAfterCollecting(() => unpackNodes(store, packed.nodes));
  const snapshots: Snapshot[] = [];
  for (const { id, generation, node, level, x, y, earlier = -1 } of packed.snapshots) {
    const tree = { store, node: find(node, level), level, x, y };
    snapshots.push({ id, generation, tree, earlier: snapshots[earlier] });
  }
  const steps = packed.steps.map(({ note, ...step }) => ({
    note,
    present: snapshots[step.present],
    origin: snapshots[step.origin],
  }));
  if (!steps[packed.at] || steps.some((step) => !step.present || !step.origin)) throw badInput("its steps are damaged");
  return steps;
}
