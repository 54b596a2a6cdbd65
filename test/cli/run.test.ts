import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { bundledPatterns } from "../../src/node/library.js";
import { hashlife, ROOT, scratchFolder } from "../support/cli.js";
import { bundled } from "../support/universes.js";
import {
  before,
  ENDLESS,
  exploding,
  folderWithSoup,
  hasScript,
  injecting,
  raise,
  shell,
  textOf,
  tickingClock,
  turnsInto,
} from "./support.js";

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";

test("run prints one line of JSON, with exact numbers as strings", () => {
  const { status, json, stderr } = hashlife(["run", "-", "-g", "2^10", "--json"], { input: GLIDER });
  expect([status, stderr]).toEqual([0, ""]);
  expect(json).toEqual([
    {
      rule: "B3/S23",
      generation: "1024",
      population: "5",
      bounds: { x: "256", y: "256", width: "3", height: "3" },
      stats: {
        seconds: expect.any(Number),
        loadSeconds: expect.any(Number),
        nodes: expect.any(Number),
        nodesCreated: expect.any(Number),
        peakMemory: expect.any(Number),
        collections: 0,
        threads: 1,
        algorithms: ["hashlife"],
      },
    },
  ]);
});

test("-o - writes RLE to standard output and the summary to standard error, and generations add up", () => {
  const first = hashlife(["run", "-", "-g", "1,000", "-o", "-"], { input: GLIDER });
  expect(first.stderr).toMatch(/generation +1,000\n/);
  const second = hashlife(["run", "-", "-g", "1e3", "--json"], { input: first.stdout });
  expect(second.json).toMatchObject([{ generation: "2000", bounds: { x: "500", y: "500" } }]);
});

test.each(["a.rle", "a.mc", "a.cells", "a.lif", "a.MC.GZ", "a.rle.gz"])(
  "convert writes %s, and nothing else",
  (name) => {
    const cwd = scratchFolder();
    expect(hashlife(["convert", "copperhead", name], { cwd }).status).toBe(0);
    expect(readdirSync(cwd)).toEqual([name]);
    expect(readFileSync(join(cwd, name))[0] === 0x1f).toBe(/gz$/i.test(name));
    expect(hashlife(["info", name, "--json"], { cwd }).json).toMatchObject([
      { population: `${bundled("copperhead").population}` },
    ]);
  },
);

test.each(["run -g 1", "resume", "identify", "verify --period 4", "census", "growth -g 1", "render"])(
  "%s takes --algorithm, and refuses one that does not exist",
  (line) => {
    const cwd = scratchFolder();
    copyFileSync(join(ROOT, "test", "node", "checkpoint-1.mc"), join(cwd, "job.mc"));
    const run = (name: string) =>
      hashlife([...line.split(" "), line === "resume" ? "job.mc" : "glider", "--algorithm", name], { cwd });
    expect(run("hashlife").status).toBe(0);
    expect(run("guess")).toMatchObject({ status: 2, stderr: expect.stringMatching(/--algorithm.*auto, hashlife/) });
  },
);

test("run and resume use the algorithm that is named, say so, and refuse one that cannot run the rule", () => {
  const cwd = scratchFolder();
  const flags = ["--algorithm", "streams", "--json"];
  const used = [{ stats: { algorithms: ["streams"] } }];
  expect(hashlife(["run", "acorn", "-g", "5000", ...flags]).json).toMatchObject(used);
  expect(hashlife(["run", "glider", "-g", "1e30", "--periodic", ...flags]).json).toMatchObject(used);
  const env = injecting(before("fs.renameSync", 2, raise("SIGKILL")));
  hashlife(["run", "acorn", "-g", "5000", "--checkpoint", "job.mc"], { cwd, env });
  expect(hashlife(["resume", "job.mc", ...flags], { cwd }).json).toMatchObject(used);

  copyFileSync(join(ROOT, "test", "node", "checkpoint-1.mc"), join(cwd, "wires.mc"));
  for (const line of ["resume wires.mc", "run wireworld-clock -g 1"]) {
    const { status, stderr } = hashlife([...line.split(" "), ...flags], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: --algorithm: .*cannot run WireWorld/)]);
  }
});

test("an empty pattern has no bounds", () => {
  expect(hashlife(["run", "diehard", "-g", "130", "--json"]).json).toMatchObject([{ population: "0", bounds: null }]);
});

test("list names every bundled pattern", () => {
  const expected = bundledPatterns.map(({ name, rule, description }) => ({ name, rule, description }));
  expect(hashlife(["list", "--json"]).json).toEqual(expected);
});

