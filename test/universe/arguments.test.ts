// Calls that plain JavaScript allows and the types do not.
import { describe, expect, test } from "vitest";
import {
  plotGrowth,
  render,
  renderGif,
  renderGifAsync,
  renderPng,
  renderSvg,
  renderText,
  Universe,
} from "../../src/index.js";
import { bundled } from "../support/universes.js";
import { WRONG_CALLS } from "./wrong-calls.js";

const GLIDER = "bo$2bo$3o!";
const refusal = (message: RegExp) =>
  expect.objectContaining({ code: "bad-input", message: expect.stringMatching(message) });

test.each(WRONG_CALLS.map(([call, message]) => [String(call), call, message] as const))(
  "%s is refused by name, and changes nothing",
  async (_text, call, message) => {
    const universe = bundled("glider");
    const before = universe.write();
    await expect(async () => call(universe)).rejects.toEqual(refusal(message));
    expect(universe.write()).toBe(before);
    expect(universe.world.store.pins.size).toBe(1);
    expect(universe.advance(4).generation).toBe(4n);
  },
);

const DRAWERS = { render, renderPng, renderSvg, renderText, renderGif, renderGifAsync };

describe.each(Object.keys(DRAWERS))("%s", (name) => {
  test.each<[unknown[], RegExp]>([
    [[GLIDER], /the universe must be a Universe/],
    [[undefined], /the universe must be a Universe/],
    [[bundled("glider"), 800], /the options must be an object/],
    [[bundled("glider"), null], /the options must be an object/],
    [[bundled("glider"), { region: [0, 0, 4, 4] }], /the region must be an object/],
    [[bundled("glider"), { theme: 1 }], /as the theme/],
    [[bundled("glider"), { width: "wide", columns: "wide" }], /the option (width|columns) must be a number/],
    [[bundled("glider"), { signal: new AbortController() }], /the option signal/],
  ])("refuses wrong arguments (%#)", async (args, message) => {
    await expect(async () => DRAWERS[name](...args)).rejects.toEqual(refusal(message));
  });

  test("takes bigints for numbers", async () => {
    const draw = (n: (value: number) => unknown) =>
      DRAWERS[name](bundled("glider"), {
        width: n(30),
        height: n(20),
        columns: n(9),
        rows: n(9),
        frames: n(2),
        delay: n(50),
      });
    expect(await draw(BigInt)).toEqual(await draw(Number));
  });
});

test.each<[unknown[], RegExp]>([
  [[undefined], /the samples must be an array/],
  [[[{ generation: 1, population: 5 }]], /each sample must be/],
  [[[{ generation: 1n, population: 5n }], "Title"], /the options must be an object/],
  [[[{ generation: 1n, population: 5n }], { title: 5 }], /the option title/],
])("plotGrowth refuses wrong arguments (%#)", (args, message) => {
  expect(() => Reflect.apply(plotGrowth, undefined, args)).toThrow(refusal(message));
});

test("a bigint serves wherever a number does", () => {
  const universe = Universe.parse(GLIDER, { memory: 2n ** 20n, threads: 1n as never });
  expect(universe.world.store.options).toMatchObject({ memory: 2 ** 20, threads: 1 });
  expect(universe.rotate(90n).equals(Universe.parse(GLIDER).rotate(90))).toBe(true);
  expect(universe.advance(4, { timeLimit: 90n as never }).generation).toBe(4n);
  expect(universe.setCell(50, 50, 1n as never).getCell(50, 50)).toBe(1);
});

test("null leaves out a flag, a label, a callback or the rules", () => {
  const none = null as never;
  const universe = Universe.parse(GLIDER, { rules: none, file: none, onWarning: none, signal: none });
  expect(universe.write("rle", { embedRule: none })).toBe(Universe.parse(GLIDER).write());
  expect(universe.equals(universe.clone().shift(1, 0), { ignorePosition: none })).toBe(false);
  const samples = [{ generation: 1n, population: 5n, bounds: null }];
  expect(plotGrowth(samples, { title: none, log: none })).toBe(plotGrowth(samples));
});

test("a fault in the options is not put down to a line of the pattern", () => {
  for (const options of [{ rule: "Nonsense" }, { threads: 500 }, { memory: 5 }, { algorithm: "magic" }]) {
    const parse = () => Universe.parse(`x = 3, y = 3, rule = B3/S23\n${GLIDER}`, { file: "a.rle", ...options });
    expect(parse).toThrow(expect.objectContaining({ code: "bad-input", file: undefined, line: undefined }));
  }
});

test("a name or comments of the wrong type are refused when they are written", () => {
  expect(() => Object.assign(bundled("glider"), { name: 5 }).write()).toThrow(refusal(/name must be a string/));
  expect(() => Object.assign(bundled("glider"), { comments: "a" }).write()).toThrow(refusal(/must be an array/));
});
