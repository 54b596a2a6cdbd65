// Writes a small WebAssembly module whose work is done in straight-line code, in the binary format of the specification.
import type { Operation } from "./circuit.js";

export const I32 = 0x7f;
export const V128 = 0x7b;
type Type = typeof I32 | typeof V128;

const SIMD = 0xfd;
const LOCAL_GET = 0x20;
const LOCAL_SET = 0x21;
const LOCAL_TEE = 0x22;
const LOOP = 0x03;
const IF = 0x04;
const ELSE = 0x05;
const BRANCH_IF = 0x0d;
const CALL = 0x10;
const I32_CONST = 0x41;
const END = 0x0b;
const MOST_PAGES = 65536;

const VECTOR_GATES: Record<Operation, number> = { and: 0x4e, andNot: 0x4f, or: 0x50, xor: 0x51 };
const INTEGER_OPERATIONS = { add: 0x6a, mul: 0x6c, and: 0x71, or: 0x72, xor: 0x73, shl: 0x74, shr: 0x76, ne: 0x47 };

function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

function signed(value: number): number[] {
  return value >= -64 && value < 64 ? [value & 127] : [(value & 127) | 128, ...signed(value >> 7)];
}

function sized(bytes: number[]): number[] {
  return unsigned(bytes.length).concat(bytes);
}

function name(text: string): number[] {
  return sized(Array.from(text, (letter) => letter.charCodeAt(0)));
}

/** An instruction's result. It is computed where it is first used, so one that is never used costs nothing. */
export interface Value {
  readonly id: number;
  readonly type: Type;
  readonly inputs: readonly Value[];
  readonly instruction: readonly number[];
  /** The local variable that holds it, once it has been computed. */
  local?: number;
}

/**
 * The body of a function of two integers that gives an integer. Equal instructions on equal inputs are one value, loads
 * included: so nothing may be loaded from where it has been stored.
 */
export class Assembler {
  readonly parameters: readonly Value[] = [0, 1].map((id) => ({
    id,
    type: I32,
    inputs: [],
    instruction: [],
    local: id,
  }));
  private readonly values = new Map<string, Value>();
  private readonly locals: Type[] = [];
  private readonly code: number[] = [];

  constant(value: number): Value {
    return this.value(I32, [I32_CONST, ...signed(value)]);
  }

  integer(operation: keyof typeof INTEGER_OPERATIONS, a: Value, b: Value | number): Value {
    return this.value(I32, [INTEGER_OPERATIONS[operation]], a, typeof b === "number" ? this.constant(b) : b);
  }

  loadInteger(address: Value, offset: number): Value {
    return this.value(I32, [0x28, 2, ...unsigned(offset)], address);
  }

  get zeros(): Value {
    return this.value(V128, [SIMD, 0x11], this.constant(0));
  }

  load(address: Value, offset: number): Value {
    return this.value(V128, [SIMD, 0x00, 4, ...unsigned(offset)], address);
  }

  gate(operation: Operation, a: Value, b: Value): Value {
    const isSwapped = operation !== "andNot" && a.id > b.id;
    return this.value(V128, [SIMD, VECTOR_GATES[operation]], isSwapped ? b : a, isSwapped ? a : b);
  }

  /** Shifts each 32-bit lane towards its high bits, or with a negative count towards its low bits. */
  shift(vector: Value, bits: number): Value {
    // More of a processor's units can add than can shift.
    if (bits === 1) return this.value(V128, [SIMD, 0xae, 1], vector, vector);
    return this.value(V128, [SIMD, bits > 0 ? 0xab : 0xad, 1], vector, this.constant(Math.abs(bits)));
  }

  /** Four lanes in a row, from lane `first` of the eight in `a` and `b`. */
  lanesFrom(a: Value, b: Value, first: number): Value {
    return this.value(V128, [SIMD, 0x0d, ...Array.from({ length: 16 }, (_, i) => 4 * first + i)], a, b);
  }

  lane(vector: Value, lane: number): Value {
    return this.value(I32, [SIMD, 0x1b, lane], vector);
  }

  /** The highest bit of each lane. */
  highBits(vector: Value): Value {
    return this.value(I32, [SIMD, 0xa4, 1], vector);
  }

  /** 1 if any bit is set, and else 0. */
  anyBit(vector: Value): Value {
    return this.value(I32, [SIMD, 0x53], vector);
  }

  /** Has the value computed now, before whatever is stored next. */
  compute(value: Value): void {
    if (value.local !== undefined || value.instruction[0] === I32_CONST) return;
    for (const input of value.inputs) this.compute(input);
    for (const input of value.inputs) this.push(input);
    value.local = this.parameters.length + this.locals.push(value.type) - 1;
    this.code.push(...value.instruction, LOCAL_SET, ...unsigned(value.local));
  }

  store(address: Value, offset: number, vector: Value): void {
    this.compute(address);
    this.compute(vector);
    this.push(address);
    this.push(vector);
    this.code.push(SIMD, 0x0b, 4, ...unsigned(offset));
  }

  /** The function's code, which gives `result`. */
  finish(result: Value): number[] {
    this.compute(result);
    this.push(result);
    return sized(
      unsigned(this.locals.length).concat(
        this.locals.flatMap((type) => [1, type]),
        this.code,
        END,
      ),
    );
  }

  private push({ local, instruction }: Value): void {
    if (local === undefined) this.code.push(...instruction);
    else this.code.push(LOCAL_GET, ...unsigned(local));
  }

  private value(type: Type, instruction: number[], ...inputs: Value[]): Value {
    const key = `${inputs[0]?.id} ${inputs[1]?.id} ${instruction}`;
    let value = this.values.get(key);
    if (!value) {
      value = { id: this.parameters.length + this.values.size, type, inputs, instruction, local: undefined };
      this.values.set(key, value);
    }
    return value;
  }
}

/** Code that calls the first of so many functions, or the last if the second argument is odd. */
function callByParity(functions: number): number[] {
  const call = (callee: number): number[] => [LOCAL_GET, 0, LOCAL_GET, 1, CALL, callee];
  const isOdd = [LOCAL_GET, 1, I32_CONST, 1, INTEGER_OPERATIONS.and];
  return functions === 1 ? call(0) : [...isOdd, IF, I32, ...call(functions - 1), ELSE, ...call(0), END];
}

/** A function that passes its arguments to the first of a module's functions, or to the second if its own second is odd. */
export function choosing(): number[] {
  return sized([0, ...callByParity(2), END]);
}

/** A function that makes such a call, with alternating parity, as often as half its second argument says: at least once. */
export function repeating(functions: number): number[] {
  const { xor, add, shr } = INTEGER_OPERATIONS;
  const countDown = [LOCAL_GET, 1, I32_CONST, 1, xor, I32_CONST, ...signed(-2), add, LOCAL_TEE, 1, I32_CONST, 1, shr];
  return sized([0, LOOP, I32, ...callByParity(functions), ...countDown, BRANCH_IF, 0, END, END]);
}

/** A module that imports `env.memory`, and exports the last of its functions as `step`. */
export function moduleOf(functions: readonly number[][], isShared: boolean): WebAssembly.Module {
  const sections = [
    [1, sized([1, 0x60, 2, I32, I32, 1, I32])],
    [2, sized([1, ...name("env"), ...name("memory"), 2, isShared ? 3 : 1, 0, ...unsigned(MOST_PAGES)])],
    [3, sized([functions.length, ...functions.map(() => 0)])],
    [7, sized([1, ...name("step"), 0, functions.length - 1])],
    [10, sized([functions.length].concat(...functions))],
  ];
  return new WebAssembly.Module(new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(...sections.flat())));
}