test("a rule is looked for beside the pattern, then in --rules, then in HASHLIFE_RULES", () => {
  const cwd = scratchFolder();
  for (const folder of ["beside", "flag", "variable"]) mkdirSync(join(cwd, folder));
  writeFileSync(join(cwd, "beside", "cell.rle"), "x = 1, y = 1, rule = Turn\nA!");
  const run = (...more: string[]) =>
    hashlife(["run", "beside/cell.rle", "-g", "1", "-o", "-", "--rules", "flag", ...more], {
      cwd,
      env: { HASHLIFE_RULES: "variable" },
    });
  expect(run().stderr).toMatch(/unknown rule "Turn".*beside.*flag.*variable.*bundled.*Golly/);
  for (const [path, state, letter] of [
    ["variable/turn.table", 2, "B!"],
    ["flag/Turn.rule", 3, "C!"],
    ["beside/Turn.rule", 4, "D!"],
  ] as const) {
    writeFileSync(join(cwd, path), turnsInto(state));
    expect(run().stdout).toContain(letter);
  }
  expect(run("--rule", "flag/Turn.rule:T8,8").stdout).toContain("rule = Turn:T8,8\nC!");
});

describe("bad usage or input ends with status 2 and no stack trace", () => {
  test.each([
    [["run", "glider"], /required option '-g/],
    [["run", "glider", "-g", "1.5"], /not a whole number/],
    [["run", "glider", "-g", "1", "--rules", "nowhere"], /nowhere: .*not a folder/],
    [["run", "missing.rle", "-g", "1"], /missing.rle: no such file/],
    [["convert", "glider", "a.txt"], /a.txt: unknown format/],
    [["fly"], /unknown command/],
  ])("%j", (args, message) => {
    const { status, stdout, stderr } = hashlife(args, { cwd: scratchFolder() });
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test("and under --json with the file and line", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "a.rle"), "#C two states\nx = 1, y = 1\nC!");
    expect(hashlife(["info", "a.rle", "--json"], { cwd }).json).toEqual([
      { file: "a.rle", error: { code: "bad-input", message: expect.stringMatching(/^a.rle:3: .*state 3/), line: 3 } },
    ]);
  });
});

test.each(["-o", "--checkpoint"])("a bad path for %s is reported before a run that would never end", (flag) => {
  const { status, stderr } = hashlife(["run", "-", "-g", "2^60", flag, "no/such.mc"], {
    cwd: scratchFolder(),
    input: exploding().write(),
  });
  expect([status, stderr]).toEqual([2, "error: no/such.mc: cannot write: no such file or folder\n"]);
});

test.each([
  ["time-limit", ["--time-limit", "2"]],
  ["memory-limit", ["--memory", "128K"]],
])("at a %s, run ends with status 3 and keeps the state that it reached", (code, flags) => {
  const cwd = scratchFolder();
  const { status, json } = hashlife(["run", "-", "-g", "2^60", "-o", "kept.mc", "--json", ...flags], {
    cwd,
    env: injecting(tickingClock(5)),
    input: exploding().write(),
  });
  const kept = readUniverse(join(cwd, "kept.mc"));
  expect([status, json]).toMatchObject([3, [{ error: { code, generation: `${kept.generation}` } }]]);
  expect(kept.generation).toBeGreaterThan(0n);
  expect(kept.equals(exploding().advance(kept.generation))).toBe(true);
});

test.skipIf(!hasScript)("a terminal gets a progress bar with time and memory, and a pipe gets none", () => {
  const cwd = folderWithSoup();
  const env = injecting(tickingClock(5));
  const args = [...ENDLESS, "--time-limit", "1.5"];
  const terminal = shell(`script -qec 'stty cols 100; "$NODE" "$CLI" ${args.join(" ")}' /dev/null`, cwd, env);
  expect(terminal.stdout).toMatch(/░.*%.*generation [\d,]+ +\d\.\ds +[\d.]+[KMG]/);
  expect(hashlife(args, { cwd, env }).stderr).toMatch(
    /^error: soup.rle: the time limit has passed: stopped at generation \d+\n$/,
  );
});

test("no script of the package has the ^ that cmd.exe drops", () => {
  expect(Object.values(JSON.parse(textOf(ROOT, "package.json")).scripts).join()).not.toContain("^");
});

test("every command has help with an example, and none has the ^ that cmd.exe drops", () => {
  const commands = [...hashlife(["--help"]).stdout.matchAll(/^ {2}([a-z]+) \[options\]/gm)].map((match) => match[1]);
  expect(commands).toEqual(expect.arrayContaining(["run", "list"]));
  for (const command of commands) {
    expect(hashlife([command, "--help"]).stdout).toMatch(new RegExp(`Examples?:\\n {2}hashlife ${command}[^^]*$`));
  }
});
