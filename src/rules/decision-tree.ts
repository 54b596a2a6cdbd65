import type { StateKernel } from "./model/rule.js";
import { unfold } from "./unfold/unfold.js";
import type { Residue, Unfolding } from "./unfold/unfolding.js";

const CELLS = 9;
const MAX_WORDS = 1 << 21;
const MAX_BRANCHES = 1 << 16;
/** The residues behind the table live on the JavaScript heap. This bounds the numbers in them all. */
const MAX_RESIDUE_LENGTH = 1 << 23;

interface Branch {
  readonly residue: Residue;
  readonly depth: number;
  /** Where it is in the table. */
  readonly at: number;
  /** An earlier branch with the same hash. */
  readonly collision: Branch | undefined;
}

/**
 * A rule of many states as a table that the core walks for every cell, filled in only where a pattern has gone:
 *
 *     at = 0
 *     for (p of order) { e = table[at + cells[p]]; if (e === 0) return learn(...); if (e < 0) return ~e; at = e }
 *
 * A branch is one word per state, and the root is at word 0. An entry is 0 if unknown, ~state if decided, or else the
 * offset of the next branch. Paths that leave the same residue of the rule share a branch. The table belongs to the
 * caller and may move between calls.
 */
export class DecisionTree {
  /** The cells in the order that the walk reads them, as positions 0 to 8: NW N NE W C E SW S SE. */
  readonly order: readonly number[];
  /** Words that the table must have. */
  readonly capacity: number;
  private readonly states: number;
  private readonly unfolding: Unfolding;
  private branches: Branch[] = [];
  private readonly byHash = new Map<number, Branch>();
  private residueLength = 0;

  /** A lower `maxBranches` makes the table smaller, and more often full. */
  constructor({ states, program }: StateKernel, maxBranches: number = MAX_BRANCHES) {
    this.states = states;
    this.unfolding = unfold(program, states);
    this.order = this.unfolding.order;
    const unmerged = (states ** CELLS - 1) / (states - 1);
    const branches = Math.min(unmerged + CELLS, maxBranches, Math.floor(MAX_WORDS / states));
    this.capacity = states * Math.max(branches, CELLS);
  }

  /** Words of the table in use: the prefix to copy if the table moves. */
  get used(): number {
    return this.branches.length * this.states;
  }

  /** Starts afresh in `table`, which may hold garbage. Call it before the first walk. */
  reset(table: Int32Array): void {
    this.branches = [{ residue: this.unfolding.start, depth: 0, at: 0, collision: undefined }];
    this.byHash.clear();
    this.residueLength = 0;
    table.fill(0, 0, this.states);
  }

  /** Fills in the path of a neighbourhood, given as nine states by position, and returns the next state. */
  learn(table: Int32Array, cells: Uint8Array): number {
    const isFull = this.used + (CELLS - 1) * this.states > this.capacity || this.residueLength > MAX_RESIDUE_LENGTH;
    if (isFull) this.reset(table);
    for (let at = 0, depth = 0; ; depth++) {
      const state = cells[this.order[depth]];
      if (table[at + state] === 0) {
        const rest = this.unfolding.read(this.branches[at / this.states].residue, depth, state);
        table[at + state] = typeof rest === "number" ? ~rest : this.branchFor(table, rest, depth + 1);
      }
      at = table[at + state];
      if (at < 0) return ~at;
    }
  }

  private branchFor(table: Int32Array, residue: Residue, depth: number): number {
    let hash = depth;
    for (let i = 0; i < residue.length; i++) hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + residue[i];
    hash &= 0x3fffffff;
    const collision = this.byHash.get(hash);
    for (let other = collision; other; other = other.collision) {
      if (other.depth === depth && areEqual(other.residue, residue)) return other.at;
    }
    const branch = { residue, depth, at: this.used, collision };
    table.fill(0, branch.at, branch.at + this.states);
    this.branches.push(branch);
    this.byHash.set(hash, branch);
    this.residueLength += residue.length;
    return branch.at;
  }
}

function areEqual(a: Residue, b: Residue): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
