// Rectangles and cells as the library's callers may write them.
import { checkKind } from "../base/arguments.js";
import { type Integer, toCount, toInteger } from "../base/read-numbers.js";
import { type Cell, checkState } from "../pattern/cells.js";
import type { Rect } from "../pattern/tree.js";
import type { Rule } from "../rules/model/rule.js";

export interface Region {
  readonly x: Integer;
  readonly y: Integer;
  readonly width: Integer;
  readonly height: Integer;
}

export interface CellInput {
  readonly x: Integer;
  readonly y: Integer;
  /** Default: 1. */
  readonly state?: number;
}

export function toRect(region: Region): Rect {
  checkKind(region, "object", "the region");
  const { x, y, width, height } = region;
  return {
    x: toInteger(x, "x"),
    y: toInteger(y, "y"),
    width: toCount(width, "the width"),
    height: toCount(height, "the height"),
  };
}

export function toCell(cell: CellInput, rule: Rule): Cell {
  checkKind(cell, "object", "each cell");
  const { x, y, state = 1 } = cell;
  return {
    x: toInteger(x, "x"),
    y: toInteger(y, "y"),
    state: checkState(typeof state === "bigint" ? Number(state) : state, rule),
  };
}
