import type { Work } from "../../base/job.js";
import type { Cell } from "../../pattern/cells.js";
import { cellsIn } from "../../pattern/list-cells.js";
import type { Places } from "../../pattern/matching/matcher.js";
import { population } from "../../pattern/population.js";
import { squareOf, type Tree } from "../../pattern/tree.js";
import type { Store } from "../../store/store.js";
import type { Match } from "./match-fields.js";
import { PinnedTrees, type Variant } from "./variants.js";

/** The matches of one variant that are still to be listed, and the first of them. */
interface Stream {
  readonly index: number;
  readonly rest: Iterator<Cell, void>;
  readonly next: Cell;
}

function precedes(one: Stream, other: Stream): boolean {
  const [a, b] = [one.next, other.next];
  return a.y === b.y ? (a.x === b.x ? one.index < other.index : a.x < b.x) : a.y < b.y;
}

/** The live cells from (x, y) on, row by row. */
function* cellsFrom(tree: Tree, x: bigint, y: bigint): Generator<Cell, void> {
  const square = squareOf(tree);
  yield* cellsIn(tree, { x, y, width: square.x + square.width - x, height: 1n });
  yield* cellsIn(tree, { ...square, y: y + 1n, height: square.y + square.height - y });
}

/** All the matches of a search, as a tree of places for each variant. It must be disposed of. */
export class Matches {
  private readonly pinned: PinnedTrees;

  constructor(
    store: Store,
    readonly variants: readonly Variant[],
    readonly places: readonly Places[],
  ) {
    this.pinned = new PinnedTrees(store);
    for (const { index, corners } of places) this.pinned.add(corners, variants[index].shape);
  }

  *count(): Work<bigint> {
    let count = 0n;
    for (const { corners } of this.places) count += yield* population(corners);
    return count;
  }

  /** Row by row, and at one place in the order of the variants. */
  *list(after?: Pick<Match, "x" | "y" | "phase" | "orientation">): Generator<Match, void> {
    // In descending order, so that the next match is taken from the end.
    const streams: Stream[] = [];
    const advance = (index: number, rest: Stream["rest"]): void => {
      const { done, value } = rest.next();
      if (done) return;
      const stream = { index, rest, next: value };
      streams.splice(streams.findLastIndex((other) => precedes(stream, other)) + 1, 0, stream);
    };
    const last = this.variants.findIndex(
      ({ phase, orientation }) => phase === after?.phase && orientation.name === after.orientation,
    );
    for (const { index, corners } of this.places) {
      advance(index, after ? cellsFrom(corners, after.x + (index > last ? 0n : 1n), after.y) : cellsIn(corners));
    }
    for (let stream = streams.pop(); stream; stream = streams.pop()) {
      const { box, phase, orientation } = this.variants[stream.index];
      const { x, y } = stream.next;
      yield { x, y, width: box.width, height: box.height, phase, orientation: orientation.name };
      advance(stream.index, stream.rest);
    }
  }

  dispose(): void {
    this.pinned.dispose();
  }
}
