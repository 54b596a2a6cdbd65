import { mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Universe } from "../../src/index.js";
import { ruleSourcesFor } from "../../src/node/rule-folders.js";
import { parseRule } from "../../src/rules/parse.js";

const fault = (name) => readFileSync(new URL(`faults/${name}`, import.meta.url), "utf8");
const table = (states) => `@TABLE\nn_states:${states}\nneighborhood:Moore\nsymmetries:none\n`;
let home: string;

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "hashlife-rules-"));
  for (const name of ["HOME", "USERPROFILE", "XDG_DATA_HOME", "PATH"]) vi.stubEnv(name, home);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

function save(path, text) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
}

const find = (name) => parseRule(name, ruleSourcesFor(home, []));

test.each([
  ["alias.rle", "B36/S23", 5n],
  ["hex-history.rle", "B3/S23HHistory", 3n],
])("%s opens under %s", (file, rule, population) => {
  expect(Universe.parse(fault(file))).toMatchObject({ rule, population });
});

test("isotropic-hex.rle is refused for its family", () => {
  expect(() => Universe.parse(fault("isotropic-hex.rle"))).toThrow(
    "isotropic hexagonal rule, and that is not supported",
  );
});

test.each(["", "Applications", "Downloads"])(
  "a user's colours lie over the table of the latest Golly unpacked in ~/%s",
  (parent) => {
    save(".golly/Rules/Codd.rule", fault("Codd-colours-only.rule"));
    save(join(parent, "golly-98.1-mac/Rules/Codd.rule"), table(4));
    save(join(parent, "golly-100.0-mac/Rules/Codd.rule"), `${table(3)}@COLORS\n1 9 9 9\n2 7 7 7`);
    const { rule } = Universe.parse(fault("codd.rle"), { sources: ruleSourcesFor(undefined, []) }).world.store;
    expect([rule.states, rule.colors.join(" ")]).toEqual([3, " 255,0,0 7,7,7"]);
  },
);

test("the rules beside a Golly on the PATH are found", () => {
  save(process.platform === "win32" ? "Golly.exe" : "golly", "");
  save("Rules/Mine.rule", table(5));
  expect(find("Mine").states).toBe(5);
});

test("a file of colours does not hide a bare table in the same folder", () => {
  save("Mine.rule", "@COLORS\n1 1 2 3");
  save("Mine.table", table(3).replace("@TABLE", ""));
  expect(find("Mine").colors[1]).toEqual([1, 2, 3]);
});

test.each(["Mine.rule.txt", "Mine.RULE.TXT"])("the rule Mine is found in %s", (file) => {
  save(file, table(3));
  expect(find("Mine")).toMatchObject({ name: "Mine", states: 3 });
});

test("a rule file past the limit is refused by its size", () => {
  save("Mine.rule", table(3));
  truncateSync(join(home, "Mine.rule"), 2 ** 25 + 1);
  expect(() => find("Mine")).toThrow("Mine.rule: the rule file is too large: the limit is 33,554,432 bytes");
});
