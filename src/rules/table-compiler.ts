import type { Work } from "../base/job.js";
import { Chains } from "./chains.js";
import { C } from "./model/neighborhood.js";
import { outcomeOf, type TableProgram, type UnexpandedTableProgram } from "./model/program.js";
import { countBindings, type Transition, type Values, valuesOfBinding } from "./model/transition.js";
import { ringVariants } from "./symmetry.js";
import type { Table } from "./table-parser.js";

/** A few milliseconds of work, counting each line that is read and each row that is made. */
const STEPS_PER_PAUSE = 2048;
const MANY_ROWS = 20_000;
/** Under `permute`, a row can be matched in up to 70 ways at once. */
const MANY_PERMUTED_ROWS = 2000;
/** For each transition, on average. The largest published table that was measured, lifecolor, has 1.4. */
const MANY_BINDINGS = 8;
const FEW_TRANSITIONS = 20_000;

/** Numbers the distinct sets of states: 0 for all of them, 1 + s for the state s alone, then the rest as they come. */
class StateSets {
  /** Eight words of bits for each set. */
  readonly words: number[] = [];
  readonly sizes: number[] = [];
  private readonly byContent = new Map<string, number>();
  private readonly byIdentity = new Map<Values, number>();

  constructor(states: number) {
    const all = Uint8Array.from({ length: states }, (_, state) => state);
    this.add(all);
    for (const state of all) this.add(Uint8Array.of(state));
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

export interface Compilation {
  /** Gives outcomes, which name the deciding line, in place of next states. */
  readonly isLabelled?: boolean;
  /** The table's neighbours, in the order in which to read them. Default: that of its ring. */
  readonly neighbors?: readonly number[];
}

/**
 * Expanded rows let the decision tree share branches and decide early, but each branch that it learns costs a pass over
 * the rows. So a short table whose bound variables would make a great many is better left as it is.
 */
export function* compileTable(table: Table, isLabelled = false): Work<TableProgram | UnexpandedTableProgram> {
  const { rows, transitionCount, symmetry, ring } = table;
  const unboundRows = transitionCount * ringVariants(symmetry, ring.length).length;
  const isExplosive =
    rows > (symmetry === "permute" ? MANY_PERMUTED_ROWS : MANY_ROWS) &&
    rows > MANY_BINDINGS * unboundRows &&
    transitionCount <= FEW_TRANSITIONS;
  return isExplosive ? yield* keepUnexpanded(table, isLabelled) : yield* expand(table, { isLabelled });
}

export function* keepUnexpanded({ ring, symmetry, lines }: Table, isLabelled = false): Work<UnexpandedTableProgram> {
  const transitions: Transition[] = [];
  let steps = 0;
  for (const transition of lines()) {
    if (transition) transitions.push(transition);
    if (++steps % STEPS_PER_PAUSE === 0) yield;
  }
  const variants = ringVariants(symmetry, ring.length);
  return {
    kind: "unexpanded-table",
    order: [C, ...ring],
    permute: symmetry === "permute",
    variants,
    transitions,
    isLabelled,
  };
}

export function* expand(table: Table, { isLabelled, neighbors = table.ring }: Compilation = {}): Work<TableProgram> {
  const { states, ring, symmetry } = table;
  const permute = symmetry === "permute";
  const places = neighbors.map((position, i) => (permute ? i : ring.indexOf(position)));
  const variants = ringVariants(symmetry, ring.length).map((variant) => places.map((place) => variant[place]));
  const sets = new StateSets(states);
  const rows = new Int32Array(table.rows + states * variants.length);
  const outputs = new Int32Array(states + (isLabelled ? table.rows / variants.length : 0));
  const chains = new Chains(outputs.length, rows.length * (ring.length + 1));
  let rowCount = 0;

  // A state is its own end. In a labelled table, each line has further ends for the states that it gives.
  for (let state = 0; state < states; state++) outputs[state] = state;
  const latestEnds = outputs.slice(0, states);
  let endCount = states;
  const endFor = ({ index }: Transition, state: number): number => {
    const outcome = isLabelled ? outcomeOf(index + 1, state) : state;
    if (outputs[latestEnds[state]] !== outcome) latestEnds[state] = endCount++;
    outputs[latestEnds[state]] = outcome;
    return latestEnds[state];
  };

  const addRows = (centre: number, around: number[], end: number): void => {
    if (permute) around.sort((a, b) => sets.sizes[a] - sets.sizes[b] || a - b);
    for (const variant of variants) {
      let link = end;
      for (let i = ring.length - 1; i >= 0; i--) link = chains.link(around[variant[i]], link);
      // A first link that is not new belongs to an equal, earlier row, so this row could never win.
      const newLink = chains.count;
      if (chains.link(centre, link) === newLink) rows[rowCount++] = newLink;
    }
  };

  let steps = 0;
  for (const transition of table.lines()) {
    if (++steps % STEPS_PER_PAUSE === 0) yield;
    if (!transition) continue;
    for (const ids of bindingsOf(transition, sets)) {
      addRows(ids[0], ids.slice(1, -1), endFor(transition, ids[ring.length + 1] - 1));
      if (++steps % STEPS_PER_PAUSE === 0) yield;
    }
  }
  // If no line matches, the cell keeps its state.
  const anything = ring.map(() => 0);
  for (let state = 0; state < states; state++) addRows(1 + state, anything, state);

  return {
    kind: "table",
    order: [C, ...neighbors],
    permute,
    sets: Int32Array.from(sets.words),
    rows: rows.slice(0, rowCount),
    ...chains.finish(),
    outputs,
  };
}

/** The set of each entry, for every binding in order of precedence. The array is reused. */
function* bindingsOf({ entries, bound }: Transition, sets: StateSets): Generator<readonly number[]> {
  const ids = entries.map((values) => (bound.includes(values) ? 0 : sets.idOf(values)));
  for (let binding = 0, count = countBindings(bound); binding < count; binding++) {
    valuesOfBinding(bound, binding).forEach((state, variable) => {
      for (let i = 0; i < entries.length; i++) if (entries[i] === bound[variable]) ids[i] = 1 + state;
    });
    yield ids;
  }
}
