import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { soup } from "../../src/node/library.js";
import { naiveRule, naiveRun } from "../../src/reference/index.js";
import type { BitKernel } from "../../src/rules/model/rule.js";
import { parseRule } from "../../src/rules/parse.js";
import * as baseCase from "../../src/store/circuits/base-case.js";
import { evaluate } from "../../src/store/circuits/circuit.js";
import { circuitFor } from "../../src/store/circuits/synthesis.js";
import { ruleArbitraries } from "../support/rule-arbitraries.js";
import { cellsOf, listed } from "../support/universes.js";

const GATES = { and: (a, b) => a & b, or: (a, b) => a | b, xor: (a, b) => a ^ b, andNot: (a, b) => a & ~b };
const tableOf = (rule: string) => (parseRule(rule, []).kernel as BitKernel).even;

test("a rule's circuit computes its table, in at most 260 gates", () => {
  const { lifelike, hexagonal, vonNeumann, isotropic, map, wolfram } = ruleArbitraries;
  const fixed = fc.constantFrom({ rule: "B/S" }, { rule: "B/S012345678" }, { rule: "B12345678/S012345678" });
  fc.assert(
    fc.property(fc.oneof(lifelike, hexagonal, vonNeumann, isotropic, map, wolfram, fixed), ({ rule }) => {
      const table = tableOf(rule);
      const circuit = circuitFor(table);
      const inputs = (row: number) =>
        Array.from({ length: 10 }, (_, position) => Number((row & (256 >> position)) !== 0));
      expect(table.map((_, row) => evaluate(circuit, inputs(row), (gate, a, b) => GATES[gate](a, b)))).toEqual(table);
      expect(circuit.gates.length).toBeLessThanOrEqual(260);
    }),
    { seed: 1970, numRuns: 60 },
  );
});

test("a rule that is nearly Life has a circuit nearly as small as Life's", () => {
  expect(circuitFor(tableOf("B3/S23")).gates.length).toBeLessThanOrEqual(34);
  expect(circuitFor(tableOf("B3/S2-i34q")).gates.length).toBeLessThanOrEqual(56);
});

test("HashLife changes over to the rule's circuit in a long run, and still equals the naive stepper", () => {
  const compile = vi.spyOn(baseCase, "compileBaseCase");
  onTestFinished(() => compile.mockRestore());
  const { hexagonal, isotropic, map, b0WithoutSmax } = ruleArbitraries;
  for (const [{ rule }] of [hexagonal, isotropic, map, b0WithoutSmax].map((rules) =>
    fc.sample(rules, { seed: 7, numRuns: 1 }),
  )) {
    compile.mockClear();
    const universe = soup(20, 20, { rule, algorithm: "hashlife", threads: 1 });
    const start = cellsOf(universe);
    const busy = universe.clone().union(soup(1200, 1200));
    expect(compile).not.toHaveBeenCalled();
    busy.advance(32);
    expect(compile).toHaveBeenCalledTimes(1);
    // From an odd generation this takes both tables of a B0 rule, and base cases of several lengths.
    universe.generation = 1;
    expect(listed(cellsOf(universe.advance(32)))).toBe(listed(naiveRun(start, naiveRule(rule), 32, 1)));
  }
});
