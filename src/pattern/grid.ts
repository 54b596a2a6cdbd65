import type { Grid } from "../rules/model/rule.js";
import type { Rect } from "./tree.js";

/** The cells of a grid. Along an infinite side, it takes the extent of `around`. */
export function gridRect({ width, height }: Grid, around: Rect): Rect {
  return {
    x: width === 0 ? around.x : -BigInt(Math.floor(width / 2)),
    y: height === 0 ? around.y : -BigInt(Math.floor(height / 2)),
    width: width === 0 ? around.width : BigInt(width),
    height: height === 0 ? around.height : BigInt(height),
  };
}
