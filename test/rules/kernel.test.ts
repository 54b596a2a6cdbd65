import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { complete } from "../../src/base/job.js";
import { naiveRule } from "../../src/reference/index.js";
import { DecisionTree } from "../../src/rules/decision-tree.js";
import { parseRule } from "../../src/rules/parse.js";
import { splitSections } from "../../src/rules/sections.js";
import { expand, keepUnexpanded } from "../../src/rules/table-compiler.js";
import { parseTable } from "../../src/rules/table-parser.js";
import { ruleArbitraries, sourcesOf, tableShapes, tablesOf } from "../support/rule-arbitraries.js";

const GARBAGE = 0x7fff_0000;

/** Walks a decision tree as the core does, in a table that starts full of garbage. */
function walker(kernel, maxBranches?) {
  const tree = new DecisionTree(kernel, maxBranches);
  let table = new Int32Array(tree.capacity).fill(GARBAGE);
  tree.reset(table);
  const walk = {
    tree,
    reads: 0,
    lessons: 0,
    move() {
      const moved = new Int32Array(tree.capacity).fill(GARBAGE);
      moved.set(table.subarray(0, tree.used));
      table.fill(GARBAGE);
      table = moved;
    },
    next(cells) {
      let at = 0;
      walk.reads = 0;
      for (const position of tree.order) {
        const entry = table[at + cells[position]];
        walk.reads++;
        if (entry === 0) {
          walk.lessons++;
          return tree.learn(table, Uint8Array.from(cells));
        }
        if (entry < 0) return ~entry;
        if (entry >= tree.used) throw new Error(`the walk left the table, at ${entry}`);
        at = entry;
      }
      throw new Error("the walk read every cell and reached no state");
    },
  };
  return walk;
}

/** Each draws on a few states only, or else rules with many states would seldom see anything that they match. */
function* neighborhoods(states, count, seed) {
  let bits = seed | 1;
  const below = (limit) => {
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    return (bits >>> 0) % limit;
  };
  for (let i = 0; i < count; i++) {
    const palette = [0, below(2), ...Array.from({ length: 1 + below(4) }, () => below(states))].slice(below(3));
    yield Array.from({ length: 9 }, () => palette[below(palette.length)]);
  }
}

const cellsOf = (index) => Array.from({ length: 9 }, (_, position) => (index >> (8 - position)) & 1);

function expectAgreement(sample, seed, maxBranches?) {
  const { kernel, states } = parseRule(sample.rule, sourcesOf(sample));
  const naive = naiveRule(sample.rule, sample.ruleFile);
  expect([states, naive.states, kernel.kind]).toEqual([sample.states, sample.states, states > 2 ? "states" : "bits"]);
  if (kernel.kind === "bits") {
    const tableOf = (isOdd) => Array.from({ length: 512 }, (_, index) => naive.next(cellsOf(index), isOdd)).join("");
    expect(kernel.even.join("")).toBe(tableOf(false));
    expect((kernel.odd ?? kernel.even).join("")).toBe(tableOf(true));
    expect(kernel.even[0] + (kernel.odd?.[0] ?? 0)).toBe(0);
    return;
  }
  const walk = walker(structuredClone(kernel), maxBranches);
  let count = 0;
  for (const cells of neighborhoods(states, 600, seed)) {
    if (++count === 300) walk.move();
    const state = walk.next(cells);
    if (state !== naive.next(cells)) expect(state, `neighbourhood ${cells}`).toBe(naive.next(cells));
    if (walk.tree.used > walk.tree.capacity) throw new Error("the tree outgrew its table");
  }
}

/** The kernel of a table in one of its two forms, whichever the compiler would choose. */
function kernelOf(text, compile) {
  const table = complete(parseTable(splitSections({ file: "Random.rule", text }).definition));
  return { kind: "states", states: table.states, program: complete(compile(table)) };
}

function check(rules, numRuns, maxBranches?) {
  const property = fc.property(rules, fc.noBias(fc.integer()), (rule, seed) =>
    expectAgreement(rule, seed, maxBranches),
  );
  fc.assert(property, { seed: 1970, numRuns });
}

