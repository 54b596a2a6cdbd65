import { Chains } from "./chains.js";
import { C } from "./model/neighborhood.js";
import type { TableProgram } from "./model/program.js";
import { ringVariants } from "./symmetry.js";
import type { Table, Transition, Values } from "./table-parser.js";

/** Numbers the distinct sets of states: 0 for all of them, 1 + s for the state s alone, then the rest as they come. */
class StateSets {
  readonly words: number[] = [];
  readonly sizes: number[] = [];
  private readonly byContent = new Map<string, number>();
  private readonly byIdentity = new Map<Values, number>();

  constructor(states: number) {
    const all = Array.from({ length: states }, (_, state) => state);
    this.add(all);
    for (const state of all) this.add([state]);
  }

  idOf(values: Values): number {
    return values.length === 1 ? 1 + values[0] : (this.byIdentity.get(values) ?? this.add(values));
  }

  private add(values: Values): number {
    const words = [0, 0, 0, 0, 0, 0, 0, 0];
    for (const state of values) words[state >> 5] |= 1 << state;
    const content = words.join();
    const id = this.byContent.get(content) ?? this.sizes.length;
    if (id === this.sizes.length) {
      this.byContent.set(content, id);
      this.words.push(...words);
      this.sizes.push(values.length);
    }
    this.byIdentity.set(values, id);
    return id;
  }
}

export function compileTable({ states, ring, symmetry, transitions }: Table): TableProgram {
  const permute = symmetry === "permute";
  const variants = ringVariants(symmetry, ring.length);
  const sets = new StateSets(states);
  const chains = new Chains();
  // A row that repeats an earlier one can never win, and a set keeps the order of first insertion.
  const rows = new Set<number>();

  const addRows = (centre: number, neighbors: number[], output: number): void => {
    if (permute) neighbors.sort((a, b) => sets.sizes[a] - sets.sizes[b] || a - b);
    for (const variant of variants) {
      let link = output;
      for (let i = ring.length - 1; i >= 0; i--) link = chains.link(neighbors[variant[i]], link);
      rows.add(chains.link(centre, link));
    }
  };

  for (const transition of transitions) {
    forEachBinding(transition, sets, (ids) => addRows(ids[0], ids.slice(1, -1), ids[ring.length + 1] - 1));
  }
  const anything = ring.map(() => 0);
  for (let state = 0; state < states; state++) addRows(1 + state, anything, state);

  return {
    kind: "table",
    order: [C, ...ring],
    permute,
    sets: Int32Array.from(sets.words),
    rows: Int32Array.from(rows),
    ...chains.finish(),
  };
}

/** Calls `visit` with the set of each entry, for every choice of the bound variables in order of precedence. */
function forEachBinding({ entries, bound }: Transition, sets: StateSets, visit: (ids: number[]) => void): void {
  const ids = entries.map((values) => (bound.includes(values) ? 0 : sets.idOf(values)));
  const bind = (level: number): void => {
    if (level < 0) {
      visit(ids);
      return;
    }
    for (const state of bound[level]) {
      for (let i = 0; i < entries.length; i++) if (entries[i] === bound[level]) ids[i] = 1 + state;
      bind(level - 1);
    }
  };
  bind(bound.length - 1);
}
