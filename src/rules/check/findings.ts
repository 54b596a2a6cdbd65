import { HashLifeError } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { DecisionTree } from "../decision-tree.js";
import { labelOf } from "../model/program.js";
import { lineInFile, type Rule } from "../model/rule.js";
import { compileDefinition } from "../rule-file.js";
import { splitSections } from "../sections.js";
import { expand } from "../table-compiler.js";
import { differenceBetween } from "./difference.js";
import { Effort } from "./effort.js";
import { reachableLabels } from "./reachable.js";
import type { Claim } from "./residues.js";
import { lineOfLabel, type WrittenTable, writtenTable } from "./written-table.js";

export interface RuleFinding {
  /** The line of the rule's file. */
  readonly line: number;
  /**
   * `unreachable`: earlier lines take every neighbourhood that it matches. `surplus`: it has more entries than the
   * neighbourhood. `suspect`: anything else that is legal and probably a slip.
   */
  readonly kind: "unreachable" | "surplus" | "suspect";
  readonly message: string;
}

type Report = (finding: RuleFinding) => void;

/** What a finding takes, with its message. */
const FINDING_BYTES = 300;

/** For each dead line, its first neighbourhood and the line that takes that: the place to start looking. */
function* unreachableLines(rule: Rule, written: WrittenTable, report: Report, claim: Claim): Work<void> {
  const { table, definition } = written;
  const { states } = table;
  const program = yield* expand(table, { isLabelled: true });
  const isReached = yield* reachableLabels(program, states, definition.lines.length, claim);
  const tree = new DecisionTree({ kind: "states", states, program });
  const branches = new Int32Array(tree.capacity);
  tree.reset(branches);
  const effort = new Effort();
  for (const transition of table.lines()) {
    if (effort.isPauseDue(0)) yield;
    if (!transition || isReached[transition.index + 1]) continue;
    const cells = transition.entries.slice(0, -1).map((values) => values[0]);
    const nine = new Uint8Array(9).map((_, position) => cells[program.order.indexOf(position)] ?? 0);
    const taker = lineOfLabel(rule, written, labelOf(tree.learn(branches, nine)));
    const message = `earlier lines take every neighbourhood that this matches: line ${taker} takes ${cells.join(",")}`;
    report({ line: lineOfLabel(rule, written, transition.index + 1), kind: "unreachable", message });
    if (effort.isPauseDue(program.rows.length)) yield;
  }
}

/**
 * The rule that a file would define without its tree, if a table follows that. An edit to such a table has no effect, so
 * it is `suspect` wherever the two have come apart.
 */
function* tableAfterTree(tree: Rule, report: Report, claim: Claim): Work<Rule | undefined> {
  const definition = tree.source && splitSections(tree.source).tableAfterTree;
  if (!definition) return undefined;
  const suspect = (reason: string, line = lineInFile(tree.source, definition.firstLine - 1)): void =>
    report({
      line,
      kind: "suspect",
      message: `the @TREE comes first and is run in place of this table, which ${reason}`,
    });
  let table: Rule;
  try {
    table = { ...tree, ...(yield* compileDefinition(definition)) };
  } catch (error) {
    if (!(error instanceof HashLifeError) || error.code !== "bad-input") throw error;
    suspect(`would not load: ${error.reason}`, error.line);
    return undefined;
  }
  const difference = yield* differenceBetween(table, tree, claim);
  if (table.states !== tree.states) suspect(`has ${table.states} states and not ${tree.states}`);
  else if (difference) suspect(`turns ${difference.cells.join(",")} to ${difference.next.join(" and not ")}`);
  return table;
}

/** In the order of their lines. Only a file with a table can have any. */
export function* findingsOf(given: Rule, claim: Claim): Work<RuleFinding[]> {
  const findings: RuleFinding[] = [];
  const report = (finding: RuleFinding): void => {
    claim(FINDING_BYTES);
    findings.push(finding);
  };
  const rule = (given.family === "tree" && (yield* tableAfterTree(given, report, claim))) || given;
  const written = yield* writtenTable(rule, (doubt) => report({ ...doubt, line: lineInFile(rule.source, doubt.line) }));
  if (written) yield* unreachableLines(rule, written, report, claim);
  return findings.sort((a, b) => a.line - b.line);
}
