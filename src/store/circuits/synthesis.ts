// Finds a small circuit for any two-state rule, in a few milliseconds. The search is heuristic, and its result is checked
// on all 512 neighbourhoods.
import { countBits } from "../../base/arithmetic.js";
import { bitOf, C, MOORE } from "../../rules/model/neighborhood.js";
import { type Circuit, CircuitBuilder, cell, combined, evaluate, type Literal, not, OFF, ON } from "./circuit.js";

const ALL_ROWS = Array.from({ length: 512 }, (_, row) => row);
const POSITIONS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** Signals that, with the centre, tell how many of these neighbours are alive. */
function countSignals(builder: CircuitBuilder, neighbors: readonly number[]): Literal[] {
  const sumOf = (a = OFF, b = OFF, c = OFF): Literal[] => builder.add(a, b, c);
  // With all eight, the centre is counted too: the sum of each row of three then serves three rows of cells.
  const cells = (neighbors.length === 8 ? [3, 5, 4, 6, 8, 7, 0, 2, 1] : neighbors).map(cell);
  const sums = [0, 3, 6].map((first) => sumOf(...cells.slice(first, first + 3)));
  const [ones, carry] = sumOf(...sums.map(([low]) => low));
  const [twos, fours] = sumOf(...sums.map(([, high]) => high));
  const both = builder.and(carry, twos);
  const signals = [ones, builder.xor(carry, twos), builder.xor(fours, both), fours, carry, twos, both];
  return signals.filter((signal) => signal !== OFF);
}

function isEmpty(rows: Int32Array): boolean {
  return rows.every((word) => word === 0);
}

/** How mixed a set of rows is, in bits. */
function entropy(on: number, off: number): number {
  return on === 0 || off === 0 ? 0 : on * Math.log2(1 + off / on) + off * Math.log2(1 + on / off);
}

/** Splits the rows again and again by whichever signal best tells those that must be on from those that must be off. */
class Splitter {
  constructor(
    private readonly builder: CircuitBuilder,
    /** The signals to split by. Every part of the circuit that is built joins them. */
    private readonly choices: Literal[],
  ) {}

  /** A literal that is on in the rows `on`, and off in the rows `off`. In other rows it may be anything. */
  separate(on: Int32Array, off: Int32Array, first?: Literal): Literal {
    if (isEmpty(on)) return OFF;
    if (isEmpty(off)) return ON;
    const split = first ?? this.bestSplit(on, off);
    const sides = [split, not(split)].map((side) => ({ side, on: this.within(on, side), off: this.within(off, side) }));
    // The simpler side goes first: its circuit may serve for some of the other's rows.
    const mixture = sides.map((side) => entropy(this.count(side.on), this.count(side.off)));
    const [easy, hard] = mixture[0] <= mixture[1] ? sides : sides.reverse();
    const result = this.extend(this.separate(easy.on, easy.off), hard.side, hard.on, hard.off);
    if (!this.choices.includes(result & ~1)) this.choices.push(result & ~1);
    return result;
  }

  /** A literal that is `known` where `side` is off, and that separates `on` from `off`, in which `side` is on. */
  private extend(known: Literal, side: Literal, on: Int32Array, off: Int32Array): Literal {
    const { builder } = this;
    const [missed, extra] = [this.within(on, not(known)), this.within(off, known)];
    if (isEmpty(extra)) return builder.or(known, builder.and(side, this.separate(missed, off)));
    if (isEmpty(missed)) return builder.and(known, builder.or(not(side), this.separate(on, extra)));
    const other = this.separate(on, off);
    if (other === not(known)) return builder.xor(known, side);
    return builder.or(builder.and(side, other), builder.and(not(side), known));
  }

  private bestSplit(on: Int32Array, off: Int32Array): Literal {
    const [allOn, allOff] = [this.count(on), this.count(off)];
    let best = OFF;
    let least = Number.POSITIVE_INFINITY;
    for (const choice of this.choices) {
      const table = this.builder.tables[choice >> 1];
      let someOn = 0;
      let someOff = 0;
      for (let i = 0; i < table.length; i++) {
        someOn += countBits(table[i] & on[i]);
        someOff += countBits(table[i] & off[i]);
      }
      if (someOn + someOff === 0 || someOn + someOff === allOn + allOff) continue;
      const mixture = entropy(someOn, someOff) + entropy(allOn - someOn, allOff - someOff);
      if (mixture < least) [best, least] = [choice, mixture];
    }
    return best;
  }