describe("a compiled rule gives the same next states as the naive rule", () => {
  test.each(Object.keys(ruleArbitraries))("in the family %s", (family) => check(ruleArbitraries[family], 20));

  test.each(tableShapes)("for a $neighborhood table with the symmetry $symmetry", (shape) => check(tablesOf(shape), 8));

  test.each(tableShapes)("for an unexpanded $neighborhood table with the symmetry $symmetry", (shape) => {
    const property = fc.property(tablesOf(shape), fc.noBias(fc.integer()), ({ ruleFile, states }, seed) => {
      const walk = walker(structuredClone(kernelOf(ruleFile, keepUnexpanded)));
      const naive = naiveRule("Random", ruleFile);
      const samples = [...neighborhoods(states, 150, seed)];
      expect(samples.map(walk.next)).toEqual(samples.map((cells) => naive.next(cells)));
    });
    fc.assert(property, { seed: 1970, numRuns: 8 });
  });

  test.each(["generations", "history", "super", "investigator", "table", "tree"])(
    "when the table keeps filling up, in the family %s",
    (family) => check(ruleArbitraries[family], 8, 12),
  );

  test.each(["WireWorld", "WWE"])("for the bundled %s", (rule) => {
    const { source, states } = parseRule(rule);
    for (const seed of [2, 4, 6, 8]) expectAgreement({ rule, states, ruleFile: source.text }, seed);
  });
});

describe("the decision tree", () => {
  test("decides all of WireWorld but wire after reading the centre", () => {
    const walk = walker(parseRule("WireWorld").kernel);
    for (const [centre, next] of [0, 2, 3].entries()) {
      const cells = [1, 3, 0, 2, centre, 1, 3, 0, 2];
      expect([walk.next(cells), walk.next(cells), walk.reads]).toEqual([next, next, 1]);
    }
  });

  test("holds the whole of WireWorld in a few dozen branches, each entry learned once", () => {
    const walk = walker(parseRule("WireWorld").kernel);
    for (let index = 0; index < 4 ** 9; index++) {
      const cells = Array.from({ length: 9 }, (_, position) => (index >> (2 * position)) & 3);
      const heads = cells.filter((state) => state === 1).length;
      const expected = [0, 2, 3, heads === 1 || heads === 2 ? 1 : 3][cells[4]];
      if (walk.next(cells) !== expected) throw new Error(`wrong next state for ${cells}`);
    }
    expect(walk.tree.used / 4).toBeLessThan(40);
    expect(walk.lessons).toBeLessThanOrEqual(walk.tree.used);
  });

  test("matches 256 states under permute without expanding them", () => {
    const lines = Array.from({ length: 248 }, (_, i) => `0,${[1, 2, 3, 4, 5, 6, 7, 8].map((k) => i + k - 1)},${i + 1}`);
    const ruleFile = `@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n${lines.join("\n")}`;
    const { kernel } = parseRule("Random", sourcesOf({ rule: "Random", ruleFile, states: 256 }));
    const walk = walker(kernel);
    expect(walk.next([254, 247, 250, 253, 0, 248, 252, 249, 251])).toBe(248);
    expect(walk.next([254, 247, 250, 253, 0, 248, 252, 249, 249])).toBe(0);
    expect(walk.tree.capacity).toBeLessThanOrEqual(2 ** 21);
  });

  test("agrees with the naive rule when bound variables give one centre tens of thousands of permuted rows", () => {
    const values = Array.from({ length: 49 }, (_, i) => 49 - i);
    const variables = [..."abcde"].map((name) => `var ${name}={${values}}`).join("\n");
    const header = "@TABLE\nn_states:50\nneighborhood:hexagonal\nsymmetries:permute";
    const ruleFile = `${header}\n${variables}\n0,a,a,b,b,c,c,a\n0,a,a,b,b,d,0,b\n0,a,a,a,0,d,e,a\n`;
    const naive = naiveRule("Random", ruleFile);
    const samples = [...neighborhoods(50, 30, 7)].map((cells) => cells.with(4, 0));
    const expected = samples.map((cells) => naive.next(cells));
    for (const form of [expand, keepUnexpanded]) {
      expect(samples.map(walker(kernelOf(ruleFile, form)).next)).toEqual(expected);
    }
    expect(new Set(expected).size).toBeGreaterThan(3);
  });

  test("reads only the cells of the rule's neighbourhood, the centre first", () => {
    expect(walker(parseRule("/2/3V").kernel).tree.order).toEqual([4, 1, 5, 7, 3]);
  });
});
