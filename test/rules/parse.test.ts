import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bundledRules, parseRule, ruleFromFile } from "../../src/rules/parse.js";
import { anyGrid, anyRule, ruleArbitraries, sourcesOf } from "../support/rule-arbitraries.js";
import { sameRule } from "../support/same-rule.js";

const LIFE_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
const table = (states) => `@TABLE\nn_states:${states}\nneighborhood:Moore\nsymmetries:none\n`;
const folder = (place, files) => ({
  place,
  find: (name) => (Object.hasOwn(files, name) ? { file: `${place}/${name}.rule`, text: files[name] } : undefined),
});

test("a table that is named JvN29 takes the place of the built-in rule, only where it is to be found", () => {
  const states = (files) => parseRule("JvN29", [folder("mine", files)]).states;
  expect([states({}), states({ JvN29: table(3) }), states({})]).toEqual([29, 3, 29]);
});

describe("rule strings", () => {
  test.each([
    ["B3/S23", "lifelike", ["b3s23", "S23/B3", "S23B3", "B3/23", "23/B3", "23/3", "B33/S32", " B3 / S23 ", "life"]],
    ["B3/S", "lifelike", ["B3", "/3", "b3s"]],
    ["B/S", "lifelike", ["/"]],
    ["B2/S34H", "lifelike", ["34/2h"]],
    ["B13/S012V", "lifelike", ["b31s210v"]],
    ["B2/S", "lifelike", ["B2aceikn/S"]],
    ["B03/S23", "lifelike", ["23/30"]],
    ["B2-a/S12", "isotropic", ["B2ceikn/S12", "b2-a_s12", "12/2-a"]],
    ["B2ikn/S4nqrtwyz", "isotropic", ["B2-ace/S4-aceijk"]],
    ["B3-jqry/S1c", "isotropic", ["B3nkieca/S1-e"]],
    [LIFE_MAP, "map", [`${LIFE_MAP}==`, LIFE_MAP.replace("MAP", "map")]],
    ["MAPAAD//w", "map", ["MAPAAD//w=="]],
    ["W30", "wolfram", ["w030"]],
    ["/2/3", "generations", ["B2/S/3", "B2/S/C3", "b2/s/g3", "g3b2s", "S/B2/3"]],
    ["12/34/3H", "generations", ["B34/S12/3h", "B34/S12H/C3", "g3b34s12h"]],
    ["3/2-a/256", "generations", ["B2-a/S3/256"]],
    ["MAPAAD//w/3", "generations", ["MAPAAD//w==/3"]],
    ["LifeHistory", "history", ["lifehistory", "B3/S23History"]],
    ["B2/S34HHistory", "history", ["34/2hhistory"]],
    ["B36/S23Super:T30,20", "super", ["b36s23super:t30,20"]],
    ["LifeInvestigator", "investigator", ["23/3INVESTIGATOR"]],
    ["WireWorld:P60,60", "table", ["wireworld:p60"]],
  ])("%s is the canonical name of its spellings", (name, family, spellings) => {
    for (const spelling of [name, ...spellings]) expect(parseRule(spelling)).toMatchObject({ name, family });
  });

  test("parsing a rule's name gives the same rule and the same name", () => {
    const property = fc.property(anyRule, fc.option(anyGrid), (sample, grid) => {
      const rule = parseRule(sample.rule + (grid?.suffix ?? ""), sourcesOf(sample));
      const again = parseRule(rule.name, sourcesOf(sample));
      expect([again.name, sameRule(again, rule)]).toEqual([rule.name, true]);
      expect([rule.colors.length, rule.stateNames.length]).toEqual([rule.states, rule.states]);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("the base of a History or Super rule is a rule of its own on the same grid, even for a hexagonal MAP", () => {
    const hexagonalMap = fc.constant({ rule: "MAPFwF4F0gXgH5pFYB+gH4C6AHistory" });
    const property = fc.property(fc.oneof(ruleArbitraries.history, ruleArbitraries.super, hexagonalMap), ({ rule }) => {
      const { base, kernel, grid } = parseRule(`${rule}:T8,6`);
      expect(base.grid).toEqual(grid);
      expect(base.kernel.even).toEqual(kernel.program.base);
      expect(sameRule(parseRule(base.name), base)).toBe(true);
    });
    fc.assert(property, { seed: 2, numRuns: 40 });
  });

  test("a string parsed twice gives one object", () => {
    expect(parseRule("B36/S23")).toBe(parseRule("B36/S23"));
    expect(parseRule("WWE").kernel).toBe(parseRule("WWE:T9").kernel);
  });

  test.each([
    ["B3/S23", LIFE_MAP, true],
    ["B3/S23", "23/3/2", true],
    ["B3/S23", "B3/S23:T0,0", true],
    ["B3/S23", "B3/S23:T9", false],
    ["B3/S23", "B36/S23", false],
    ["B03/S23", "B03/S238", false],
    ["LifeHistory", `${LIFE_MAP}History`, true],
    ["LifeHistory", "23/3/7", false],
    ["WireWorld", "WWE", false],
  ])("whether %s and %s are the same rule is %s", (a, b, expected) => {
    expect(sameRule(parseRule(a), parseRule(b))).toBe(expected);
  });

  test.each([
    ["B9/S23", "found 9, expected a number of neighbours from 0 to 8"],
    ["B5/S2V", "found 5, expected a number of neighbours from 0 to 4"],
    ["B2x/S", 'found "x" after 2, expected a digit or one of the Hensel letters a, c, e, i, k or n'],
    ["B3/S8a", "takes no Hensel letters"],
    ["B2a/S3H", "takes digits only"],
    ["B2-a2c/S", "2 is written in two different ways"],
    ["B2-/S", 'expected Hensel letters after "2-"'],
    ["B3/B2", "found two B parts"],
    ["1/2/3/4", "found 3 slashes"],
    ["23/3/257", 'found "257", expected a number of states from 2 to 256'],
    ["23/03/4", "cannot have B0"],
    ["B03/S23History", "only together with S8"],
    ["W30History", "not a Wolfram rule"],
    ["W31", "found 31, expected an even number"],
    [LIFE_MAP.slice(0, -1), "found 85 characters of base64"],
    ["", "expected a rule"],
    ["B3".repeat(2001), "the limit is 4000"],
  ])("%s is refused with its cause", (spec, cause) => {
    expect(() => parseRule(spec)).toThrow(cause);
  });

  test("two-state rules leave colour to the theme, and others colour every state but 0", () => {
    expect(parseRule("B3/S23").colors).toEqual([undefined, undefined]);
    for (const name of [
      "/2/3",
      "/2/256",
      "LifeHistory",
      "LifeSuper",
      "LifeInvestigator",
      "WireWorld",
      "WWE",
      "Plain",
    ]) {
      const [background, ...colors] = parseRule(name, [bundledRules, folder("here", { Plain: table(256) })]).colors;
      expect(background).toBeUndefined();
      for (const color of colors) expect([...Uint8Array.from(color)]).toEqual(color);
    }
  });
});

describe("rules by name", () => {
  const near = folder("near", { Both: table(3), WireWorld: "@COLORS\n3 1 2 3", Paint: "@NAMES\n1 on" });
  const far = folder("far", { Both: table(4), Far: table(5), Nobili32: table(32), B9_S: table(6), Life: table(7) });
  const sources = [near, far, bundledRules];

  test("the first source that has the name wins, but never over a built-in rule", () => {
    expect(["Both", "Far", "Life"].map((name) => parseRule(name, sources).states)).toEqual([3, 5, 2]);
    expect(parseRule("Far", sources).source.file).toBe("far/Far.rule");
  });

  test("a slash in a name is an underscore in the file's", () => {
    expect(parseRule("B9/S", sources)).toMatchObject({ name: "B9/S", states: 6 });
  });

  test("the von Neumann rules are built in, with their colours, under their old names too", () => {
    expect(parseRule("JvN-32:T9", sources)).toMatchObject({ name: "Nobili32:T9,9", family: "jvn", states: 32 });
    expect(["jvn29", "JvN-29", "modJvN-32"].map((name) => parseRule(name, []).name)).toEqual([
      "JvN29",
      "JvN29",
      "Hutton32",
    ]);
    const { colors, stateNames } = parseRule("JvN29", []);
    expect([colors.length, colors[0], colors[28], stateNames[14]]).toEqual([
      29,
      [48, 48, 48],
      [33, 215, 215],
      "ordinary north, excited",
    ]);
  });

  test("a file without table or tree decorates the rule of a later source", () => {
    const plain = parseRule("WireWorld");
    const painted = parseRule("WireWorld", sources);
    expect(painted.colors).toEqual([...plain.colors.slice(0, 3), [1, 2, 3]]);
    expect(plain.colors[3]).toEqual([255, 128, 0]);
    expect(sameRule(plain, painted)).toBe(true);
    expect(() => parseRule("Paint", sources)).toThrow("near/Paint.rule has neither @TABLE nor @TREE");
  });

  test("a missing rule's message lists every place looked in", () => {
    expect(() => parseRule("Nowhere", sources)).toThrow(/Nowhere\.rule.*looked in near; far; the bundled rules/);
  });

  test.each([
    ["some/folder/Mine.rule", "Mine"],
    ["C:\\rules\\Mine.table", "Mine"],
    ["download.txt", "Inner"],
    ["Mine (1).rule", "Inner"],
  ])("the rule in the file %s is named %s", (file, name) => {
    expect(ruleFromFile({ file, text: `@RULE Inner\n${table(3)}` }, ":t5").name).toBe(`${name}:T5,5`);
  });

  test("a file given as the rule must define one", () => {
    expect(() => ruleFromFile({ file: "Page.rule", text: "<html>" })).toThrow("Page.rule: found neither @TABLE nor");
  });
});
