import type { Work } from "../base/job.js";
import { formatInteger } from "../base/print-numbers.js";
import { oneOf, quote } from "../base/wording.js";
import { MAX_STATES, MAX_TABLE_ROWS } from "./model/limits.js";
import { countBindings, type Transition, type Values } from "./model/transition.js";
import type { Definition } from "./sections.js";
import { ringVariants, TABLE_NEIGHBORHOODS, type TableNeighborhood } from "./symmetry.js";
import { stateOutOfRange } from "./wording.js";

export interface Table {
  readonly states: number;
  readonly ring: readonly number[];
  readonly symmetry: string;
  readonly transitionCount: number;
  /** The rows that the transitions expand to: one for each value of the bound variables, in each symmetry. */
  readonly rows: number;
  /** The index of the first line that matches empty space, or -1. */
  readonly emptyIndex: number;
  /** The transition on each line that has one. They are read anew, since a million would take 250 MB to keep. */
  lines(): Iterable<Transition | undefined>;
}

/** A few milliseconds of reading. */
const LINES_PER_PAUSE = 1024;

/** Checks the whole table, and its size, before any of it is expanded. */
export function* parseTable(definition: Definition): Work<Table> {
  const parser = new TableParser(definition);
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
    const again = new TableParser(definition);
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

/** Reads the lines of a table in order, and keeps the settings and variables that they declare. */
class TableParser {
  private states?: number;
  private neighborhood?: TableNeighborhood;
  private symmetry?: { readonly name: string; readonly index: number };
  private readonly variables = new Map<string, Values>();
  /** By state: the values of an entry that names just that state. */
  private readonly literals: Values[] = [];
  /** Whether a variable or a transition has relied on the settings. */
  private areSettingsInUse = false;
  /** The line that an error is blamed on. */
  private index = -1;

  constructor(private readonly definition: Definition) {}

  /** Takes in a line, and gives its transition if it is one. */
  read(index: number): Transition | undefined {
    this.index = index;
    const text = this.definition.lines[index];
    const comment = text.indexOf("#");
    const line = comment < 0 ? text : text.slice(0, comment).trimEnd();
    if (line === "") return undefined;
    const setting = /^(n_states|neighbou?rhood|symmetries)\s*:\s*(\S*)/i.exec(line);
    if (setting) this.readSetting(setting[1].toLowerCase(), setting[2]);
    else if (/^var\s/i.test(line)) this.readVariable(line);
    else return this.readTransition(line);
    return undefined;
  }

  /** The settings, once every line has been read. */
  finish(): Pick<Table, "states" | "ring" | "symmetry"> {
    this.index = -1;
    const { states, neighborhood, symmetry } = this.settings(() => "the end of the table");
    if (!neighborhood.symmetries.includes(symmetry.name)) {
      const expected = `${oneOf(neighborhood.symmetries)} for the ${neighborhood.name} neighborhood`;
      throw this.definition.fail(`found symmetries ${quote(symmetry.name)}, expected ${expected}`, symmetry.index);
    }
    return { states, ring: neighborhood.ring, symmetry: symmetry.name };
  }

  private fail(reason: string): Error {
    return this.definition.fail(reason, this.index);
  }

  /** `found` describes what needs the settings, should one be missing. */
  private settings(found: () => string): {
    states: number;
    neighborhood: TableNeighborhood;
    symmetry: { name: string; index: number };
  } {
    const { states, neighborhood, symmetry } = this;
    this.areSettingsInUse = true;
    if (states && neighborhood && symmetry) return { states, neighborhood, symmetry };
    const missing = !states ? "n_states" : !neighborhood ? "neighborhood" : "symmetries";
    throw this.fail(`found ${found()}, expected a line "${missing}:" before it`);
  }

  private readSetting(key: string, value: string): void {
    const inUse = this.areSettingsInUse;
    if (key === "symmetries") {
      // As in Golly, the last such line holds for the whole table.
      this.symmetry = { name: value.toLowerCase(), index: this.index };
    } else if (key === "n_states") {
      const states = Number.parseInt(value, 10);
      if (!(states >= 2 && states <= MAX_STATES)) {
        throw this.fail(`found n_states ${quote(value)}, expected a number from 2 to ${MAX_STATES}`);
      }
      if (inUse && states !== this.states) throw this.fail(`n_states changes from ${this.states} to ${states}`);
      this.states = states;
    } else {
      const neighborhood = TABLE_NEIGHBORHOODS.find(({ name }) => name.toLowerCase() === value.toLowerCase());
      if (!neighborhood) {
        const expected = oneOf(TABLE_NEIGHBORHOODS.map(({ name }) => name));
        throw this.fail(`found neighborhood ${quote(value)}, expected ${expected}`);
      }
      if (inUse && neighborhood !== this.neighborhood) {
        throw this.fail(`the neighborhood changes from ${this.neighborhood?.name} to ${neighborhood.name}`);
      }
      this.neighborhood = neighborhood;
    }
  }

  private readVariable(line: string): void {
    const { states } = this.settings(() => "a variable");
    const isListed = new Uint8Array(states);
    const values: number[] = [];
    // A line may list millions of members, so they are taken one at a time.
    const tokens = line.matchAll(/[^\s={},]+/g);
    tokens.next();
    const name: string = tokens.next().value?.[0] ?? "";
    const seen = new Set<Values>();
    for (const [member] of tokens) {
      const added = this.lookUp(member, states);
      if (seen.has(added)) continue;
      seen.add(added);
      for (let i = 0; i < added.length && values.length < states; i++) {
        if (!isListed[added[i]]) values.push(added[i]);
        isListed[added[i]] = 1;
      }
    }
    if (values.length === 0) throw this.fail(`found ${quote(line)}, expected a name and states, as in var a={0,1}`);
    this.variables.set(name, new Uint8Array(values));
  }

  private lookUp(token: string, states: number): Values {
    const variable = this.variables.get(token);
    if (variable) return variable;
    const state = Number.parseInt(token, 10);
    if (Number.isNaN(state)) {
      const hint = token[0] === "{" ? ": a set needs a var line of its own" : "";
      throw this.fail(`found ${quote(token)}, expected a state or a variable declared earlier${hint}`);
    }
    if (state < 0 || state >= states) throw this.fail(stateOutOfRange(state, states));
    this.literals[state] ??= Uint8Array.of(state);
    return this.literals[state];
  }

  private readTransition(line: string): Transition {
    const { states, neighborhood } = this.settings(() => quote(line));
    const width = neighborhood.ring.length + 2;
    let tokens = line.split(/[\s,]+/, width + 1).filter((token) => token !== "");
    const isPacked = states <= 10 && tokens.length < width && !line.includes(",") && /^\d+$/.test(tokens[0]);
    if (isPacked) tokens = [...tokens[0].slice(0, width)];
    if (tokens.length < width) {
      const expected = `${width} for the ${neighborhood.name} neighborhood`;
      throw this.fail(`found ${tokens.length} entries in ${quote(line)}, expected ${expected}`);
    }
    tokens.length = width;

    const entries = tokens.map((token) => this.lookUp(token, states));
    const repeated = tokens.filter((token, i) => entries[i].length > 1 && tokens.indexOf(token) < i);
    const bound = repeated.length === 0 ? [] : [...new Set(repeated.sort())].map((name) => this.lookUp(name, states));
    const output = entries[width - 1];
    if (output.length > 1 && !bound.includes(output)) {
      throw this.fail(`found the output ${quote(tokens[width - 1])}, expected a state or a variable among the inputs`);
    }
    return { entries, bound };
  }
}
