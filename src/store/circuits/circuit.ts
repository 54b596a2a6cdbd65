// Circuits of two-input gates over the nine cells of a neighbourhood, which a kernel applies to 128 cells at a time.

/** `andNot` is its first input and not its second. These four are single instructions, and a `not` is two. */
export type Operation = "and" | "or" | "xor" | "andNot";

/** Signals 0 to 8 are the cells NW N NE W C E SW S SE, signal 9 is always off, and each gate makes the next signal. */
export interface Gate {
  readonly operation: Operation;
  readonly a: number;
  readonly b: number;
}

export interface Circuit {
  readonly gates: readonly Gate[];
  readonly output: number;
}

/** Twice a signal, plus 1 if it is negated. Negating is free, since the next gate takes it in. */
export type Literal = number;

const INPUTS = 10;
export const OFF: Literal = 18;
export const ON: Literal = 19;

export function not(literal: Literal): Literal {
  return literal ^ 1;
}

export function cell(position: number): Literal {
  return 2 * position;
}

/** Builds a circuit, and knows what each signal is for some neighbourhoods, which are called its rows. */
export class CircuitBuilder {
  /** By signal: a bit for each row. */
  readonly tables: Int32Array[];
  private readonly gates: Gate[] = [];
  private readonly known = new Map<string, number>();

  /** `rows` are indexes of a two-state table. */
  constructor(readonly rows: readonly number[]) {
    this.tables = Array.from({ length: INPUTS }, (_, signal) => this.rowsWhere((row) => (row & (256 >> signal)) !== 0));
  }

  rowsWhere(holds: (row: number) => boolean): Int32Array {
    const table = new Int32Array((this.rows.length + 31) >> 5);
    for (let i = 0; i < this.rows.length; i++) if (holds(this.rows[i])) table[i >> 5] |= 1 << i;
    return table;
  }

  and(a: Literal, b: Literal): Literal {
    if (a === OFF || b === OFF || a === not(b)) return OFF;
    if (a === ON || a === b) return b;
    if (b === ON) return a;
    if (a & b & 1) return not(this.gate("or", a >> 1, b >> 1));
    if (a & 1) return this.gate("andNot", b >> 1, a >> 1);
    return this.gate(b & 1 ? "andNot" : "and", a >> 1, b >> 1);
  }

  or(a: Literal, b: Literal): Literal {
    return not(this.and(not(a), not(b)));
  }

  xor(a: Literal, b: Literal): Literal {
    const negation = (a ^ b) & 1;
    if (a >> 1 === b >> 1) return OFF ^ negation;
    if (a >= OFF && a <= ON) return (b & ~1) ^ negation;
    if (b >= OFF && b <= ON) return (a & ~1) ^ negation;
    return this.gate("xor", a >> 1, b >> 1) ^ negation;
  }

  /** The two bits of the sum of three. Only `a` and `b` go through the first two gates, which other sums may share. */
  add(a: Literal, b: Literal, c: Literal): [low: Literal, high: Literal] {
    const differ = this.xor(a, b);
    return [this.xor(differ, c), this.or(this.and(a, b), this.and(differ, c))];
  }

  /**
   * The circuit of the gates that lead to `output`. Every signal is off in empty space, and so is the output of every
   * rule, which therefore needs no negation.
   */
  finish(output: Literal): Circuit {
    if (output & 1) throw new Error("a circuit gives birth in empty space");
    const gates: Gate[] = [];
    const renamed = new Map<number, number>();
    const keep = (signal: number): number => {
      if (signal < INPUTS) return signal;
      if (!renamed.has(signal)) {
        const { operation, a, b } = this.gates[signal - INPUTS];
        renamed.set(signal, INPUTS - 1 + gates.push({ operation, a: keep(a), b: keep(b) }));
      }
      return renamed.get(signal) as number;
    };
    return { output: keep(output >> 1), gates };
  }

  private gate(operation: Operation, first: number, second: number): Literal {
    const [a, b] = operation === "andNot" || first < second ? [first, second] : [second, first];
    const key = `${operation} ${a} ${b}`;
    let signal = this.known.get(key);
    if (signal === undefined) {
      signal = this.tables.push(combined(operation, this.tables[a], this.tables[b])) - 1;
      this.gates.push({ operation, a, b });
      this.known.set(key, signal);
    }
    return 2 * signal;
  }
}

export function combined(operation: Operation, a: Int32Array, b: Int32Array): Int32Array {
  const table = a.slice();
  for (let i = 0; i < table.length; i++) {
    if (operation === "and") table[i] &= b[i];
    else if (operation === "or") table[i] |= b[i];
    else if (operation === "xor") table[i] ^= b[i];
    else table[i] &= ~b[i];
  }
  return table;
}

/** The circuit's output, from the values of its ten inputs, in any algebra that has its gates. */
export function evaluate<T>(circuit: Circuit, inputs: readonly T[], apply: (operation: Operation, a: T, b: T) => T): T {
  const signals = [...inputs];
  for (const { operation, a, b } of circuit.gates) signals.push(apply(operation, signals[a], signals[b]));
  return signals[circuit.output];
}
