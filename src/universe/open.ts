// From the text or bytes of a pattern to a world: which rule applies, and the store to read into.

import { World } from "../algorithms/seam/world.js";
import { checkOptions, wrongArgument } from "../base/arguments.js";
import { HashLifeError, located } from "../base/errors.js";
import type { Work } from "../base/job.js";
import type { Excerpt } from "../formats/excerpt.js";
import { readingPattern } from "../formats/read.js";
import { warnOfDoubts } from "../rules/doubts.js";
import type { Rule, RuleSource } from "../rules/model/rule.js";
import { onGridOf, parseRule } from "../rules/parse.js";
import type { Store } from "../store/store.js";
import { onGrid } from "./grid.js";
import {
  checkUniverseOptions,
  chosenRule,
  DEFAULT_RULE,
  type ParseOptions,
  ruleSources,
  storeFor,
  storeOptions,
} from "./options.js";

export interface Opened {
  readonly world: World;
  readonly name?: string;
  readonly comments: readonly string[];
}

/** The rule that `spec` spells, if it is a History or Super rule: one whose odd states are the live cells. */
function markedRule(spec: string | undefined): Rule | undefined {
  try {
    const rule = parseRule(spec ?? DEFAULT_RULE, []);
    return rule.base ? rule : undefined;
  } catch (error) {
    if (error instanceof HashLifeError && error.code === "bad-input") return undefined;
    throw error;
  }
}

export function checkedInput(input: unknown): string | Uint8Array {
  if (typeof input === "string" || input instanceof Uint8Array) return input;
  // Bytes from another realm fail `instanceof`.
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw wrongArgument("the pattern", input, "a string or a Uint8Array");
}

/** The stores that a pattern is read into. */
class Destination {
  /** The store of the universe to be. */
  own?: Store;
  /** Holds a History or Super pattern that is to run under a two-state rule, until its live cells are copied out. */
  lent?: Store;
  /** A fault in the options. The reader would put it down to a line of the file. */
  optionError?: unknown;

  constructor(private readonly options: ParseOptions) {}

  /** The store to read into. `spec` is the rule that the file names. */
  open(spec: string | undefined, embedded: readonly RuleSource[]): Store {
    const { options } = this;
    const isOverridden = options.rule !== undefined || options.ruleFile !== undefined;
    const chosen = (): Rule => onGridOf(chosenRule(options, embedded), options.keepsGrid ? spec : undefined);
    const ownRule = (): Rule =>
      isOverridden ? this.blamingOptions(chosen) : parseRule(spec ?? DEFAULT_RULE, ruleSources(options, embedded));
    const newStore = (rule: Rule): Store => this.blamingOptions(() => storeFor(rule, storeOptions(options)));
    this.own = options.storeFor?.(ownRule) ?? newStore(ownRule());
    const marked = this.own.rule.states === 2 ? markedRule(spec) : undefined;
    this.lent = marked && this.own.lend(marked);
    return this.lent ?? this.own;
  }

  private blamingOptions<T>(act: () => T): T {
    try {
      return act();
    } catch (error) {
      this.optionError = error;
      throw error;
    }
  }
}

function* read(
  input: string | Uint8Array | Excerpt,
  options: ParseOptions,
  onWarning: (message: string) => void,
): Work<Opened> {
  const destination = new Destination(options);
  try {
    const { tree, generation, name, comments } = yield* readingPattern(input, {
      file: options.file,
      memory: storeOptions(options).memory,
      openStore: (spec, embedded) => destination.open(spec, embedded),
      onWarning,
      takesFirstOfZip: options.takesFirstOfZip,
    });
    const world = new World(tree, generation);
    return { world: destination.lent ? yield* world.copyTo(destination.own as Store) : world, name, comments };
  } catch (error) {
    throw destination.optionError ?? error;
  } finally {
    destination.lent?.dispose();
  }
}

/** Reads a pattern into a store of its own, and leaves out any cells that lie off its rule's grid. */
export function* open(input: string | Uint8Array, options: ParseOptions): Work<Opened> {
  const checked = checkedInput(input);
  checkUniverseOptions(options);
  checkOptions(options, { file: "label" });
  return yield* openChecked(checked, options);
}

/** The same, with arguments that have been checked. An excerpt is one pattern of a collection. */
export function* openChecked(input: string | Uint8Array | Excerpt, options: ParseOptions): Work<Opened> {
  const onWarning = options.onWarning ?? console.warn;
  // A job that has been stopped already stops here, however short the pattern.
  yield;
  const file = options.file ?? undefined;
  const opened = yield* read(input, { ...options, file }, onWarning);

  const { store, tree } = opened.world;
  warnOfDoubts(store.rule, onWarning);
  const { inside, lost } = yield* store.retryAfterCollecting(() => onGrid(tree));
  opened.world.tree = inside;
  if (lost > 0n) {
    const cells = lost === 1n ? "1 cell lies" : `${lost} cells lie`;
    const isExcerpt = typeof input === "object" && "text" in input;
    const place = isExcerpt ? { file: input.file, line: input.firstLine } : { file };
    onWarning(located(`${cells} outside the grid of ${store.rule.name}, and will be left out`, place));
  }
  return opened;
}
