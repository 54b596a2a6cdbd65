import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { advanceWithCheckpoints, readCheckpoint } from "../../src/node/index.js";
import { Universe } from "../../src/node/library.js";
import { ROOT, scratchFolder } from "../support/cli.js";
import { bundled } from "../support/universes.js";

const refusal = (message: RegExp) =>
  expect.objectContaining({ code: "bad-input", message: expect.stringMatching(message) });

test("a checkpoint of format 1, as first released, is read with its target", () => {
  const { universe, target } = readCheckpoint(join(ROOT, "test", "node", "checkpoint-1.mc"));
  expect([universe.generation, target]).toEqual([7n, 1000n]);
  expect(universe.equals(bundled("wireworld-clock").advance(7))).toBe(true);
});

test.each<[string, (text: string) => string, RegExp]>([
  ["cut short", (text) => text.slice(0, text.lastIndexOf("\n", text.length - 2) + 1), /damaged/],
  ["with a cell changed", (text) => text.replace("*$", ".*$"), /damaged/],
  ["with another target", (text) => text.replace("target 100", "target 101"), /damaged/],
  ["of a later format", (text) => text.replace("checkpoint 1", "checkpoint 2"), /format 2.*newer/],
  ["that is a plain pattern", () => bundled("glider").write("mc"), /not a checkpoint/],
])("readCheckpoint refuses a file %s", async (_name, damage, message) => {
  const path = join(scratchFolder(), "job.mc");
  await advanceWithCheckpoints(bundled("acorn"), 100, path);
  writeFileSync(path, damage(readFileSync(path, "utf8")));
  expect(() => readCheckpoint(path)).toThrow(refusal(message));
});

test("a checkpoint keeps a table that has the name of a built-in rule", async () => {
  const path = join(scratchFolder(), "job.mc");
  const rule = "@RULE JvN29\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n";
  await advanceWithCheckpoints(Universe.parse("o!", { rule }), 1, path);
  const { universe } = readCheckpoint(path);
  expect([universe.rule, universe.states, universe.advance(5).getCell(0, 0)]).toEqual(["JvN29", 3, 2]);
});

test("a checkpoint whose line ends Windows has changed is not damaged", async () => {
  const path = join(scratchFolder(), "job.mc");
  await advanceWithCheckpoints(bundled("acorn"), 100, path);
  writeFileSync(path, readFileSync(path, "utf8").replaceAll("\n", "\r\n"));
  expect(readCheckpoint(path).universe.equals(bundled("acorn").advance(100))).toBe(true);
});

test("a checkpoint holds whatever its pattern's comments say", async () => {
  const path = join(scratchFolder(), "job.mc");
  const universe = bundled("acorn");
  universe.comments = ["end of checkpoint", "a\rb\r\n", "\ufeff\ud800 \0 \x1a"];
  await advanceWithCheckpoints(universe, 100, path);
  expect(readCheckpoint(path).universe.equals(universe)).toBe(true);
});

test.skipIf(spawnSync("bgolly").error).each(["job.mc", "job.mc.gz"])(
  "Golly opens %s, at its generation",
  async (name) => {
    const path = join(scratchFolder(), name);
    await advanceWithCheckpoints(bundled("r-pentomino"), 1000, path);
    const { stdout } = spawnSync("bgolly", ["-a", "HashLife", "-m", "1103", path], { encoding: "utf8" });
    expect(stdout).toMatch(/1,000: 156\n[\s\S]*1,103: 116\n$/);
  },
);

test("a call that is refused since the universe is busy leaves the file untouched", async () => {
  const folder = scratchFolder();
  const path = join(folder, "job.mc");
  writeFileSync(path, "earlier");
  const universe = bundled("acorn");
  const jump = universe.advanceAsync(1000);
  await expect(advanceWithCheckpoints(universe, 4, path)).rejects.toEqual(refusal(/middle of a jump/));
  await jump;
  expect([readdirSync(folder), readFileSync(path, "utf8")]).toEqual([["job.mc"], "earlier"]);
});

describe("the lock on a checkpoint", () => {
  /** Runs a job, and puts back the lock that it had, as `change` rewrites it. */
  async function withLockLeft(change: (text: string) => string) {
    const folder = scratchFolder();
    const path = join(folder, "job.mc");
    const job = advanceWithCheckpoints(bundled("glider"), 4, path);
    const lock = join(folder, readdirSync(folder).find((name) => name.endsWith(".lock")) ?? "");
    const text = readFileSync(lock, "utf8");
    await job;
    writeFileSync(lock, change(text));
    return {
      lock,
      next: () => advanceWithCheckpoints(bundled("glider"), 8, path).then(() => readCheckpoint(path).target),
    };
  }

  test("refuses a second job of the same process, until the first has ended", async () => {
    const path = join(scratchFolder(), "job.mc");
    const first = advanceWithCheckpoints(bundled("glider"), 4, path);
    await expect(advanceWithCheckpoints(bundled("acorn"), 8, path)).rejects.toEqual(refusal(/a running job/));
    await first;
    expect(readCheckpoint(path).target).toBe(4n);
    await advanceWithCheckpoints(bundled("acorn"), 8, path);
    expect(readCheckpoint(path).target).toBe(8n);
  });

  test.runIf(process.platform === "linux")("is not held by a later process that has the same id", async () => {
    const { next } = await withLockLeft((text) => text.replace(/ \d+ /, " 0 "));
    expect(await next()).toBe(8n);
  });

  test("of another machine holds for as long as it is touched", async () => {
    const { lock, next } = await withLockLeft((text) => text.replace(` ${hostname()}\n`, " elsewhere\n"));
    await expect(next()).rejects.toEqual(refusal(/on elsewhere/));
    utimesSync(lock, 0, 0);
    expect(await next()).toBe(8n);
  });
});
