import QuickLRU from "quick-lru";
import type { Work } from "../../base/job.js";
import { C } from "../model/neighborhood.js";
import { labelOf, type Program } from "../model/program.js";
import type { Rule } from "../model/rule.js";
import type { Transition } from "../model/transition.js";
import { ringVariants } from "../symmetry.js";
import { compileTable } from "../table-compiler.js";
import { LineReader } from "../table-lines.js";
import { type Match, matchLine } from "../unfold/match.js";
import { unfold } from "../unfold/unfold.js";
import { decide } from "../unfold/unfolding.js";
import { lineOfLabel, type WrittenTable, writtenTable } from "./written-table.js";

export interface DecidingLine {
  readonly line: number;
  readonly text: string;
  readonly variables: Record<string, number>;
  /** The line's entry for each cell, as its symmetry has placed them, and then its next state. */
  readonly matched: string[];
}

interface NamedTransition extends Transition {
  /** By entry: the name of its variable, unless it is a state. */
  readonly names: ReadonlyArray<string | undefined>;
}

/** What makes a second question about a table cheap. */
interface Memo {
  readonly labelled: Program;
  readonly transitions: QuickLRU<number, NamedTransition>;
}

const LINES_PER_PAUSE = 8192;
const memos = new WeakMap<WrittenTable, Memo>();

/** A line's variables mean what the lines before it have made them. */
function* transitionAt({ definition }: WrittenTable, index: number): Work<NamedTransition> {
  const reader = new LineReader(definition);
  for (let earlier = 0; earlier < index; earlier++) {
    reader.readDeclaration(earlier);
    if (earlier % LINES_PER_PAUSE === LINES_PER_PAUSE - 1) yield;
  }
  return { ...(reader.read(index) as Transition), names: reader.variableNames() };
}

/** The first line of the rule's table that matches the cells, which are in the table's order, if there is one. */
export function* decidingLine(rule: Rule, cells: readonly number[]): Work<DecidingLine | undefined> {
  const written = yield* writtenTable(rule);
  if (!written) return undefined;
  const { table, definition } = written;
  const memo = memos.get(written) ?? {
    labelled: yield* compileTable(table, true),
    transitions: new QuickLRU({ maxSize: 256 }),
  };
  memos.set(written, memo);
  const order = [C, ...table.ring];
  const label = labelOf(decide(unfold(memo.labelled, table.states), (position) => cells[order.indexOf(position)]));
  if (label === 0) return undefined;

  const transition = memo.transitions.get(label) ?? (yield* transitionAt(written, label - 1));
  memo.transitions.set(label, transition);
  const symmetry = { permute: table.symmetry === "permute", variants: ringVariants(table.symmetry, table.ring.length) };
  const { next, variant } = matchLine(transition, cells, symmetry) as Match;
  // For each cell, and then for the next state: the entry of the line that it has met.
  const places = [0, ...variant.map((neighbor) => 1 + neighbor), cells.length];
  const states = [...cells, next];
  const values = transition.names.flatMap((name, entry) =>
    name === undefined ? [] : [[name, states[places.indexOf(entry)]] as const],
  );
  return {
    line: lineOfLabel(rule, written, label),
    text: definition.lines[label - 1],
    variables: Object.fromEntries(values),
    matched: places.map((entry, i) => transition.names[entry] ?? String(states[i])),
  };
}
