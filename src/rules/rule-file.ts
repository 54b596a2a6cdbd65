import QuickLRU from "quick-lru";
import { complete, type Work } from "../base/job.js";
import { type Decoration, decorate, familyDecoration } from "./decoration.js";
import { bitOf, ringAround } from "./model/neighborhood.js";
import type { Program } from "./model/program.js";
import type { BitKernel, Rule, RuleFile } from "./model/rule.js";
import { type Definition, type Sections, splitSections } from "./sections.js";
import { compileTable } from "./table-compiler.js";
import { parseTable } from "./table-parser.js";
import { parseTree } from "./tree-parser.js";
import { unfold } from "./unfold/unfold.js";
import { decide, type Residue, type Unfolding } from "./unfold/unfolding.js";

type Behavior = Pick<Rule, "family" | "states" | "reach" | "neighbors" | "kernel" | "doubts">;

export interface LoadedFile extends Omit<Sections, "definition" | "tableAfterTree"> {
  /** Absent from a file that only decorates a rule. */
  readonly rule?: Behavior & Decoration;
}

/** By the file's text. */
const loadedFiles = new QuickLRU<string, LoadedFile>({ maxSize: 8 });

/** Inside a job, the time limit stops it. */
export function loadRuleFile(file: RuleFile): LoadedFile {
  const known = loadedFiles.get(file.text);
  if (known) return known;
  const { definition, tableAfterTree: _, ...sections } = splitSections(file);
  const behavior = definition && complete(compileDefinition(definition));
  const rule = behavior && {
    ...behavior,
    ...decorate(familyDecoration(behavior.family, behavior.states), sections.colors, sections.names),
  };
  const loaded = { ...sections, rule };
  loadedFiles.set(file.text, loaded);
  return loaded;
}

export function* compileDefinition(definition: Definition): Work<Behavior> {
  const { states, program, emptyIndex, neighbors, doubts } = yield* readDefinition(definition);
  const unfolding = unfold(program, states);
  const born = decide(unfolding, () => 0);
  if (born !== 0) {
    throw definition.fail(
      `the rule turns empty space into live cells: state 0 among neighbours of state 0 becomes ${born}, expected 0`,
      emptyIndex,
    );
  }
  const kernel = states === 2 ? bitKernel(unfolding) : ({ kind: "states", states, program } as const);
  return { family: definition.kind, states, reach: 1, neighbors, kernel, doubts };
}

interface Compiled extends Pick<Rule, "states" | "neighbors" | "doubts"> {
  readonly program: Program;
  /** The line that decides the fate of empty space, or -1 if no one line does. */
  readonly emptyIndex: number;
}

function* readDefinition(definition: Definition): Work<Compiled> {
  if (definition.kind === "tree") {
    const { states, program } = yield* parseTree(definition);
    return { states, program, emptyIndex: -1, neighbors: ringAround(program.neighbors) };
  }
  let doubts: Rule["doubts"];
  const table = yield* parseTable(definition, (doubt) => {
    doubts = { first: doubts?.first ?? doubt, count: (doubts?.count ?? 0) + 1 };
  });
  const { states, emptyIndex, ring } = table;
  return { states, program: yield* compileTable(table), emptyIndex, neighbors: ring, doubts };
}

/** Reads every neighbourhood of a two-state rule. `known` are the bits of the cells read so far, `alive` the live ones. */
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
