import { badInput, type ErrorDetails, HashLifeError, located } from "../base/errors.js";
import { abbreviate } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import type { RuleSource } from "../rules/model/rule.js";
import type { Store } from "../store/store.js";
import { MAX_DIGITS } from "./limits.js";

export interface ReadOptions {
  /** What to call the input in messages. */
  readonly file?: string;
  /** The budget that the store will have, in bytes. It bounds the text, which comes first. Default: that of a store. */
  readonly memory?: number;
  /**
   * Gives the store to build in. `spec` is the file's rule string, if it names a rule. `embedded` are the rules
   * inside the file or its zip, which come before all others.
   */
  openStore(spec: string | undefined, embedded: readonly RuleSource[]): Store;
  onWarning?(message: string): void;
}

/** A rule as a pattern file names it, and where. */
export interface RuleMention {
  readonly spec: string;
  readonly offset: number;
}

/** The text that a reader works on, with LF line ends, and the way to report on a place in it. */
export class Source {
  readonly text: string;
  private readonly options: ReadOptions;
  private readonly warned = new Set<string>();

  constructor(text: string, options: ReadOptions) {
    this.text = text;
    this.options = options;
  }

  /** The same file, rewritten line for line. */
  rewritten(text: string): Source {
    return new Source(text, this.options);
  }

  error(reason: string, offset?: number): HashLifeError {
    return badInput(reason, this.place(offset));
  }

  /** Reports only the first warning of each kind, so that a damaged file does not flood the screen. */
  warn(kind: string, reason: string, offset?: number): void {
    if (this.warned.has(kind)) return;
    this.warned.add(kind);
    this.options.onWarning?.(located(reason, this.place(offset)));
  }

  openStore(rule?: RuleMention): Store {
    try {
      return this.options.openStore(rule?.spec, []);
    } catch (error) {
      throw rule === undefined ? error : this.locate(error, rule.offset);
    }
  }

  /** Gives an input error that has no place of its own the place at `offset`. */
  locate(error: unknown, offset?: number): unknown {
    if (!(error instanceof HashLifeError) || error.code !== "bad-input") return error;
    return error.file === undefined && error.line === undefined ? this.error(error.reason, offset) : error;
  }

  /** A whole number of any size, which may have a sign and thousands commas. */
  integer(text: string, meaning: string, offset: number): bigint {
    if (text.length > MAX_DIGITS) {
      throw this.error(
        `${meaning} has ${abbreviate(text.length)} digits: the limit is ${abbreviate(MAX_DIGITS)}`,
        offset,
      );
    }
    if (!/^[-+]?(?:\d+|\d{1,3}(?:,\d{3})+)$/.test(text)) {
      throw this.error(`found ${quote(text)} as ${meaning}: expected a whole number`, offset);
    }
    return BigInt(text.replaceAll(",", ""));
  }

  generation(text: string, offset: number): bigint {
    const generation = this.integer(text, "the generation", offset);
    if (generation < 0n) throw this.error(`found ${quote(text)} as the generation: expected 0 or more`, offset);
    return generation;
  }

  stateError(state: number, store: Store, offset: number): HashLifeError {
    const { name, states } = store.rule;
    return this.error(`state ${state} is out of range: the rule ${name} has states 0 to ${states - 1}`, offset);
  }

  private place(offset: number | undefined): ErrorDetails {
    if (offset === undefined) return { file: this.options.file };
    let line = 1;
    for (let at = this.text.indexOf("\n"); at >= 0 && at < offset; at = this.text.indexOf("\n", at + 1)) line++;
    return { file: this.options.file, line };
  }
}
