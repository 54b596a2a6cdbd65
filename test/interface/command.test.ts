// The command as it was released at commit 8031a8f. It may gain commands, flags and fields, and may lose none.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, test } from "vitest";
import { hashlife, scratchFolder, startHashlife } from "../support/cli.js";

const LOADING = ["--rule <>", "--rules <>", "--memory <>", "--json"];
const LIMITS = ["--threads <>", "--time-limit <>"];
const JOB = [...LOADING, ...LIMITS];
const GENERATIONS = "-g, --generations <>";
const OUTPUT = "-o, --output <>";

/** Each command's flags, where `<>` stands for a value. The runs below hold its arguments. */
const FLAGS = {
  run: [...JOB, GENERATIONS, OUTPUT, "--embed-rule", "--periodic", "--checkpoint <>", "--checkpoint-every <>"],
  resume: [...LIMITS, OUTPUT, "--embed-rule", "--checkpoint-every <>", "--memory <>", "--json"],
  info: LOADING,
  convert: [...LOADING, "--embed-rule"],
  identify: [...JOB, "--max-generations <>", "--stats"],
  verify: [...JOB, "--period <>", "--displacement <>", "--speed <>"],
  census: [...JOB, "--max-generations <>"],
  growth: [...JOB, GENERATIONS, OUTPUT, "--samples <>", "--log"],
  render: [
    ...JOB,
    GENERATIONS,
    OUTPUT,
    "--size <>",
    "--region <>",
    "--theme <>",
    "--frames <>",
    "--step <>",
    "--delay <>",
    "--no-follow",
    "--max-generations <>",
  ],
  view: [...LOADING, "--port <>"],
  list: ["--json"],
};

const text = expect.any(String);
const number = expect.any(Number);
const decimal = expect.stringMatching(/^-?\d+$/);
const bounds = { x: decimal, y: decimal, width: decimal, height: decimal };
const sample = { generation: decimal, population: decimal, bounds };
const summary = {
  rule: text,
  ...sample,
  stats: { seconds: number, nodes: number, collections: number, threads: number },
};
const motion = { period: decimal, dx: decimal, dy: decimal };

/** This grows chaotically for ever under Seeds, so only a limit or a signal ends the job, however fast the engine is. */
const ENDLESS = "chaos.rle -g 2^60 --threads 1";

function folderOfPatterns() {
  const folder = scratchFolder();
  writeFileSync(join(folder, "chaos.rle"), "x = 6, y = 4, rule = B2/S\n2obo$ob3o$3bobo$5o!");
  writeFileSync(join(folder, "bad.rle"), "x = 1, y = 1\nC!");
  return folder;
}

/** Runs a command line with `--json`, and checks its status and that each line has at least the given fields. */
function expectJson(line: string, status: number, lines: object[], cwd = folderOfPatterns()) {
  const result = hashlife([...line.split(" "), "--json"], { cwd });
  expect(result.status, `${line}\n${result.stderr}`).toBe(status);
  expect(result.json, line).toMatchObject(lines);
}

function failure(code: string, fields: object = {}) {
  return { file: text, error: { code, message: text, ...fields } };
}

describe("flags", () => {
  test.each(Object.entries(FLAGS))("%s keeps its flags, their short forms and their values", (command, flags) => {
    const { status, stdout } = hashlife([command, "--help"]);
    expect(status).toBe(0);
    const listed = [...stdout.matchAll(/^ {2}(-\w, )?(--[\w-]+)( <.+?>| \[.+?\])?/gm)].flatMap(
      ([, short, long, value]) => {
        // A flag may gain a short form, and its value may become optional.
        const flag = value ? `${long} <>` : long;
        return short ? [flag, short + flag] : [flag];
      },
    );
    expect(flags.filter((flag) => !listed.includes(flag))).toEqual([]);
  });

  test.each(["-V", "--version", "-h", "help run"])("hashlife %s succeeds", (line) => {
    expect(hashlife(line.split(" "))).toMatchObject({ status: 0, stdout: expect.stringMatching(/\S/) });
  });

  test.each(["run glider", "growth glider", "verify glider"])("%s lacks a required flag", (line) => {
    expectJson(line, 2, [{ error: { code: "bad-input", message: text } }]);
  });
});

