import type { Assembler, Value } from "./assembler.js";
import { type Circuit, evaluate } from "./circuit.js";
import { circuitFor } from "./synthesis.js";

const UPSIDE_DOWN = [6, 7, 8, 3, 4, 5, 0, 1, 2];

/** A two-state table, as code for vectors that hold rows i, i + 8, i + 16 and i + 24 of a square. */
export class VectorRule {
  readonly circuit: Circuit;
  private readonly isMirrored: boolean;

  constructor(table: Uint8Array) {
    this.circuit = circuitFor(table);
    this.isMirrored = table.every((next, row) => next === table[((row & 7) << 6) | (row & 0o70) | (row >> 6)]);
  }

  /** The next state of the cells of vector i, from their bits NW N NE W C E SW S SE. */
  next(code: Assembler, cells: readonly Value[], i: number): Value {
    // A circuit adds its middle and lower rows first. If the next vector sees itself upside down, it adds the same two.
    const inputs = i % 2 === 1 && this.isMirrored ? UPSIDE_DOWN.map((position) => cells[position]) : cells;
    return evaluate(this.circuit, [...inputs, code.zeros], (operation, a, b) => code.gate(operation, a, b));
  }
}

const rules = new WeakMap<Uint8Array, VectorRule>();

/** Finding a table's circuit takes milliseconds, so it is done once. */
export function vectorRuleFor(table: Uint8Array): VectorRule {
  const rule = rules.get(table) ?? new VectorRule(table);
  rules.set(table, rule);
  return rule;
}
