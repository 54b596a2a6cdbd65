// Where the clusters of a pattern lie: a quadtree of squares that shares its repeated parts, as the pattern's tree does.

import type { Work } from "../../base/job.js";
import { withLocalCells } from "../../pattern/local-cells.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { side, type Tree, trimmed } from "../../pattern/tree.js";
import { walk } from "../../pattern/walk.js";
import type { NodeId } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
import type { Shape } from "./shapes.js";

/** A cluster with a cell in a square. The corner of its box is counted from that of the square. */
export interface Sighting {
  readonly shape: Shape;
  readonly x: number;
  readonly y: number;
  /** A cluster may be seen from several squares. This is true for just one of them. */
  readonly counts: boolean;
}

export interface Square {
  /** The indexes of its quadrants, each lower than its own. The smallest squares have none. */
  readonly quadrants: readonly number[];
  readonly sightings: readonly Sighting[];
}

/** A cluster, by the corner of its box. */
export interface PlacedShape {
  readonly shape: Shape;
  readonly x: bigint;
  readonly y: bigint;
}

/** The whole of a map: a square by its index, and where it lies. */
export interface Root {
  readonly index: number;
  readonly level: number;
  readonly x: bigint;
  readonly y: bigint;
}

/** It refers to no node, so it outlasts the store of its pattern. */
export class ClusterMap {
  /** The square at index 0 is empty, and stands for one of any level. */
  constructor(
    private readonly squares: readonly Square[],
    private readonly root: Root,
    private readonly lowestLevel: number,
  ) {}

  /** How many clusters there are of each shape. */
  *counts(): Work<Map<Shape, bigint>> {
    const { squares, root } = this;
    const counts = new Map<Shape, bigint>();
    const copies = squares.map((_, index) => BigInt(index === root.index));
    const pauses = new PauseCounter();
    for (let index = root.index; index > 0; index--) {
      const { quadrants, sightings } = squares[index];
      for (const quadrant of quadrants) if (quadrant !== 0) copies[quadrant] += copies[index];
      for (const sighting of sightings) {
        if (sighting.counts) counts.set(sighting.shape, (counts.get(sighting.shape) ?? 0n) + copies[index]);
      }
      copies[index] = 0n;
      if (pauses.isDue(1 + sightings.length)) yield;
    }
    return counts;
  }

  /**
   * Each cluster whose shape is wanted. Squares that have none are passed over, so the next is never long in coming.
   * With `skipsCopies`, so is every copy of a square but the first, which leaves at least one cluster of each shape.
   */
  *places(isWanted: (shape: Shape) => boolean, skipsCopies = false): Generator<PlacedShape, void, void> {
    const { squares } = this;
    const isListed = ({ shape, counts }: Sighting): boolean => counts && isWanted(shape);
    const hasAny = new Uint8Array(squares.length);
    squares.forEach(({ quadrants, sightings }, index) => {
      hasAny[index] = Number(sightings.some(isListed) || quadrants.some((quadrant) => hasAny[quadrant] === 1));
    });
    const pending = [this.root];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { quadrants, sightings } = squares[next.index];
      for (const { shape, x, y } of sightings.filter(isListed)) {
        yield { shape, x: next.x + BigInt(x), y: next.y + BigInt(y) };
      }
      const level = next.level - 1;
      for (let quadrant = quadrants.length - 1; quadrant >= 0; quadrant--) {
        const index = quadrants[quadrant];
        if (hasAny[index] === 0) continue;
        if (skipsCopies) hasAny[index] = 0;
        const [x, y] = [quadrant & 1 ? next.x + side(level) : next.x, quadrant & 2 ? next.y + side(level) : next.y];
        pending.push({ index, level, x, y });
      }
    }
  }

  /** The pattern with only those clusters whose shapes are kept. It builds nodes. */
  *treeOf(store: Store, isKept: (shape: Shape) => boolean): Work<Tree> {
    const { squares, root, lowestLevel } = this;
    const withClusters = (node: NodeId, level: number, index: number): NodeId => {
      const size = 2 ** level;
      const cells = squares[index].sightings
        .filter(({ shape }) => isKept(shape))
        .flatMap(({ shape, x, y }) => shape.localCells().map((cell) => ({ ...cell, x: cell.x + x, y: cell.y + y })))
        .filter(({ x, y }) => x >= 0 && y >= 0 && x < size && y < size);
      return withLocalCells(store, node, level, cells);
    };
    const node = yield* walk(store, [root.index, 0, 0, 0], root.level, {
      split: ([index], _level, quadrant, child) => {
        child[0] = squares[index].quadrants[quadrant];
      },
      baseLevel: lowestLevel,
      base: ([index]) => withClusters(0, lowestLevel, index),
      join: (nw, ne, sw, se, level, [index]) => withClusters(store.join(nw, ne, sw, se), level, index),
    });
    return trimmed({ store, node: node | 0, level: root.level, x: root.x, y: root.y });
  }
}
