// From the bytes of a file to the text that a reader works on.
import type { Work } from "../base/job.js";
import type { MemoryAccount } from "../pattern/memory-account.js";
import type { RuleSource } from "../rules/model/rule.js";
import type { Unpacked } from "./archive.js";
import { type NamedRule, splittingEmbeddedRules } from "./embedded-rule.js";
import { withoutLexiconMarkup } from "./lexicon.js";
import { checkTextFits, FREE_TEXT_BYTES } from "./limits.js";
import type { InputFormat } from "./signature.js";
import { decoding } from "./text.js";

/** A file's text without its markup and its rules, or the part of that which holds one pattern. */
export interface Excerpt {
  readonly text: string;
  /** What to call the file, which may be one of a zip. */
  readonly file: string | undefined;
  /** For a part: the line of the file on which it starts. */
  readonly firstLine?: number;
  /** What a part's place in its file says of it. */
  readonly format?: InputFormat;
  readonly name?: string;
  /** The `@RULE` files that go with it. */
  readonly embedded: readonly NamedRule[];
  /** Where its rule is looked for after those: in the rest of the file, and in the zip. */
  readonly sources: readonly RuleSource[];
  /** What the whole file counts for against a budget. */
  readonly bytes: number;
}

/** A look-up gives the rules with exactly that name first, and then those that differ in case. */
export function sourcesOf(place: string, rules: readonly NamedRule[]): RuleSource[] {
  const findAll = (name: string): NamedRule[] => {
    const alike = rules.filter((rule) => rule.name.toLowerCase() === name.toLowerCase());
    return [...alike.filter((rule) => rule.name === name), ...alike.filter((rule) => rule.name !== name)];
  };
  return rules.length === 0 ? [] : [{ place, find: (name) => findAll(name).at(0), findAll }];
}

/** A string is not counted against the budget, since the caller holds it in any case. */
export interface GivenText {
  readonly text: string;
  readonly file: string | undefined;
}

/** The whole of a file, which must fit a budget of `memory` bytes. It is charged to `account`. */
export function* wholeOf(content: Unpacked | GivenText, memory: number, account: MemoryAccount): Work<Excerpt> {
  const { file } = content;
  const [input, rules] = "text" in content ? [content.text, []] : [content.bytes, content.rules];
  let bytes = 0;
  const onSize = (size: number): void => {
    checkTextFits(size, memory, file);
    bytes = Math.max(0, input.length + size - 2 * FREE_TEXT_BYTES);
  };
  const marked = yield* decoding(input, typeof input === "string" ? undefined : onSize);
  account.add(bytes);
  const { pattern, rules: embedded } = yield* splittingEmbeddedRules(
    yield* withoutLexiconMarkup(marked),
    file,
    account,
  );
  return { text: pattern, file, embedded, sources: sourcesOf("the pattern's zip", rules), bytes };
}
