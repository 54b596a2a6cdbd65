import type { Kernel } from "../../../rules/model/rule.js";
import type { TileKind } from "./kind.js";
import { generationsKind, historyKind, twoStateKind } from "./planes.js";
import { rangeKind } from "./range.js";
import { tableKind } from "./table.js";

const kinds = new WeakMap<Kernel, TileKind | undefined>();

function newKind(kernel: Kernel): TileKind | undefined {
  if (kernel.kind === "bits") return twoStateKind(kernel);
  if (kernel.kind === "range") return rangeKind(kernel);
  const { program, states } = kernel;
  if (program.kind === "generations") return generationsKind(program, states);
  return program.kind === "history" ? historyKind(program) : tableKind(kernel);
}

/** The kind of tile for a rule's kernel, if there is one. This compiles nothing. */
export function kindFor(kernel: Kernel): TileKind | undefined {
  if (!kinds.has(kernel)) kinds.set(kernel, newKind(kernel));
  return kinds.get(kernel);
}
