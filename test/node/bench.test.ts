import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { HashLifeError } from "../../src/index.js";
import { type Contender, race } from "../../src/node/bench/race.js";
import { DRIFT } from "../formats/support.js";
import { hashlife, scratchFolder } from "../support/cli.js";

const hasGolly = spawnSync("bgolly", ["--version"]).error === undefined;
const isWindows = process.platform === "win32";

describe("a race", () => {
  const never = new AbortController().signal;

  /** One whose runs take these times, and that notes each in `log`. */
  function contender(algorithm: string, times: number[], rest: Partial<Contender> = {}, log: string[] = []): Contender {
    return {
      label: { program: "hashlife", algorithm, threads: 1 },
      patience: () => Infinity,
      async run() {
        log.push(algorithm);
        const seconds = times.shift() ?? 0;
        return { seconds, population: 5n, nodesCreated: 100 * seconds, peakMemory: 1000 * seconds };
      },
      ...rest,
    };
  }

  test("has the contenders take turns, and sums up the runs of each", async () => {
    const log: string[] = [];
    const contenders = [contender("a", [4, 1, 9, 2], {}, log), contender("b", [1, 1, 1, 1], {}, log)];
    const { results, populationsAgree } = await race(contenders, 4, never);
    expect([log.join(""), populationsAgree]).toEqual(["abababab", true]);
    const seconds = { min: 1, median: 3, max: 9 };
    expect(results[0]).toMatchObject({ runs: 4, population: 5n, seconds, nodesCreated: 300, peakMemory: 9000 });
  });

  test("notices a population that differs, even among the runs of one contender", async () => {
    let population = 5n;
    const fickle = contender("a", [], { run: async () => ({ seconds: 1, population: population++ }) });
    expect((await race([fickle], 2, never)).populationsAgree).toBe(false);
  });

  test("goes on without a contender that fails, or that outlasts its patience", async () => {
    const error = new HashLifeError("memory-limit", "too large");
    const failing = contender("failing", [], { run: () => Promise.reject(error) });
    const endless = contender("endless", [], {
      patience: (first) => first / 1000,
      run: (signal) => new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
    });
    const { results } = await race([failing, contender("good", [2, 2]), endless], 2, never);
    expect(results).toMatchObject([{ runs: 0, error }, { runs: 2 }, { runs: 0, abandonedAfter: 0.002 }]);
  });
});

describe("the command", () => {
  test("prints a line for each setting, and names one that cannot serve the rule", () => {
    const settings = ["--algorithm", "streams,hashlife", "--threads", "1,2", "--repeat", "1"];
    const { status, json } = hashlife(["bench", "wwe-clock", "-g", "140", ...settings, "--json"]);
    const figure = expect.any(Number);
    const figures = { seconds: { min: figure, median: figure, max: figure }, nodesCreated: figure, peakMemory: figure };
    expect(status).toBe(2);
    expect(json).toMatchObject([
      ...[1, 2].map((threads) => ({ file: "wwe-clock", algorithm: "hashlife", threads, population: "21", ...figures })),
      ...[1, 2].map((threads) => ({ algorithm: "streams", threads, error: { code: "bad-input" } })),
    ]);
  });

  test.skipIf(!hasGolly)("gives Golly the pattern's generation and its table, and leaves no file behind", () => {
    const [cwd, TMPDIR] = [scratchFolder(), scratchFolder()];
    const doubling = DRIFT.replace("1,0,0,0,0,0\n", "");
    writeFileSync(join(cwd, "line.rle"), `#CXRLE Gen=1000\nx = 1, y = 1, rule = Drift\no!\n${doubling}`);
    const args = ["bench", "line.rle", "-g", "30", "--golly", "--repeat", "1", "--json"];
    const { status, stderr, json } = hashlife(args, { cwd, env: { TMPDIR } });
    expect([status, stderr, readdirSync(TMPDIR)]).toEqual([0, "", []]);
    expect(json).toMatchObject([
      { program: "hashlife", algorithm: "auto", population: "31" },
      { program: "bgolly", algorithm: "RuleLoader", population: "31" },
    ]);
  });

  /** The environment in which `bgolly` is this shell script. */
  function withGolly(script: string): Record<string, string> {
    const folder = scratchFolder();
    writeFileSync(join(folder, "bgolly"), `#!/bin/sh\n${script}\n`);
    chmodSync(join(folder, "bgolly"), 0o755);
    return { PATH: folder + delimiter + process.env.PATH, TMPDIR: scratchFolder() };
  }
  const BESIDE_GOLLY = ["bench", "glider", "-g", "1000", "--golly", "--repeat", "1"];

  test.skipIf(isWindows)("ends with status 1 if the populations differ", () => {
    expect(hashlife(BESIDE_GOLLY, { env: withGolly("echo '1,000: 6'") })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /whole processes\n.*\n +auto +\d+ +1 +5 .*\n +Golly's HashLife +1 +1 +6 .*\n.*Quick/,
      ),
      stderr: expect.stringContaining("the same population"),
    });
  });

  test.skipIf(isWindows)("at Ctrl-C ends the run under way, and prints those that have finished", () => {
    // Its parent is the command while it is asked about the rule. In a timed run that may be GNU time.
    const script = 'case "$*" in *probe*) echo $PPID > "$0.pid";; *) kill -INT $(cat "$0.pid"); exec sleep 1000;; esac';
    const env = withGolly(script);
    expect(hashlife([...BESIDE_GOLLY, "--json"], { env })).toMatchObject({
      status: 130,
      json: [{ algorithm: "auto", population: "5" }, { error: { code: "interrupted" } }],
    });
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });

  test("says so if there is no bgolly", () => {
    const { status, stderr } = hashlife(BESIDE_GOLLY, { env: { PATH: scratchFolder() } });
    expect([status, stderr]).toEqual([2, expect.stringContaining("cannot run bgolly")]);
  });
});
