import { type Decoration, decorate, familyDecoration } from "./decoration.js";
import { bitOf } from "./model/neighborhood.js";
import type { Program } from "./model/program.js";
import type { BitKernel, Rule, RuleFile } from "./model/rule.js";
import { Recent } from "./recent.js";
import { type Definition, splitSections } from "./sections.js";
import { compileTable } from "./table-compiler.js";
import { parseTable } from "./table-parser.js";
import { parseTree } from "./tree-parser.js";
import { unfold } from "./unfold/unfold.js";
import type { Residue, Unfolding } from "./unfold/unfolding.js";

type Behavior = Pick<Rule, "family" | "states" | "reach" | "kernel">;

export interface LoadedFile {
  /** The word after `@RULE`. */
  readonly name?: string;
  /** Absent from a file that only decorates a rule. */
  readonly rule?: Behavior & Decoration;
  readonly colors: readonly string[];
  readonly names: readonly string[];
}

const loaded = new Recent<LoadedFile>(16);

export function loadRuleFile(file: RuleFile): LoadedFile {
  const known = loaded.get(file.text);
  if (known) return known;
  const { name, definition, colors, names } = splitSections(file);
  const behavior = definition && compile(definition);
  const rule = behavior && {
    ...behavior,
    ...decorate(familyDecoration(behavior.family, behavior.states), colors, names),
  };
  return loaded.set(file.text, { name, rule, colors, names });
}

function compile(definition: Definition): Behavior {
  const { states, program, emptyIndex } = readDefinition(definition);
  const unfolding = unfold(program, states);
  let rest: Residue | number = unfolding.start;
  for (let depth = 0; typeof rest !== "number"; depth++) rest = unfolding.read(rest, depth, 0);
  if (rest !== 0) {
    throw definition.fail(
      `the rule turns empty space into live cells: state 0 among neighbours of state 0 becomes ${rest}, expected 0`,
      emptyIndex,
    );
  }
  const kernel = states === 2 ? bitKernel(unfolding) : ({ kind: "states", states, program } as const);
  return { family: definition.kind, states, reach: 1, kernel };
}

/** `emptyIndex` is the line that decides the fate of empty space, or -1 if no one line does. */
function readDefinition(definition: Definition): { states: number; program: Program; emptyIndex: number } {
  if (definition.kind === "tree") return { ...parseTree(definition), emptyIndex: -1 };
  const table = parseTable(definition);
  const empty = table.transitions.find(({ entries }) => entries.slice(0, -1).every((values) => values.includes(0)));
  return { states: table.states, program: compileTable(table), emptyIndex: empty?.index ?? -1 };
}

function bitKernel(unfolding: Unfolding): BitKernel {
  const even = new Uint8Array(512);
  const visit = (rest: Residue | number, depth: number, known: number, alive: number): void => {
    if (typeof rest === "number") {
      if (rest === 1) for (let index = 0; index < 512; index++) if ((index & known) === alive) even[index] = 1;
      return;
    }
    const bit = bitOf(unfolding.order[depth]);
    visit(unfolding.read(rest, depth, 0), depth + 1, known | bit, alive);
    visit(unfolding.read(rest, depth, 1), depth + 1, known | bit, alive | bit);
  };
  visit(unfolding.start, 0, 0, 0);
  return { kind: "bits", even };
}
