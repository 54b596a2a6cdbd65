import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Universe } from "../../src/index.js";

/** Cells within a square of 2^10, in clumps, with some copies of the whole so that nodes are shared. */
function cellsWith(states: number) {
  const coordinate = fc.oneof(fc.nat(20), fc.nat(511));
  const cell = fc.record({ x: coordinate, y: coordinate, state: fc.integer({ min: 1, max: states - 1 }) });
  return fc
    .uniqueArray(cell, { minLength: 1, maxLength: 200, selector: ({ x, y }) => `${x},${y}` })
    .map((cells) => [...cells, ...cells.map((each) => ({ ...each, x: each.x + 512 }))]);
}

describe.each([
  ["B3/S23", 2],
  ["/2/256", 256],
])("under %s", (rule, states) => {
  const treeOf = (cells) => Universe.empty({ rule }).setCells(cells).world.tree;

  test("the core counts every live cell of a node, whatever its state", () => {
    const property = fc.property(cellsWith(states), (cells) => {
      const { store, node, level } = treeOf(cells);
      expect(store.leaves.population(node, level - store.leaves.level)).toBe(cells.length);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test("the core counts the squares that have a live cell, and stops at its limit", () => {
    const property = fc.property(
      cellsWith(states),
      fc.nat(5),
      fc.integer({ min: 1, max: 60 }),
      (cells, depth, limit) => {
        const { store, node, level, ...corner } = treeOf(cells);
        const squareOf = ({ x, y }) =>
          [BigInt(x) - corner.x, BigInt(y) - corner.y].map((at) => at >> BigInt(level - depth));
        const squares = new Set(cells.map((cell) => squareOf(cell).join()));
        expect(store.arena.core.countSquares(node, depth, limit)).toBe(Math.min(limit, squares.size));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
