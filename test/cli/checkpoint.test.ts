import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { advanceWithCheckpoints, readCheckpoint, readUniverse } from "../../src/node/index.js";
import { CLI, hashlife, ROOT, scratchFolder, startHashlife } from "../support/cli.js";
import { bundled, soup, universeOf } from "../support/universes.js";

const exploding = () => universeOf({ rule: "B34/S34" }, soup(3, 64, 64));
const OFTEN = ["--checkpoint-every", "0.05"];

function folderWithSoup() {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "soup.rle"), exploding().write());
  const path = join(cwd, "job.mc");
  const saved = () => (existsSync(path) ? readCheckpoint(path).universe.generation : -1n);
  const savedBeyond = async (generation: bigint) => {
    while (saved() <= generation) await sleep(10);
  };
  return { cwd, path, saved, savedBeyond };
}

test("a single 2^k jump that is killed at random moments resumes to exactly the uninterrupted result", async () => {
  const { cwd, saved, savedBeyond } = folderWithSoup();
  const target = 2n ** 12n;
  const reached = [0n];
  for (const delay of fc.sample(fc.integer({ min: 0, max: 120 }), { seed: 9, numRuns: 4 })) {
    const args =
      reached.length === 1 ? ["run", "soup.rle", "-g", "2^12", "--checkpoint", "job.mc"] : ["resume", "job.mc"];
    const { child, ended } = startHashlife([...args, ...OFTEN], { cwd });
    await savedBeyond(reached[reached.length - 1]);
    await sleep(delay);
    child.kill("SIGKILL");
    await ended;
    reached.push(saved());
    if (saved() === target) break;
  }
  expect(reached[1]).toBeLessThan(target);
  expect(hashlife(["resume", "job.mc", "-o", "end.mc"], { cwd }).status).toBe(0);
  expect(readFileSync(join(cwd, "end.mc"), "utf8")).toBe(exploding().advance(target).write("mc"));
});

test.each(["SIGINT", "SIGTERM"] as const)(
  "%s ends a run with status 130, saved at an exact generation",
  async (signal) => {
    const { cwd, path, savedBeyond } = folderWithSoup();
    const { child, ended } = startHashlife(
      ["run", "soup.rle", "-g", "2^60", "--checkpoint", "job.mc", "--json", ...OFTEN],
      { cwd },
    );
    await savedBeyond(0n);
    child.kill(signal);
    const { status, json } = await ended;
    const { universe, target } = readCheckpoint(path);
    expect([status, json]).toMatchObject([
      130,
      [{ error: { code: "interrupted", generation: `${universe.generation}` } }],
    ]);
    expect(target).toBe(2n ** 60n);
    expect(universe.equals(exploding().advance(universe.generation))).toBe(true);
  },
);

test.skipIf(process.platform === "win32")(
  "a disk with no room loses no earlier checkpoint, and the run goes on",
  () => {
    const { cwd, path } = folderWithSoup();
    // A limit on the size of a file fails a write half way, as a full disk does.
    const script = `trap '' XFSZ; ulimit -f 16; exec "$@"`;
    const args = [CLI, "run", "soup.rle", "-g", "2000", "--checkpoint", "job.mc", "--json", ...OFTEN];
    const { status, stdout, stderr } = spawnSync("sh", ["-c", script, "sh", process.execPath, ...args], {
      cwd,
      encoding: "utf8",
    });
    const { universe } = readCheckpoint(path);
    expect(stderr).toContain(
      `job.mc: cannot write: the file would be too large; the checkpoint stays at generation ${universe.generation}`,
    );
    expect([status, JSON.parse(stdout).generation]).toEqual([0, "2000"]);
    expect(universe.equals(exploding().advance(universe.generation))).toBe(true);
    expect(readdirSync(cwd).sort()).toEqual(["job.mc", "soup.rle"]);
  },
);

test("a checkpoint carries its rule, so it resumes after the rule's file has gone", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "Mine.rule"), bundled("wireworld-clock").world.store.rule.source?.text ?? "");
  writeFileSync(join(cwd, "clock.rle"), bundled("wireworld-clock").write().replace("rule = WireWorld", "rule = Mine"));
  const job = advanceWithCheckpoints(readUniverse(join(cwd, "clock.rle")), 1001, join(cwd, "job.mc.gz"), {
    signal: AbortSignal.abort(),
  });
  await expect(job).rejects.toMatchObject({ code: "interrupted" });
  rmSync(join(cwd, "Mine.rule"));
  expect(hashlife(["resume", "job.mc.gz", "--json"], { cwd }).json).toMatchObject([
    { rule: "Mine", generation: "1001" },
  ]);
  expect(readCheckpoint(join(cwd, "job.mc.gz")).universe.equals(bundled("wireworld-clock").advance(1001))).toBe(true);
});

test.each<[string, (text: string) => string, RegExp]>([
  ["cut short", (text) => text.slice(0, text.lastIndexOf("\n", text.length - 2) + 1), /damaged/],
  ["with a cell changed", (text) => text.replace("*$", ".*$"), /damaged/],
  ["with another target", (text) => text.replace("target 100", "target 101"), /damaged/],
  ["of a later format", (text) => text.replace("checkpoint 1", "checkpoint 2"), /format 2.*newer/],
  ["that is a plain pattern", () => bundled("glider").write("mc"), /not a checkpoint/],
])("resume refuses a file %s", async (_name, damage, message) => {
  const path = join(scratchFolder(), "job.mc");
  await advanceWithCheckpoints(bundled("acorn"), 100, path);
  writeFileSync(path, damage(readFileSync(path, "utf8")));
  const { status, stderr } = hashlife(["resume", path]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("starting a job again keeps the unfinished checkpoint that it would replace", () => {
  const cwd = scratchFolder();
  copyFileSync(join(ROOT, "test", "cli", "checkpoint-1.mc"), join(cwd, "job.mc"));
  const run = () => hashlife(["run", "glider", "-g", "4", "--checkpoint", "job.mc"], { cwd });
  expect(run().stderr).toContain("now in earlier-1-job.mc");
  expect(readCheckpoint(join(cwd, "earlier-1-job.mc")).universe.generation).toBe(7n);
  expect(run().stderr).toContain("now in earlier-2-job.mc");
});

test("a checkpoint of format 1, as first released, still resumes", () => {
  const path = join(scratchFolder(), "job.mc");
  copyFileSync(join(ROOT, "test", "cli", "checkpoint-1.mc"), path);
  expect(hashlife(["resume", path]).status).toBe(0);
  expect(readCheckpoint(path).universe.equals(bundled("wireworld-clock").advance(1000))).toBe(true);
});

test.skipIf(spawnSync("bgolly").error)("Golly opens a checkpoint, at its generation", async () => {
  const path = join(scratchFolder(), "job.mc");
  await advanceWithCheckpoints(bundled("r-pentomino"), 1000, path);
  const { stdout } = spawnSync("bgolly", ["-a", "HashLife", "-m", "1103", path], { encoding: "utf8" });
  expect(stdout).toMatch(/1,000: 156\n[\s\S]*1,103: 116\n$/);
});
