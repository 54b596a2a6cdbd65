// A rule keeps only what running it needs. Questions about its lines read its table again, once.
import type { Work } from "../../base/job.js";
import { type Doubt, lineInFile, type Rule, type RuleFile } from "../model/rule.js";
import { type Definition, splitSections } from "../sections.js";
import { parseTable, type Table } from "../table-parser.js";

export interface WrittenTable {
  readonly definition: Definition;
  readonly table: Table;
}

const tables = new WeakMap<Rule["kernel"], WrittenTable>();

function tableIn(source: RuleFile): Definition {
  const { definition, tableAfterTree } = splitSections(source);
  return tableAfterTree ?? (definition as Definition);
}

/** Undefined if the rule is not a table. */
export function* writtenTable(
  { family, source, kernel }: Rule,
  onDoubt?: (doubt: Doubt) => void,
): Work<WrittenTable | undefined> {
  if (family !== "table" || !source) return undefined;
  const known = tables.get(kernel);
  if (known && !onDoubt) return known;
  const definition = known?.definition ?? tableIn(source);
  const written = { definition, table: yield* parseTable(definition, onDoubt) };
  if (!known) tables.set(kernel, written);
  return known ?? written;
}

/** The line of the rule's file that has this label. */
export function lineOfLabel({ source }: Rule, { definition }: WrittenTable, label: number): number {
  return lineInFile(source, definition.firstLine + label - 1);
}
