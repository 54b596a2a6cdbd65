import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRule } from "../../src/rules/parse.js";
import { costOf, planSums } from "../../src/rules/range/running-sums.js";
import { anyRangeRule, MOST_NEIGHBORS } from "../support/range-arbitraries.js";

const BOSCO = "R5,C0,M1,S34..58,B34..45,NM";

test.each([
  [BOSCO.toLowerCase(), BOSCO],
  ["5,34,45,34,58", BOSCO],
  ["Bosco's Rule:T100", `${BOSCO}:T100,100`],
  ["R+05, C2, M7, S+34..058, B34..45, NM", BOSCO],
  ["R2,C1,S12,9,6-8,7,B8,7,NM", "R2,C0,S6-9,12,B7-8"],
  ["R2,C3,S,B3,", "R2,C3,S,B3"],
  ["R2,C2,S2,3,B,n+", "R2,C0,S2-3,B,N+"],
  ["R1,C2,S1,B2,n@5al", "R1,C0,S1,B2,N@5AL"],
  ["R1,C3,S4-6,B5,NW121202121,021H", "R1,C3,S4-6,B5,NW121202121,021H"],
  [`${BOSCO}:`, BOSCO],
  [`${BOSCO}:T`, BOSCO],
  [`${BOSCO}:p30,`, `${BOSCO}:P30,30`],
  [`${BOSCO}:T30,0`, `${BOSCO}:T30,10`],
  [`${BOSCO}:T0`, `${BOSCO}:T10,10`],
  ["R3,C0,S2,B3,NL:T5,13", "R3,C0,S2,B3,NL:T12,13"],
])("%s is spelled %s", (spec, canonical) => {
  expect(parseRule(spec)).toMatchObject({ name: canonical, family: "ltl" });
});

test.each([
  ["R5,C0,M1,S34..58,B34..45", "expected the form"],
  ["R5,C0,B3,S2", "expected the form"],
  ["R0,C0,S,B", "found R0, expected a range from 1 to 500"],
  ["R501,C0,S,B", "found R501"],
  ["R251,C0,S,B,NL", "from 1 to 250 for NL"],
  ["R51,C0,S,B,NG", "from 1 to 50 for NG"],
  ["R2,C257,S,B", "found C257"],
  ["R2,C0,M1,S0..5,B3..4,NM", "found 0 after S, expected a count from 1 to 25"],
  ["R2,C0,S5-3,B3", "expected the lower one first"],
  ["R2,C0,S2,,3,B3", 'found "" in a list'],
  ["R2,C0,S2-3-4,B3", 'found "2-3-4" in a list'],
  ["R2,C3,S2,B0", "cannot have B0"],
  ["R2,C0,S2,B3,NQ", 'found "NQ"'],
  ["R2,C0,S2,B3,NML", 'found "NML"'],
  ["R2,C0,S2,B3,N@5A", "found 2 digits after N@, expected 6"],
  ["R1,C0,S2,B3,N@5A,01", "expected hexadecimal digits"],
  ["R1,C0,S2,B3,NW1111", "found 4 digits after NW, expected 9 or 18"],
  ["R1,C3,S2,B3,NW111101111,01", "found 2 state weights, expected 3"],
  ["R1,C0,S2,B8,NW111101111,12", "turns empty space into live cells"],
  ["R1,C0,S2,B7,NW11F101F11", "found 7 after B, expected a count from 0 to 6"],
  [`${BOSCO}:K30*,20`, "expected a torus or a plane"],
  [`${BOSCO}:T30+1,20`, "expected a torus or a plane"],
  [`${BOSCO}:T${"9".repeat(400)}`, "a side can be at most"],
  ["Bosco's RuleHistory", "bad rule"],
])("%s is refused", (spec, cause) => {
  expect(() => parseRule(spec)).toThrow(cause);
});

test.each(Object.entries(MOST_NEIGHBORS))("N%s allows counts up to its size, and no more", (letter, mostAt) => {
  for (const r of [1, 2, 7]) {
    const withCount = (count: number) => () => parseRule(`R${r},C0,S${count},B,N${letter}`);
    expect(withCount(mostAt(r))).not.toThrow();
    expect(withCount(mostAt(r) + 1)).toThrow(`expected a count from 0 to ${mostAt(r)}`);
  }
});

test("a canonical spelling is its own, in either case", () => {
  fc.assert(
    fc.property(anyRangeRule, ({ rule, states, reach }) => {
      expect(parseRule(rule.toLowerCase())).toMatchObject({ name: rule, states, reach });
    }),
    { seed: 1970, numRuns: 200 },
  );
});

test.each([..."MNBD+X*#HA3LG"])("a sum over N%s costs no more at range 50 than at range 20", (letter) => {
  const costAt = (range: number) => costOf(planSums({ letter, range, isTriangular: letter === "L" }));
  expect(costAt(50)).toBeLessThanOrEqual(costAt(20));
  expect(costAt(50)).toBeLessThan(50);
});
