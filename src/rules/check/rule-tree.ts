// A rule as the nodes of Golly's `@TREE`. That reads the centre last, though the centre tells most. So each state of the
// centre first gets a diagram of its own, in which no two nodes act alike, and a node of the tree is then a node of each.
import { HashLifeError } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import { MAX_FILE_LENGTH, MAX_TREE_NODES } from "../model/limits.js";
import type { Residue } from "../unfold/unfolding.js";
import { Effort } from "./effort.js";
import { type Claim, NO_VALUE, Residues } from "./residues.js";
import type { OrderedRule } from "./tree-order.js";

/** What a line takes besides its characters. */
const LINE_BYTES = 48;

/** A part of a diagram is ~state if it always gives that state, or else the id of a node: a part for each state. */
class Diagrams {
  /** A node's tag is the depth of the cell that it reads. */
  private readonly nodes: Residues;
  /** The value of a residue is its part, less one so that ~0 is not taken for no value. */
  private readonly parts: Residues;
  private readonly effort = new Effort();

  constructor(
    private readonly rule: OrderedRule,
    claim: Claim,
  ) {
    this.nodes = new Residues(claim);
    this.parts = new Residues(claim);
  }

  /** For each state of the cell at `depth`, the part that acts as the rest of the rule does. */
  *branches(residue: Residue, depth: number): Work<Int32Array> {
    const { rule, parts } = this;
    const standIns = rule.standIns?.(residue, depth);
    const branches = new Int32Array(rule.states);
    for (let state = 0; state < rule.states; state++) {
      if (standIns && standIns[state] !== state) {
        branches[state] = branches[standIns[state]];
        continue;
      }
      if (this.effort.isPauseDue(8 * residue.length + rule.states)) yield;
      const rest = rule.unfolding.read(residue, depth, state);
      if (typeof rest === "number") {
        branches[state] = ~rest;
        continue;
      }
      const id = parts.idOf(depth, rest);
      if (parts.get(id) === NO_VALUE) parts.set(id, this.partFor(yield* this.branches(rest, depth + 1), depth + 1) - 1);
      branches[state] = parts.get(id) + 1;
    }
    return branches;
  }

  /** The parts that a part leads to when the cell at `depth` is read, unless that cell makes no difference. */
  branchesOf(part: number, depth: number): Int32Array | undefined {
    return part >= 0 && this.nodes.tagOf(part) === depth ? this.nodes.entries(part) : undefined;
  }

  private partFor(branches: Int32Array, depth: number): number {
    return branches.every((part) => part === branches[0]) ? branches[0] : this.nodes.idOf(depth, branches);
  }
}

function tooLarge(what: string, limit: number): HashLifeError {
  return new HashLifeError(
    "memory-limit",
    `its tree passes the limit of ${formatInteger(limit)} ${what} for a rule file`,
  );
}

/** The lines of the least tree that reads these neighbours, children first. They must include the rule's own. */
export function* treeLines(rule: OrderedRule, neighbors: readonly number[], claim: Claim): Work<string[]> {
  const diagrams = new Diagrams(rule, claim);
  const numbers = new Residues(claim);
  const effort = new Effort();
  const newRows = (): Int32Array[] => Array.from({ length: rule.states }, () => new Int32Array(rule.states));
  const rowsByLevel = Array.from({ length: neighbors.length + 2 }, newRows);
  const lines: string[] = [];
  let length = 0;

  /** Writes the node that acts as these parts do, one for each state of the centre, and gives its number. */
  function* write(parts: Int32Array, level: number): Work<number> {
    const entries = level === 1 ? parts.map((part) => ~part) : yield* children(parts, level);
    const line = `${level} ${entries.join(" ")}`;
    length += line.length + 1;
    if (lines.length === MAX_TREE_NODES) throw tooLarge("nodes", MAX_TREE_NODES);
    if (length > MAX_FILE_LENGTH) throw tooLarge("bytes", MAX_FILE_LENGTH);
    claim(LINE_BYTES + 2 * line.length);
    return lines.push(line) - 1;
  }

  function* children(parts: Int32Array, level: number): Work<number[]> {
    const depth = rule.unfolding.order.indexOf(neighbors[neighbors.length + 1 - level]);
    const { states } = rule;
    // A row for each state of this neighbour, with a part for each state of the centre.
    const rows = rowsByLevel[level];
    for (let centre = 0; centre < states; centre++) {
      const branches = diagrams.branchesOf(parts[centre], depth);
      for (let state = 0; state < states; state++) rows[state][centre] = branches ? branches[state] : parts[centre];
    }
    if (effort.isPauseDue(states * states)) yield;
    const entries: number[] = [];
    for (let state = 0; state < states; state++) {
      const id = numbers.idOf(level, rows[state]);
      if (numbers.get(id) === NO_VALUE) numbers.set(id, yield* write(rows[state], level - 1));
      entries.push(numbers.get(id));
    }
    return entries;
  }

  yield* write(yield* diagrams.branches(rule.unfolding.start, 0), neighbors.length + 1);
  return lines;
}
