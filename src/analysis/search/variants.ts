// The distinct shapes that a target takes, over its phases and the symmetries of the rule.
import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { copyTo } from "../../pattern/copy.js";
import { rootedAt } from "../../pattern/matching/template.js";
import { type Rect, shift, type Tree } from "../../pattern/tree.js";
import type { NodeId, Pin } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
import { parityAt } from "../objects/parity.js";
import { withImage } from "../objects/symmetries.js";
import { using } from "../period/worlds.js";
import { AS_GIVEN, type NamedSymmetry, namedSymmetriesOf } from "./orientations.js";
import { isUnmarked, nextPhase, periodOf } from "./phases.js";

export interface Variant {
  readonly phase: number;
  readonly orientation: NamedSymmetry;
  /** Where the target's cells lie, once it has been advanced and turned. */
  readonly box: Rect;
  /** Those cells, with the corner of the box at (0, 0). */
  readonly shape: Tree;
  /** What `parityAt` must be at the corner of a match. */
  readonly parity: bigint;
}

/** Trees of one store that are safe from collection until this is disposed of. */
export class PinnedTrees implements Pin {
  private readonly nodes: NodeId[] = [];

  constructor(readonly store: Store) {
    store.pins.add(this);
  }

  add(...trees: readonly Tree[]): void {
    for (const { node } of trees) this.nodes.push(node);
  }

  roots(): NodeId[] {
    return this.nodes;
  }

  dispose(): void {
    this.store.pins.delete(this);
  }
}

/** A world's cells in `store`, whose rule has the same states. It builds nodes, and the world's tree must be made. */
export function* cellsFor(store: Store, { tree }: World): Work<Tree> {
  return tree.store === store ? tree : yield* copyTo(store, tree, (state) => state);
}

/**
 * Shows `use` each variant, the earliest phase first. `target` is on the plane. The shapes are in the store of `pinned`,
 * which keeps them.
 */
export function* eachVariant(
  target: World,
  { exact, warn }: { readonly exact: boolean; readonly warn: (message: string) => void },
  pinned: PinnedTrees,
  use: (variant: Variant) => void,
): Work<void> {
  const { store } = pinned;
  const dropsTrail = yield* isUnmarked(target);
  const period = exact ? undefined : yield* periodOf(target, dropsTrail, warn);
  const orientations = exact ? [AS_GIVEN] : yield* namedSymmetriesOf(store.rule);
  const seen = new Set<string>();

  function* offer(image: World, phase: number, orientation: NamedSymmetry): Work<void> {
    yield* image.toTree();
    const box = image.bounds() as Rect;
    const shape = yield* store.retryAfterCollecting(function* () {
      return shift(yield* rootedAt(yield* cellsFor(store, image), box), -box.x, -box.y);
    });
    const parity = parityAt(image.store.rule, box.x, box.y);
    const key = `${shape.node} ${parity}`;
    if (seen.has(key)) return;
    seen.add(key);
    pinned.add(shape);
    use({ phase, orientation, box, shape, parity });
  }

  yield* using(target.clone(), function* (world) {
    for (let phase = 0; phase < (period ?? 1); phase++) {
      if (phase > 0) yield* nextPhase(world, dropsTrail);
      for (const each of orientations) yield* withImage(world, each.symmetry, (image) => offer(image, phase, each));
    }
  });
}