  private within(rows: Int32Array, literal: Literal): Int32Array {
    return combined(literal & 1 ? "andNot" : "and", rows, this.builder.tables[literal >> 1]);
  }

  private count(rows: Int32Array): number {
    let count = 0;
    for (let i = 0; i < rows.length; i++) count += countBits(rows[i]);
    return count;
  }
}

function separated(builder: CircuitBuilder, choices: Literal[], table: Uint8Array, first?: Literal): Literal {
  const [off, on] = [0, 1].map((state) => builder.rowsWhere((row) => table[row] === state));
  return new Splitter(builder, [...choices]).separate(on, off, first);
}

function smallest(circuits: readonly Circuit[]): Circuit {
  return circuits.reduce((best, other) => (other.gates.length < best.gates.length ? other : best));
}

/** For a rule in which only the centre and the count matter, if this is one. It has few rows, so several tries are cheap. */
function byCounts(table: Uint8Array, neighbors: readonly number[]): Circuit | undefined {
  const all = new CircuitBuilder(ALL_ROWS);
  const tables = [cell(C), ...countSignals(all, neighbors)].map((literal) => all.tables[literal >> 1]);
  const examples = new Map<number, number>();
  for (let row = 0; row < 512; row++) {
    let key = 0;
    for (let i = 0; i < tables.length; i++) key = 2 * key + ((tables[i][row >> 5] >> row) & 1);
    if (!examples.has(key)) examples.set(key, row);
    else if (table[examples.get(key) as number] !== table[row]) return undefined;
  }
  const builder = new CircuitBuilder([...examples.values()]);
  const choices = [cell(C), ...countSignals(builder, neighbors)];
  return smallest(choices.slice(0, 4).map((first) => builder.finish(separated(builder, choices, table, first))));
}

/** Good for a rule that is nearly one of counts, as most isotropic rules in use are. */
function byCountsAndCells(table: Uint8Array, neighbors: readonly number[]): Circuit {
  const builder = new CircuitBuilder(ALL_ROWS);
  const choices = [cell(C), ...countSignals(builder, neighbors), ...neighbors.map(cell)];
  return builder.finish(separated(builder, choices, table));
}

/** Takes one cell at a time, for two gates at each fork (Davio's expansion). No rule needs over 260 gates this way. */
function byCells(table: Uint8Array): Circuit {
  const builder = new CircuitBuilder([]);
  const built = POSITIONS.map(() => new Map<bigint, Literal>());
  // `bits` is the function of the cells from `position` on, as a table.
  const build = (bits: bigint, position: number): Literal => {
    if (position === 9) return bits === 0n ? OFF : ON;
    const half = 256n >> BigInt(position);
    if (bits & 1n) return not(build(bits ^ ((1n << (2n * half)) - 1n), position));
    const known = built[position].get(bits);
    if (known !== undefined) return known;
    const [dead, alive] = [bits & ((1n << half) - 1n), bits >> half];
    const isBuilt = (part: bigint): boolean => part === 0n || built[position + 1]?.has(part);
    const [from, side] = isBuilt(alive) && !isBuilt(dead) ? [alive, not(cell(position))] : [dead, cell(position)];
    const literal = builder.xor(build(from, position + 1), builder.and(side, build(dead ^ alive, position + 1)));
    built[position].set(bits, literal);
    return literal;
  };
  return builder.finish(build(BigInt(`0b${Array.from(table).reverse().join("")}`), 0));
}

/** A circuit that computes a two-state table, whose entry 0 is 0. */
export function circuitFor(table: Uint8Array): Circuit {
  const neighbors = MOORE.filter((position) => table.some((next, row) => next !== table[row ^ bitOf(position)]));
  const circuit = byCounts(table, neighbors) ?? smallest([byCountsAndCells(table, neighbors), byCells(table)]);
  const check = new CircuitBuilder(ALL_ROWS);
  const wanted = check.rowsWhere((row) => table[row] === 1);
  if (!isEmpty(combined("xor", evaluate(circuit, check.tables, combined), wanted))) {
    throw new Error("the circuit made for the rule does not compute it");
  }
  return circuit;
}
