// Under a triangular rule, a cell whose x + y is odd points the other way. So cells keep their future only when they are
// moved by an even dx + dy, and whatever counts them from a corner must pick an even one.
import { isTriangular, type Rule } from "../../rules/model/rule.js";

/** 1 if the rule is triangular and the cell at (x, y) is odd, and otherwise 0. On a grid, the top-left cell is even. */
export function parityAt(rule: Rule, x: bigint, y: bigint): bigint {
  if (!isTriangular(rule)) return 0n;
  const { width = 0, height = 0 } = rule.grid ?? {};
  return (x + y + BigInt((width >> 1) + (height >> 1))) & 1n;
}
