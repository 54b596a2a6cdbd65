import { expect, test } from "vitest";
import { parseRule } from "../../src/rules/parse.js";

const table = "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
const folder = (files) => ({
  place: "here",
  find: (name) => (Object.hasOwn(files, name) ? { file: `${name}.rule`, text: files[name] } : undefined),
});

test.each([
  ["HighLife", "B36/S23"],
  ["high life:t20", "B36/S23:T20,20"],
  ["HighLifeHistory", "B36/S23History"],
  ["Day & Night", "B3678/S34678"],
  ["DAYANDNIGHT", "B3678/S34678"],
  ["Brian’s Brain", "/2/3"],
  ["brians brain", "/2/3"],
  ["Conway's Life", "B3/S23"],
  ["Star Wars", "345/2/4"],
  ["2x2", "B36/S125"],
  ["34 Life", "B34/S34"],
  ["Seeds", "B2/S"],
  ["tlife", "B3/S2-i34q"],
  ["LifeHHistory", "B3/S23HHistory"],
  ["lifevsuper", "B3/S23VSuper"],
])("the name %s means %s", (name, canonical) => {
  expect(parseRule(name).name).toBe(canonical);
});

test("a rule file of an alias's name comes first, even once the alias has been used", () => {
  expect(parseRule("HighLife").states).toBe(2);
  expect(parseRule("HighLife", [folder({ HighLife: table })])).toMatchObject({ name: "HighLife", states: 3 });
});

test("a file of colours alone decorates the rule of an alias", () => {
  const rule = parseRule("HighLife", [folder({ HighLife: "@COLORS\n1 1 2 3" })]);
  expect([rule.name, rule.colors[1], parseRule("B36/S23").colors[1]]).toEqual(["B36/S23", [1, 2, 3], undefined]);
});

test.each([
  ["r5b34t45s33t57", "a Larger than Life rule as Catagolue spells it"],
  ["B2o/S2m34H", "an isotropic hexagonal rule"],
  ["2m34/2o/3H:T10", "an isotropic hexagonal rule"],
  ["b2-os2mhHistory", "an isotropic hexagonal rule"],
  ["B45/S34L", "a triangular rule"],
  ["B4X/S3YZLV", "a triangular rule"],
  ["34/45/3LE", "a triangular rule"],
  ["B2/S12HT", "a hexagonal tripod rule"],
  ["M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "a Margolus rule"],
  ["2PCA4,0,2,4,3,8,10,6,7,1,9,5,11,12,13,14,15", "a partitioned cellular automaton"],
  ["B3/S23|B36/S23", "an alternating rule"],
  ["B3/S23/F0/K4/L12", "a BSFKL rule"],
  ["23/3/1-2-1", "an Extended Generations rule"],
  ["B2/S/D", "a Deficient rule"],
  ["R1/T3/C3/NM", "a cyclic rule"],
  ["3D4,7/5,8", "a three-dimensional rule"],
])("%s is refused as %s", (spec, family) => {
  expect(() => parseRule(spec)).toThrow(new RegExp(`is ${family}, and .* supported$`));
});

test("a rule file may have the name of an unsupported rule", () => {
  expect(parseRule("B2o/S2m34H", [folder({ B2o_S2m34H: table })]).states).toBe(3);
});

test.each([
  ["Nowhere", "unknown-rule"],
  ["B9/S23", undefined],
])("%s is bad input whose problem is %s", (spec, problem) => {
  expect(() => parseRule(spec)).toThrow(expect.objectContaining({ code: "bad-input", problem }));
});

test("a shared file colours the rules of its prefix that have no colours of their own", () => {
  const files = { "A-b-shared": `${table}@COLORS\n1 1 2 3`, "A-b-1": table, "A-b-2": `${table}@COLORS\n2 7 8 9` };
  const [plain, own] = ["A-b-1", "A-b-2"].map((name) => parseRule(name, [folder(files)]).colors);
  expect([plain[1], own[2]].join(" ")).toBe("1,2,3 7,8,9");
  expect(own[1]).not.toEqual([1, 2, 3]);
});
