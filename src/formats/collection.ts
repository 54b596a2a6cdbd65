// Every pattern of a file, one at a time: those of its text, or of each file in its zip.
import { HashLifeError } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { MemoryAccount } from "../pattern/memory-account.js";
import { MemoryBudget } from "../store/memory-budget.js";
import { type Member, membersOf, type Unpacked } from "./archive.js";
import type { NamedRule } from "./embedded-rule.js";
import { type Excerpt, type GivenText, sourcesOf, wholeOf } from "./excerpt.js";
import { type Span, Splitter } from "./splitter.js";
import { countLines } from "./text.js";

/** One pattern, found but not yet read. */
export interface Found {
  /** Its file's path in a zip. */
  readonly member?: string;
  /** The line of its header or first row. */
  readonly line?: number;
  /** The error is for a file of a zip that cannot be unpacked, or not within the limits. */
  readonly excerpt: Excerpt | HashLifeError;
}

interface Placed extends Span {
  readonly firstLine: number;
  readonly anchorLine: number;
}

/** The patterns of one text. It looks one ahead, to know which of them an embedded rule belongs to. */
class TextPatterns {
  private previous?: Placed;
  private current?: Placed;
  /** Whether each rule stands before its pattern, as in many forum posts, and not after it, as Golly has it. */
  private doRulesLead = false;
  private hasBegun = false;
  private counted = { offset: 0, line: 1 };

  constructor(
    private readonly whole: Excerpt,
    private readonly splitter: Splitter,
  ) {}

  *next(): Work<Found | undefined> {
    const isFirst = !this.hasBegun;
    this.hasBegun = true;
    const current = isFirst ? yield* this.find() : this.current;
    const next = current && (yield* this.find());
    const { previous, whole } = this;
    [this.previous, this.current] = [current, next];
    // A text of one pattern, or of none, is read just as it is without a collection. A ship's line says all there is.
    if (isFirst && !next && current?.format !== "sss") return { line: current?.anchorLine, excerpt: whole };
    if (!current) return undefined;
    if (isFirst) this.doRulesLead = whole.embedded.some((rule) => lineOf(rule) < current.anchorLine);
    const [after, before] = this.doRulesLead ? [previous, current] : [current, next];
    const isOwn = (rule: NamedRule): boolean =>
      lineOf(rule) >= (after?.anchorLine ?? 0) && lineOf(rule) < (before?.anchorLine ?? Infinity);
    const { start, end, firstLine, format, name, anchorLine: line } = current;
    const sources = [...sourcesOf("the collection", whole.embedded), ...whole.sources];
    const text = `${whole.text.slice(start, end)}\n`;
    return {
      line,
      excerpt: { ...whole, text, firstLine, format, name, embedded: whole.embedded.filter(isOwn), sources },
    };
  }

  private *find(): Work<Placed | undefined> {
    const span = yield* this.splitter.next();
    return span && { ...span, firstLine: yield* this.lineAt(span.start), anchorLine: yield* this.lineAt(span.anchor) };
  }

  private *lineAt(offset: number): Work<number> {
    const line = this.counted.line + (yield* countLines(this.whole.text.slice(this.counted.offset, offset)));
    this.counted = { offset, line };
    return line;
  }
}

function lineOf({ firstLine = 1 }: NamedRule): number {
  return firstLine;
}

export class Collection {
  /** The files that have not been begun, the next last. */
  private members?: Member[];
  private current?: { readonly member?: string; readonly patterns: TextPatterns };

  /** `memory` is the budget that each pattern will have. It bounds the text. */
  constructor(
    private readonly input: string | Uint8Array,
    private readonly file: string | undefined,
    private readonly memory: number,
  ) {}

  /** If this throws, the collection has no more to give. */
  *next(): Work<Found | undefined> {
    // Even a collection of short entries, found with no pause, can be stopped between any two.
    yield;
    this.members ??= yield* this.open();
    for (;;) {
      const found = this.current && (yield* this.current.patterns.next());
      if (found) return { member: this.current?.member, ...found };
      this.current = undefined;
      const member = this.members.pop();
      if (!member) return undefined;
      try {
        yield* this.begin(yield* member.unpack(), member.path);
      } catch (error) {
        const isOwnFault = error instanceof HashLifeError && error.code !== "interrupted";
        if (!isOwnFault || member.path === undefined) throw error;
        return { member: member.path, excerpt: error };
      }
    }
  }

  private *open(): Work<Member[]> {
    const { input, file, memory } = this;
    if (typeof input !== "string")
      return (yield* membersOf(input, file, { memory, account: this.newAccount() })).reverse();
    yield* this.begin({ text: input, file });
    return [];
  }

  private *begin(content: Unpacked | GivenText, member?: string): Work<void> {
    const whole = yield* wholeOf(content, this.memory, this.newAccount());
    this.current = { member, patterns: new TextPatterns(whole, yield* Splitter.of(whole.text)) };
  }

  private newAccount(): MemoryAccount {
    return new MemoryAccount(new MemoryBudget(this.memory));
  }
}