// Each command is run once with no more than it requires, so that a newly required flag or argument fails.
describe("results", () => {
  test("run, resume, info and convert print a summary", () => {
    const cwd = folderOfPatterns();
    expectJson("run diehard -g 130", 0, [{ ...summary, bounds: null }], cwd);
    expectJson("run glider -g 1e30 --periodic --rule B3/S23 --rules . --rules .. --memory 256M", 0, [summary], cwd);
    expectJson("run glider -g 4 --checkpoint job.mc --checkpoint-every 0.5 -o a.rle --embed-rule", 0, [summary], cwd);
    expectJson("resume job.mc", 0, [summary], cwd);
    expectJson("convert a.rle b.mc.gz", 0, [summary], cwd);
    expectJson("info b.mc.gz", 0, [summary], cwd);
  });

  test("- is standard input or output, and moves the summary to standard error", () => {
    const { status, stdout, stderr } = hashlife(["convert", "-", "-", "--json"], { input: "x = 3, y = 1\n3o!" });
    expect(status).toBe(0);
    expect(stdout).toContain("3o!");
    expect(JSON.parse(stderr)).toMatchObject(summary);
  });

  test("identify prints the fields of each kind", () => {
    const found = { file: text, rule: text, population: decimal };
    const proved = { ...found, proved: true, start: decimal };
    const extent = { minPopulation: decimal, maxPopulation: decimal, bounds };
    const cycle = { ...proved, ...motion, ...extent, mod: decimal, heat: number, apgcode: text };
    const emitter = { ...found, ...motion, proved: expect.any(Boolean), start: decimal, growth: decimal };
    expectJson("identify block blinker xq4_153 diehard r-pentomino gosper-gun space-rake", 0, [
      { ...cycle, kind: "still life" },
      { ...cycle, kind: "oscillator", volatility: number, strictVolatility: number },
      { ...cycle, kind: "spaceship", speed: text },
      { ...proved, kind: "dies" },
      { ...proved, kind: "settles" },
      { ...emitter, kind: "gun" },
      { ...emitter, kind: "puffer", speed: text },
    ]);
    expectJson("identify acorn --max-generations 10 --stats", 0, [
      { ...found, kind: "unknown", proved: false, searched: decimal },
    ]);
  });

  test("verify ends with status 0 for a true claim, and 1 for a false one", () => {
    const claim = { file: text, rule: text };
    const refuted = { ...claim, verified: false, reason: text };
    expectJson("verify blinker --period 2", 0, [{ ...claim, ...motion, verified: true }]);
    expectJson("verify lwss --period 4 --displacement -2,0", 0, [{ ...claim, ...motion, verified: true, speed: text }]);
    expectJson("verify glider --period 4 --speed c/2", 1, [{ ...refuted, ...motion, speed: text }]);
    expectJson("verify diehard --period 4", 1, [refuted]);
  });

  test("census prints the objects, or why there is no count", () => {
    expectJson("census century", 0, [
      { settled: true, lifespan: decimal, population: decimal, objects: { xs4_33: 3, xp2_7: 1 } },
    ]);
    expectJson("census gosper-gun", 0, [{ settled: false, kind: "gun", searched: decimal }]);
    expectJson("census space-rake", 0, [{ settled: false, kind: "puffer", searched: decimal }]);
    expectJson("census acorn --max-generations 10", 0, [{ settled: false, kind: "unknown", searched: decimal }]);
  });

  test("growth prints a line for each sample", () => {
    expectJson("growth glider -g 100", 0, Array(21).fill(sample));
    expectJson("growth diehard -g 200 --samples 2 --log -o a.csv", 0, [sample, { ...sample, bounds: null }]);
  });

  test("render prints what it drew", () => {
    const drawn = { output: text, rule: text, ...sample };
    expect(hashlife(["render", "glider"]).status).toBe(0);
    expectJson("render glider -o a.png --size 40x30 --region -5,-5,20,15 --theme light", 0, [drawn]);
    expectJson("render diehard -g 130 -o a.svg --size x30 --theme dark", 0, [{ ...drawn, bounds: null }]);
    expectJson("render glider -o a.gif --size 40x --frames 2 --step 1 --delay 50 --no-follow --max-generations 8", 0, [
      drawn,
    ]);
  });

  test("view prints its address, and needs neither a pattern nor a port", async () => {
    const { child, ended } = startHashlife(["view", "--port", "0", "--json"]);
    const [line] = await Promise.race([
      once(createInterface(child.stdout), "line"),
      ended.then(({ stdout }) => [stdout]),
    ]);
    expect(JSON.parse(line)).toMatchObject({ url: expect.stringMatching(/^http:/) });
    // A fault in the pattern shows that the arguments were accepted, without taking the default port.
    expectJson("view bad.rle", 2, [failure("bad-input", { line: 2 })]);
  });

  test("list prints a line for each pattern", () => {
    const { status, json } = hashlife(["list", "--json"]);
    expect(status).toBe(0);
    expect(json).toMatchObject(json.map(() => ({ name: text, rule: text, description: text })));
  });
});

describe("failures", () => {
  test("bad usage ends with status 2", () => {
    expectJson("info glider --no-such-flag", 2, [{ error: { code: "bad-input", message: text } }]);
  });

  test("bad input ends with status 2, and a batch goes on past it", () => {
    expectJson("identify bad.rle missing.rle block", 2, [
      failure("bad-input", { line: 2 }),
      failure("bad-input"),
      { kind: "still life" },
    ]);
  });

  test("the time limit ends a job with status 3", () => {
    // On a slow machine the limit may pass before there is a generation to report.
    expectJson(`run ${ENDLESS} --time-limit 0.01`, 3, [failure("time-limit")]);
  });

  test("the memory budget ends a job with status 3", () => {
    expectJson(`run ${ENDLESS} --memory 256K`, 3, [failure("memory-limit", { generation: decimal })]);
  });

  // Windows cannot send a process a signal that it can catch.
  test.skipIf(process.platform === "win32").each(["SIGINT", "SIGTERM"] as const)(
    "%s ends a job with status 130",
    async (signal) => {
      const { child, ended } = startHashlife(`growth ${ENDLESS} --json`.split(" "), { cwd: folderOfPatterns() });
      // The first sample shows that the job has begun.
      child.stdout.once("data", () => child.kill(signal));
      const { status, json } = await ended;
      expect(status).toBe(130);
      expect(json.at(-1)).toMatchObject(failure("interrupted", { generation: decimal }));
    },
  );
});
