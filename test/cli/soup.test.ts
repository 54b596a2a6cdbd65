import { expect, test } from "vitest";
import { soup } from "../../src/node/library.js";
import { hashlife } from "../support/cli.js";

test("soup writes what the library makes", () => {
  const { status, stdout } = hashlife("soup 40x2^4 --seed abc --density 0.3 --rule /2/3 -o -".split(" "));
  expect([status, stdout]).toEqual([0, soup(40, 16, { seed: "abc", density: 0.3, rule: "/2/3" }).write()]);
});

test.each([
  ["40", /a width and a height/],
  ["40x40 --density 37", /from 0 to 1/],
  ["40x40 --rule B3/S23:T30,30", /does not fit on the grid/],
])("soup %s is refused", (args, message) => {
  const { status, stdout, stderr } = hashlife(`soup ${args} -o -`.split(" "));
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
});
