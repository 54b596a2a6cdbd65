import { formatInteger } from "../base/print-numbers.js";
import { oneOf, quote } from "../base/wording.js";
import { MAX_STATES, MAX_TABLE_ROWS } from "./model/limits.js";
import type { Definition } from "./sections.js";
import { ringVariants, TABLE_NEIGHBORHOODS, type TableNeighborhood } from "./symmetry.js";
import { stateOutOfRange } from "./wording.js";

/** States in the order of their declaration, without repeats. Each definition of a variable is one such object. */
export type Values = readonly number[];

export interface Transition {
  /** The centre, the ring of neighbours and the output. */
  readonly entries: readonly Values[];
  /** The variables that take one value throughout the line, the fastest-changing first. */
  readonly bound: readonly Values[];
  /** Its place among the lines of the definition. */
  readonly index: number;
}

export interface Table {
  readonly states: number;
  readonly ring: readonly number[];
  readonly symmetry: string;
  readonly transitions: readonly Transition[];
}

export function parseTable(definition: Definition): Table {
  return new TableParser(definition).parse();
}

class TableParser {
  private states?: number;
  private neighborhood?: TableNeighborhood;
  private symmetry?: { readonly name: string; readonly index: number };
  private readonly variables = new Map<string, Values>();
  private readonly literals: Values[] = [];
  private readonly transitions: Transition[] = [];
  private index = -1;

  constructor(private readonly definition: Definition) {}

  parse(): Table {
    this.definition.lines.forEach((text, index) => {
      this.index = index;
      const comment = text.indexOf("#");
      const line = comment < 0 ? text : text.slice(0, comment).trimEnd();
      if (line === "") return;
      const setting = /^(n_states|neighbou?rhood|symmetries)\s*:\s*(\S*)/i.exec(line);
      if (setting) this.readSetting(setting[1].toLowerCase(), setting[2]);
      else if (/^var\s/i.test(line)) this.readVariable(line);
      else this.readTransition(line);
    });
    this.index = -1;
    const { states, neighborhood, symmetry } = this.settings("the end of the table");
    if (!neighborhood.symmetries.includes(symmetry.name)) {
      const expected = `${oneOf(neighborhood.symmetries)} for the ${neighborhood.name} neighborhood`;
      throw this.definition.fail(`found symmetries ${quote(symmetry.name)}, expected ${expected}`, symmetry.index);
    }
    this.checkSize(ringVariants(symmetry.name, neighborhood.ring.length).length);
    return { states, ring: neighborhood.ring, symmetry: symmetry.name, transitions: this.transitions };
  }

  private fail(reason: string): Error {
    return this.definition.fail(reason, this.index);
  }

  private settings(found: string): {
    states: number;
    neighborhood: TableNeighborhood;
    symmetry: { name: string; index: number };
  } {
    const { states, neighborhood, symmetry } = this;
    if (states && neighborhood && symmetry) return { states, neighborhood, symmetry };
    const missing = !states ? "n_states" : !neighborhood ? "neighborhood" : "symmetries";
    throw this.fail(`found ${found}, expected a line "${missing}:" before it`);
  }

  private readSetting(key: string, value: string): void {
    const inUse = this.variables.size > 0 || this.transitions.length > 0;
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
    const { states } = this.settings("a variable");
    const [, name, ...members] = line.match(/[^\s={},]+/g) as string[];
    if (members.length === 0) throw this.fail(`found ${quote(line)}, expected a name and states, as in var a={0,1}`);
    const values = new Set<number>();
    for (const member of new Set(members)) {
      const added = this.lookUp(member, states);
      if (values.size < states) for (const state of added) values.add(state);
    }
    this.variables.set(name, [...values]);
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
    this.literals[state] ??= [Math.abs(state)];
    return this.literals[state];
  }

  private readTransition(line: string): void {
    const { states, neighborhood } = this.settings(quote(line));
    const width = neighborhood.ring.length + 2;
    let tokens: string[] = line.match(/[^\s,]+/g) ?? [];
    const isPacked = states <= 10 && tokens.length < width && !line.includes(",") && /^\d+$/.test(tokens[0]);
    if (isPacked) tokens = [...tokens[0].slice(0, width)];
    if (tokens.length < width) {
      const expected = `${width} for the ${neighborhood.name} neighborhood`;
      throw this.fail(`found ${tokens.length} entries in ${quote(line)}, expected ${expected}`);
    }
    tokens.length = width;

    const entries = tokens.map((token) => this.lookUp(token, states));
    const repeated = tokens.filter((token, i) => entries[i].length > 1 && tokens.indexOf(token) < i);
    const bound = [...new Set(repeated.sort())].map((name) => this.lookUp(name, states));
    const output = entries[width - 1];
    if (output.length > 1 && !bound.includes(output)) {
      throw this.fail(`found the output ${quote(tokens[width - 1])}, expected a state or a variable among the inputs`);
    }
    this.transitions.push({ entries, bound, index: this.index });
    if (this.transitions.length > MAX_TABLE_ROWS) this.checkSize(1);
  }

  private checkSize(variants: number): void {
    let rows = 0;
    for (const { bound, index } of this.transitions) {
      rows += bound.reduce((product, values) => product * values.length, variants);
      if (rows <= MAX_TABLE_ROWS) continue;
      throw this.definition.fail(
        `the table passes the limit of ${formatInteger(MAX_TABLE_ROWS)} transitions, counting symmetries and each value of ` +
          "a variable that a line repeats; give variables different names unless they must be equal",
        index,
      );
    }
  }
}
