import type { Work } from "../base/job.js";
import { formatInteger } from "../base/print-numbers.js";
import { MAX_TABLE_ROWS } from "./model/limits.js";
import type { Doubt } from "./model/rule.js";
import { countBindings, type Transition } from "./model/transition.js";
import type { Definition } from "./sections.js";
import { ringVariants } from "./symmetry.js";
import { LineReader } from "./table-lines.js";

export interface Table {
  readonly states: number;
  readonly ring: readonly number[];
  readonly symmetry: string;
  readonly transitionCount: number;
  /** The rows that the transitions expand to: one for each value of the bound variables, in each symmetry. */
  readonly rows: number;
  /** The index of the first line that matches empty space, or -1. */
  readonly emptyIndex: number;
  /** For each line of the definition, its transition if it has one. They are read anew, since a million would take 250 MB to keep. */
  lines(): Iterable<Transition | undefined>;
}

/** A few milliseconds of reading. */
const LINES_PER_PAUSE = 1024;

/** Checks the whole table, and its size, before any of it is expanded. */
export function* parseTable(definition: Definition, onDoubt?: (doubt: Doubt) => void): Work<Table> {
  const parser = new LineReader(definition, onDoubt);
  let transitionCount = 0;
  let bindings = 0;
  let emptyIndex = -1;
  for (let index = 0; index < definition.lines.length; index++) {
    if (index % LINES_PER_PAUSE === LINES_PER_PAUSE - 1) yield;
    const transition = parser.read(index);
    if (!transition) continue;
    if (emptyIndex < 0 && matchesEmptySpace(transition)) emptyIndex = index;
    transitionCount++;
    bindings += countBindings(transition.bound);
    if (bindings > MAX_TABLE_ROWS) throw tooManyRows(definition, index);
  }
  const { states, ring, symmetry } = parser.finish();

  function* lines(): Generator<Transition | undefined> {
    const again = new LineReader(definition);
    for (let index = 0; index < definition.lines.length; index++) yield again.read(index);
  }
  // The number of symmetries is known only now, since the last line that names them holds for the whole table.
  const variants = ringVariants(symmetry, ring.length).length;
  if (bindings * variants > MAX_TABLE_ROWS) {
    let [rows, index] = [0, 0];
    for (const transition of lines()) {
      if (transition) rows += variants * countBindings(transition.bound);
      if (rows > MAX_TABLE_ROWS) throw tooManyRows(definition, index);
      if (++index % LINES_PER_PAUSE === 0) yield;
    }
  }
  return { states, ring, symmetry, transitionCount, rows: bindings * variants, emptyIndex, lines };
}

function matchesEmptySpace({ entries }: Transition): boolean {
  return entries.every((values, i) => i === entries.length - 1 || values.includes(0));
}

function tooManyRows(definition: Definition, index: number): Error {
  return definition.fail(
    `the table passes the limit of ${formatInteger(MAX_TABLE_ROWS)} transitions, counting symmetries and each value of ` +
      "a variable that a line repeats; give variables different names unless they must be equal",
    index,
  );
}
