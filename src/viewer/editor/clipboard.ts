// What was last copied, and what is being pasted.
import { World } from "../../algorithms/seam/world.js";
import { badInput } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { patternText } from "../../formats/write.js";
import { population } from "../../pattern/population.js";
import type { Rect, Tree } from "../../pattern/tree.js";
import type { Rule } from "../../rules/model/rule.js";
import { Store } from "../../store/store.js";
import type { Extent, Outcome, Turn } from "../shared/protocol.js";
import { NodePacker, unpackNodes } from "./history/packed-nodes.js";
import { type Piece, pieceOf, turned, turnedExtent } from "./regions.js";
import { withStatesOf } from "./rule-change.js";
import { hasOwnTable } from "./user-rules.js";
import type { Workspace } from "./workspace.js";

/** Above this many cells an RLE runs to tens of megabytes, and the system's clipboard is given a macrocell file. */
const MOST_RLE_CELLS = 4_000_000n;

/** A copy is packed, so that it outlasts the store that it came from without keeping that alive. */
interface Copy extends Extent {
  readonly rule: Rule;
  readonly nodes: Int32Array;
  readonly root: Omit<Tree, "store">;
}

export class Clipboard {
  private copied?: Copy;
  private lifted?: Extent & { readonly world: World };

  constructor(private readonly space: Workspace) {}

  /** What is being pasted. It belongs to the chapter in which it was lifted. */
  get floating(): Piece | undefined {
    if (this.lifted && this.lifted.world.store !== this.space.history.chapter.store) this.drop();
    return this.lifted && { tree: this.lifted.world.tree, width: this.lifted.width, height: this.lifted.height };
  }

  *copy(region: Rect): Work<void> {
    const world = this.space.history.chapter.universe.world.clone();
    const { store } = world;
    const packer = new NodePacker(store);
    try {
      yield* world.update(function* (tree) {
        return (yield* pieceOf(tree, region)).tree;
      });
      const { level, x, y } = world.tree;
      const root = { node: (yield* packer.add(world.tree)) as number, level, x, y };
      this.copied = { rule: store.rule, nodes: packer.result(), root, width: region.width, height: region.height };
    } finally {
      packer.dispose();
      world.dispose();
    }
  }

  /** The copy as a file, with its rule's table. */
  *text(): Work<string> {
    const { tree } = yield* this.copiedPiece();
    const format = (yield* population(tree)) <= MOST_RLE_CELLS ? "rle" : "mc";
    const pattern = { tree, generation: 0n, comments: [] };
    return yield* patternText(pattern, format, { embedRule: hasOwnTable(tree.store.rule) });
  }

  /** The copy, in a store of its own that nothing collects. */
  *copiedPiece(): Work<Piece> {
    if (!this.copied) throw badInput("nothing has been copied");
    const { rule, nodes, root, width, height } = this.copied;
    const store = new Store(rule, { memory: this.space.history.chapter.store.options.memory, threads: 1 });
    const find = yield* store.retryAfterCollecting(() => unpackNodes(store, nodes));
    return { tree: { ...root, store, node: find(root.node, root.level) }, width, height };
  }

  /** Begins to paste a piece of another store. With `insist`, states that the rule lacks are dropped. */
  *lift({ tree, width, height }: Piece, insist: boolean): Work<Outcome> {
    const { store } = this.space.history.chapter;
    const { tree: copy, loss } = yield* store.retryAfterCollecting(() => withStatesOf(store, tree));
    if (loss && !insist) return { question: { text: loss, answer: "Drop those cells" } };
    this.drop();
    this.lifted = { world: new World(copy, 0n), width, height };
    return { floating: { width, height } };
  }

  *turn(turn: Turn): Work<Outcome> {
    const { lifted, floating } = this;
    if (!lifted || !floating) return {};
    yield* lifted.world.update(function* () {
      return (yield* turned(floating, turn)).tree;
    });
    const extent = turnedExtent(floating, turn);
    this.lifted = { ...lifted, ...extent };
    return { floating: extent };
  }

  drop(): void {
    this.lifted?.world.dispose();
    this.lifted = undefined;
  }
}
