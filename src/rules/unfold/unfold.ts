import type { Program } from "../model/program.js";
import { OverlayUnfolding } from "./overlay.js";
import { PermuteUnfolding } from "./permuted-table.js";
import { TableUnfolding } from "./table.js";
import { TracedUnfolding } from "./traced.js";
import { TreeUnfolding } from "./tree.js";
import { UnexpandedTableUnfolding } from "./unexpanded-table.js";
import type { Unfolding } from "./unfolding.js";
import { VonNeumannUnfolding } from "./von-neumann.js";

const unfoldings = new WeakMap<Program, Unfolding>();

/** An unfolding holds nothing about any one walk, so every decision tree of a program shares one. */
export function unfold(program: Program, states: number): Unfolding {
  const unfolding = unfoldings.get(program) ?? create(program, states);
  unfoldings.set(program, unfolding);
  return unfolding;
}

function create(program: Program, states: number): Unfolding {
  if (program.kind === "table") return program.permute ? new PermuteUnfolding(program) : new TableUnfolding(program);
  if (program.kind === "unexpanded-table") return new UnexpandedTableUnfolding(program);
  if (program.kind === "traced") return new TracedUnfolding(unfold(program.table, states), program.used);
  if (program.kind === "jvn") return new VonNeumannUnfolding(program);
  return program.kind === "tree" ? new TreeUnfolding(program, states) : new OverlayUnfolding(program, states);
}
