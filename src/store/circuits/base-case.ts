// HashLife's two-state base case, with the rule's own circuit in place of the general kernels of src/core/kernels/bits.ts.
import type { BitKernel } from "../../rules/model/rule.js";
import { Assembler, moduleOf, repeating } from "./assembler.js";
import { vectorRuleFor } from "./vector-rule.js";

/** Takes the 32x32 cells at `rows` on. `turns` is twice the number of generations, plus 1 if the first is odd. */
export type BaseCase = (rows: number, turns: number) => number;

/** One generation, in place. What wraps round or is shifted in at an edge is wrong, but never reaches the centre in time. */
function generation(table: Uint8Array): number[] {
  const code = new Assembler();
  const [rows] = code.parameters;
  const own = Array.from({ length: 8 }, (_, i) => code.load(rows, 16 * i));
  for (const vector of own) code.compute(vector);
  const vectors = [code.lanesFrom(own[7], own[7], 3), ...own, code.lanesFrom(own[0], own[0], 1)];
  const triples = vectors.map((vector) => [code.shift(vector, 1), vector, code.shift(vector, -1)]);
  for (let i = 0; i < 8; i++) {
    code.store(rows, 16 * i, vectorRuleFor(table).next(code, triples.slice(i, i + 3).flat(), i));
  }
  return code.finish(code.constant(0));
}

export function compileBaseCase({ even, odd }: BitKernel, memory: WebAssembly.Memory): BaseCase {
  const bodies = (odd ? [even, odd] : [even]).map(generation);
  const module = moduleOf([...bodies, repeating(bodies.length)], !(memory.buffer instanceof ArrayBuffer));
  return new WebAssembly.Instance(module, { env: { memory } }).exports.step as BaseCase;
}
