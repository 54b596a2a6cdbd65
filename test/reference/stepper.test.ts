import { expect, test } from "vitest";
import { naiveRule, naiveRun, naiveStep } from "../../src/reference/index.js";
import { parseRule } from "../../src/rules/parse.js";

/** Rows of digits, parted by slashes, with the top-left at (left, top). */
function cells(picture, left = 0, top = 0) {
  return picture
    .split("/")
    .flatMap((row, y) => [...row].map((digit, x) => ({ x: left + x, y: top + y, state: Number(digit) })))
    .filter(({ state }) => state > 0);
}

const GLIDER = "010/001/111";
const run = (start, rule, steps) => naiveRun(start, naiveRule(rule), steps);

test("a glider moves one cell down and right in four generations", () => {
  expect(run(cells(GLIDER), "B3/S23", 4)).toEqual(cells(GLIDER, 1, 1));
});

test("the R-pentomino settles at generation 1103 with 116 cells", () => {
  expect(run(cells("011/110/010"), "B3/S23", 1103)).toHaveLength(116);
});

test("a glider on an 8x8 torus is back after 32 generations", () => {
  expect(run(cells(GLIDER), "B3/S23:T8,8", 32)).toEqual(cells(GLIDER));
});

test("a glider that crosses the twisted edge of a Klein bottle comes back mirrored", () => {
  expect(run(cells(GLIDER), "B3/S23:K8*,8", 32)).toEqual(cells("010/100/111", -3, 0));
});

test("a blinker along the edge of a bounded plane dies", () => {
  expect(run(cells("111", -1, -2), "B3/S23:P5,5", 1)).toEqual(cells("1/1", 0, -2));
  expect(run(cells("111", -1, -2), "B3/S23:P5,5", 2)).toEqual([]);
});

test("a Hensel letter selects its shape alone", () => {
  expect(run(cells("101"), "B2i/S", 1)).toEqual(cells("010"));
  expect(run(cells("101"), "B2-i/S", 1)).toEqual(cells("010/000/010", 0, -1));
});

test("the hexagonal neighbourhood leaves out NE and SW", () => {
  expect(run(cells("1"), "B1/SH", 1)).toEqual(cells("110/101/011", -1, -1));
});

test("rule 30 grows its triangle downwards", () => {
  expect(run(cells("1"), "W30", 2)).toEqual(cells("00100/01110/11001", -2, 0));
});

test("B0 with S8 stores holes, so that the complement of Life runs as Life", () => {
  expect(run(cells(GLIDER), "B0123478/S01234678", 4)).toEqual(cells(GLIDER, 1, 1));
});

test("B0 without S8 follows the parity of the absolute generation", () => {
  const rule = naiveRule("B0/S");
  expect(naiveStep(cells("1"), rule, 10n ** 30n)).toEqual(cells("111/111/111", -1, -1));
  expect(naiveRun(cells("111/111/111"), rule, 1, 7)).toEqual(cells("1", 1, 1));
});

test("a ship in Brian's Brain moves at the speed of light", () => {
  expect(run(cells("11/22"), "/2/3", 5)).toEqual(cells("11/22", 0, -5));
});

test("a blinker in LifeHistory leaves a trail, and its marked cell stays marked", () => {
  expect(run(cells("311"), "LifeHistory", 1)).toEqual(cells("010/412/010", 0, -1));
  expect(run(cells("311"), "LifeHistory", 2)).toEqual(cells("020/311/020", 0, -1));
});

test("an electron runs along a wire", () => {
  const rule = naiveRule("WireWorld", parseRule("WireWorld").source.text);
  expect(naiveRun(cells("213333"), rule, 3)).toEqual(cells("333213"));
});

test.each([
  ["", { x: -2, y: -2 }],
  [":T3,5", { x: 1, y: -2 }],
  [":T1,1", { x: 0, y: 0 }],
  [":T0,3", { x: -2, y: 1 }],
])("under a rule of reach 2 on the grid '%s', a cell is seen from two cells away", (suffix, moved) => {
  const copyFarCorner = { ...naiveRule(`B3/S23${suffix}`), reach: 2, next: (cells) => cells[24] };
  expect(naiveRun([{ x: 0, y: 0, state: 1 }], copyFarCorner, 1)).toEqual([{ ...moved, state: 1 }]);
});
