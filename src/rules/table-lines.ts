import { oneOf, quote } from "../base/wording.js";
import { MAX_STATES } from "./model/limits.js";
import type { Doubt } from "./model/rule.js";
import type { Transition, Values } from "./model/transition.js";
import type { Definition } from "./sections.js";
import { TABLE_NEIGHBORHOODS, type TableNeighborhood } from "./symmetry.js";
import { stateOutOfRange } from "./wording.js";

/** Reads the lines of a table in order, and keeps the settings and variables that they declare. */
export class LineReader {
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
  private suspectedIndex = -1;
  /** The entries of the last transition, as they are written. */
  private tokens: readonly string[] = [];

  /** `onDoubt` hears of at most one doubt of each kind for a line. */
  constructor(
    private readonly definition: Definition,
    private readonly onDoubt?: (doubt: Doubt) => void,
  ) {}

  /** Takes in a line, and gives its transition if it is one. */
  read(index: number): Transition | undefined {
    const line = this.readDeclaration(index);
    return line === undefined ? undefined : this.readTransition(line);
  }

  /** Takes in a line if it is a setting or a variable. If it is a transition, gives its text without any comment. */
  readDeclaration(index: number): string | undefined {
    this.index = index;
    const text = this.definition.lines[index];
    const comment = text.indexOf("#");
    const line = comment < 0 ? text : text.slice(0, comment).trimEnd();
    if (line === "") return undefined;
    const setting = /^(n_states|neighbou?rhood|symmetries)\s*:\s*(\S*)\s*(.*)/i.exec(line);
    if (setting) this.readSetting(setting[1].toLowerCase(), setting[2], setting[3]);
    else if (/^var\s/i.test(line)) this.readVariable(line);
    else return line;
    return undefined;
  }

  /** For each entry of the transition that was read last: the name of its variable, unless it is a state. */
  variableNames(): Array<string | undefined> {
    return this.tokens.map((token) => (this.variables.has(token) ? token : undefined));
  }

  /** The settings, once every line has been read. */
  finish(): { states: number; ring: readonly number[]; symmetry: string } {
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

  private doubt(kind: Doubt["kind"], message: string): void {
    if (kind === "suspect" && this.suspectedIndex === this.index) return;
    if (kind === "suspect") this.suspectedIndex = this.index;
    this.onDoubt?.({ line: this.definition.firstLine + this.index, kind, message });
  }

  /** As in Golly, a number ends at its first character that is no digit. */
  private readNumber(token: string): number {
    const number = Number.parseInt(token, 10);
    if (this.onDoubt && token.length > 1 && number >= 0 && /\D/.test(token)) {
      const hint = /^\d+(?:\.\.|-)/.test(token) ? ": a table has no ranges, so list each state" : "";
      this.doubt("suspect", `${quote(token)} is read as just ${number}${hint}`);
    }
    return number;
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

  private readSetting(key: string, value: string, rest: string): void {
    const inUse = this.areSettingsInUse;
    if (rest !== "") this.doubt("suspect", `${key} is read as ${quote(value)}, and ${quote(rest)} is ignored`);
    if (key === "symmetries") {
      const [earlier, name] = [this.symmetry?.name, value.toLowerCase()];
      if (earlier !== undefined && earlier !== name) {
        this.doubt("suspect", `symmetries changes from ${earlier} to ${name}: the last holds for the whole table`);
      }
      this.symmetry = { name, index: this.index };
    } else if (key === "n_states") {
      const states = this.readNumber(value);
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
    if (/^\d+$/.test(name) && Number(name) < states) {
      this.doubt("suspect", `the variable ${name} hides the state ${name} from the lines that follow`);
    }
    if (!line.includes("=")) this.doubt("suspect", `there is no "=" after ${quote(name)}, and Golly 5 refuses that`);
    if (line.includes("{") !== line.includes("}"))
      this.doubt("suspect", "a brace is missing: the list may be cut short");
    this.variables.set(name, new Uint8Array(values));
  }

  private lookUp(token: string, states: number): Values {
    const variable = this.variables.get(token);
    if (variable) return variable;
    const state = this.readNumber(token);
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
    // A comma at the start makes an empty token, and one more than `width` shows a surplus.
    let tokens = line.split(/[\s,]+/, width + 2).filter((token) => token !== "");
    const isPacked = states <= 10 && tokens.length < width && !line.includes(",") && /^\d+$/.test(tokens[0]);
    if (isPacked) tokens = [...tokens[0].slice(0, width + 1), ...(tokens[0].length === width ? tokens.slice(1) : [])];
    if (tokens.length < width) {
      const expected = `${width} for the ${neighborhood.name} neighborhood`;
      throw this.fail(`found ${tokens.length} entries in ${quote(line)}, expected ${expected}`);
    }
    if (tokens.length > width) {
      const most = `the ${width} entries of the ${neighborhood.name} neighborhood`;
      const ignored = `the next state is ${quote(tokens[width - 1])}, and the line is ignored from ${quote(tokens[width])} on`;
      this.doubt("surplus", `found more than ${most}: ${ignored}`);
    }
    if (isPacked && this.variables.size > 0)
      this.doubt("suspect", "Golly refuses a line without commas after a variable");
    tokens.length = width;

    const entries = tokens.map((token) => this.lookUp(token, states));
    const repeated = tokens.filter((token, i) => entries[i].length > 1 && tokens.indexOf(token) < i);
    const bound = repeated.length === 0 ? [] : [...new Set(repeated.sort())].map((name) => this.lookUp(name, states));
    const output = entries[width - 1];
    if (output.length > 1 && !bound.includes(output)) {
      throw this.fail(`found the output ${quote(tokens[width - 1])}, expected a state or a variable among the inputs`);
    }
    this.tokens = tokens;
    return { index: this.index, entries, bound };
  }
}
