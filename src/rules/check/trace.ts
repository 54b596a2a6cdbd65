import type { Work } from "../../base/job.js";
import type { Rule } from "../model/rule.js";
import { compileTable } from "../table-compiler.js";
import { Effort } from "./effort.js";
import { lineOfLabel, type WrittenTable, writtenTable } from "./written-table.js";

/** A table that notes the lines that it uses as it runs, and what it has noted. */
export class Trace {
  constructor(
    /** The rule to run. */
    readonly rule: Rule,
    private readonly written: WrittenTable,
    /** Those of the table's transitions. */
    private readonly labels: readonly number[],
    private readonly used: Uint8Array,
  ) {}

  /** True too if no line matches empty space, since there is then nothing to note. */
  get hasUsedEmptySpace(): boolean {
    const { emptyIndex } = this.written.table;
    return emptyIndex < 0 || this.used[emptyIndex + 1] === 1;
  }

  useEmptySpace(): void {
    this.used[this.written.table.emptyIndex + 1] = 1;
  }

  hasUsedAllBut(count: number): boolean {
    let unused = 0;
    return this.labels.every((label) => this.used[label] === 1 || ++unused <= count);
  }

  unusedLines(): number[] {
    return this.labels.filter((label) => !this.used[label]).map((label) => lineOfLabel(this.rule, this.written, label));
  }
}

/** Undefined if the rule is not a table. */
export function* traceOf(rule: Rule): Work<Trace | undefined> {
  const written = yield* writtenTable(rule);
  if (!written) return undefined;
  const labels: number[] = [];
  const effort = new Effort();
  for (const transition of written.table.lines()) {
    if (transition) labels.push(transition.index + 1);
    if (effort.isPauseDue(0)) yield;
  }
  // Where memory cannot be shared, there are no helper threads either.
  const used = new Uint8Array(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(written.definition.lines.length + 1));
  const program = { kind: "traced", table: yield* compileTable(written.table, true), used } as const;
  // Only the kernel of three or more states has a decision tree, so a two-state table gets a state that never occurs.
  const states = Math.max(3, rule.states);
  return new Trace({ ...rule, states, kernel: { kind: "states", states, program } }, written, labels, used);
}
