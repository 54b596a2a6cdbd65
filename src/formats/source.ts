import { badInput, type ErrorDetails, HashLifeError, located, locatedAt } from "../base/errors.js";
import { abbreviate } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import type { MemoryAccount } from "../pattern/memory-account.js";
import type { RuleSource } from "../rules/model/rule.js";
import type { Store } from "../store/store.js";
import { MAX_DIGITS } from "./limits.js";
import { leadingRule, type RuleMention, startsAsRuleString } from "./rule-mention.js";
import { HEAD_LENGTH } from "./text.js";

export interface ReadOptions {
  /** What to call the input in messages. */
  readonly file?: string;
  /** The budget that the store will have, in bytes. It bounds the text, which comes first. Default: that of a store. */
  readonly memory?: number;
  /**
   * Gives the store to build in. `spec` is the file's rule string, if it names a rule. `embedded` are the rules
   * inside the file or its zip, which come before all others. If it throws `bad-input`, it may be asked for another spec.
   */
  openStore(spec: string | undefined, embedded: readonly RuleSource[]): Store;
  onWarning?(message: string): void;
  /** Of a zip with several patterns, reads the first with a warning. Default: such a zip is refused. */
  readonly takesFirstOfZip?: boolean;
}

/** Ends a warning that a file holds more patterns than were read. */
export const READS_ALL = ": with --all, identify, verify and census read every one";

/** The memory of a reading. It moves to the budget of the store, once there is one. */
export interface Accounts {
  /** The text, and all else that is dropped when the reading ends. */
  readonly passing: MemoryAccount;
  /** The name and the comments, which stay as long as the store. */
  readonly lasting: MemoryAccount;
}

function isBadInput(error: unknown): error is HashLifeError {
  return error instanceof HashLifeError && error.code === "bad-input";
}

/** The text that a reader works on, with LF line ends, and the way to report on a place in it. */
export class Source {
  /** Set by a reader that finds a line which only its format has. The format is then no guess. */
  isFormatCertain = false;
  /** Set by a reader to the first thing that speaks against a guess of the format, such as prose that it skips. */
  doubt: { readonly reason: string; readonly offset?: number } | undefined;
  private readonly warned = new Set<string>();

  /** `firstLine` is for a text that is part of a file: the line of the file on which it starts. */
  constructor(
    readonly text: string,
    private readonly options: ReadOptions,
    readonly accounts: Accounts,
    private readonly firstLine?: number,
  ) {}

  /** The same file, rewritten line for line or cut short. */
  rewritten(text: string): Source {
    return new Source(text, this.options, this.accounts, this.firstLine);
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

  /** Reports that a second pattern starts at `offset`. */
  warnOfMore(offset: number): void {
    this.warn("more", `only the pattern before this one was read${READS_ALL}`, offset);
  }

  skipProse(line: string, offset: number): void {
    this.doubt ??= { reason: `${quote(line)} is no part of it`, offset };
  }

  openStore(rule?: RuleMention): Store {
    const store = rule === undefined ? this.options.openStore(undefined, []) : this.openStoreFor(rule);
    this.accounts.passing.moveTo(store.budget);
    this.accounts.lasting.moveTo(store.budget);
    return store;
  }

  /** Gives an input error that has no place of its own the place at `offset`. */
  locate(error: unknown, offset?: number): unknown {
    const hasNoPlace = isBadInput(error) && error.file === undefined && error.line === undefined;
    return hasNoPlace ? locatedAt(error, this.place(offset)) : error;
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

  private openStoreFor({ spec: line, offset }: RuleMention): Store {
    const spec = line.slice(0, HEAD_LENGTH);
    const leading = leadingRule(spec);
    const rest = spec.slice(leading.length).trim();
    const shorter = leading.replace(/[,;]$/, "");
    const attempts = rest === "" ? [spec] : startsAsRuleString(spec) ? [shorter] : [spec, shorter];
    let firstError: unknown;
    for (const attempt of attempts) {
      try {
        const store = this.options.openStore(attempt, []);
        if (attempt !== spec) this.warn("rule", `read the rule as ${attempt}, and skipped ${quote(rest)}`, offset);
        return store;
      } catch (error) {
        if (!isBadInput(error)) throw error;
        // An error that has a place is in the file of a rule that was found, and says most.
        if (firstError === undefined || error.line !== undefined) firstError = error;
      }
    }
    throw this.locate(firstError, offset);
  }

  private place(offset: number | undefined): ErrorDetails {
    if (offset === undefined) return { file: this.options.file, line: this.firstLine };
    let line = this.firstLine ?? 1;
    for (let at = this.text.indexOf("\n"); at >= 0 && at < offset; at = this.text.indexOf("\n", at + 1)) line++;
    return { file: this.options.file, line };
  }
}
