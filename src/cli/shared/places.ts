// Parsers for options that name a cell or a rectangle.
import { InvalidArgumentError } from "commander";
import { toInteger } from "../../base/read-numbers.js";
import type { Rect } from "../../pattern/tree.js";
import { toRect } from "../../universe/region.js";
import { parser } from "./options.js";

export const region: (text: string) => Rect = parser((text) => {
  const parts = text.split(",");
  if (parts.length !== 4) throw new InvalidArgumentError("expected X,Y,W,H, such as -50,-50,100,100");
  const [x, y, width, height] = parts;
  return toRect({ x, y, width, height });
});

export const position: (text: string) => Pick<Rect, "x" | "y"> = parser((text) => {
  const parts = text.split(",");
  if (parts.length !== 2) throw new InvalidArgumentError("expected X,Y, such as 12,-3");
  return { x: toInteger(parts[0], "x"), y: toInteger(parts[1], "y") };
});
