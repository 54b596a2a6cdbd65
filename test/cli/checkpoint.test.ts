import { copyFileSync, existsSync, linkSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { advanceWithCheckpoints, readCheckpoint, readUniverse } from "../../src/node/index.js";
import { hashlife, ROOT, scratchFolder, startHashlife } from "../support/cli.js";
import { bundled } from "../support/universes.js";
import {
  before,
  ENDLESS,
  filesIn,
  folderWithSoup,
  holdsExactSoup,
  injecting,
  isWindows,
  raise,
  shell,
  textOf,
  tickingClock,
  turnsInto,
} from "./support.js";

const FORMAT_1 = join(ROOT, "test", "node", "checkpoint-1.mc");
const JOB = ["--checkpoint", "job.mc"];
const OFTEN = ["--checkpoint-every", "0.05"];

test("a single 2^k jump that is killed at any point of a save resumes to exactly the uninterrupted result", () => {
  const cwd = scratchFolder();
  const reached: bigint[] = [];
  for (const call of ["fs.renameSync", "fs.fsyncSync", "fs.unlinkSync"]) {
    const args = reached.length === 0 ? ["run", "acorn", "-g", "2^13", ...JOB] : ["resume", "job.mc"];
    const env = injecting(tickingClock(50), before(call, 4, raise("SIGKILL")));
    expect(hashlife([...args, ...OFTEN], { cwd, env }).status).not.toBe(0);
    reached.push(readCheckpoint(join(cwd, "job.mc")).universe.generation);
  }
  expect(new Set([0n, ...reached, 2n ** 13n]).size).toBe(5);
  expect(hashlife(["resume", "job.mc", "-o", "end.mc"], { cwd }).status).toBe(0);
  expect(textOf(cwd, "end.mc")).toBe(
    bundled("acorn")
      .advance(2 ** 13)
      .write("mc"),
  );
});

test.skipIf(isWindows).each(["SIGINT", "SIGTERM"])(
  "%s ends a run with status 130, saved at an exact generation",
  (signal) => {
    const cwd = folderWithSoup();
    const env = injecting(tickingClock(1), before("fs.renameSync", 2, raise(signal)));
    const { status, json } = hashlife([...ENDLESS, ...JOB, ...OFTEN, "--json"], { cwd, env });
    const { universe, target } = readCheckpoint(join(cwd, "job.mc"));
    expect([status, json]).toMatchObject([
      130,
      [{ error: { code: "interrupted", generation: `${universe.generation}` } }],
    ]);
    expect([target, universe.generation > 0n]).toEqual([2n ** 60n, true]);
    expect(holdsExactSoup(join(cwd, "job.mc"))).toBe(true);
  },
);

test.skipIf(isWindows)("a disk with no room loses no earlier checkpoint, and the run goes on", () => {
  const cwd = folderWithSoup();
  // A limit on the size of a file fails a write half way, as a full disk does.
  const { status, stdout, stderr } = shell(
    "ulimit -f 8; hashlife run soup.rle -g 2000 --checkpoint job.mc --json",
    cwd,
  );
  const { generation } = readCheckpoint(join(cwd, "job.mc")).universe;
  expect(stderr).toContain(
    `job.mc: cannot write: the file would be too large; the checkpoint stays at generation ${generation}`,
  );
  expect([status, JSON.parse(stdout).generation]).toEqual([0, "2000"]);
  expect(holdsExactSoup(join(cwd, "job.mc"))).toBe(true);
  expect(filesIn(cwd)).toEqual(["job.mc", "soup.rle"]);
});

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

test("a checkpoint of format 1, as first released, still resumes", () => {
  const path = join(scratchFolder(), "job.mc");
  copyFileSync(FORMAT_1, path);
  expect(hashlife(["resume", path]).status).toBe(0);
  expect(readCheckpoint(path).universe.equals(bundled("wireworld-clock").advance(1000))).toBe(true);
});

test("whatever --checkpoint would replace is kept under a free name", () => {
  const cwd = scratchFolder();
  const unfinished = textOf(FORMAT_1);
  hashlife(["run", "glider", "-g", "8", ...JOB], { cwd });
  const held = [textOf(cwd, "job.mc"), unfinished, unfinished.slice(0, -9), "my thesis"];
  for (const [index, text] of held.entries()) {
    writeFileSync(join(cwd, "job.mc"), text);
    const copy = `earlier-${index + 1}-job.mc`;
    const { status, stderr } = hashlife(["run", "glider", "-g", "4", ...JOB], { cwd });
    expect([status, stderr]).toEqual([0, expect.stringContaining(`now in ${copy}`)]);
    expect(textOf(cwd, copy)).toBe(text);
  }
});

test.skipIf(isWindows).each([
  ["run a.rle -g 4 --checkpoint new.mc -o new.mc", "checkpoint"],
  ["run a.rle -g 4 --checkpoint new.mc -o here/new.mc", "checkpoint"],
  ["run a.rle -g 4 --checkpoint new.mc -o dangling.mc", "checkpoint"],
  ["resume job.mc -o job.mc", "checkpoint"],
  ["resume here/job.mc -o ./job.mc", "checkpoint"],
  ["run a.rle -g 4 --checkpoint ./a.rle", "pattern"],
  ["run a.rle -g 4 --checkpoint soft.mc", "pattern"],
  ["run a.rle -g 4 --checkpoint hard.mc", "pattern"],
  ["run - -g 4 --checkpoint a.rle < a.rle", "pattern"],
  ["run a.rle -g 4 --rule Turn --checkpoint Turn.rule", "rule"],
])("%s is refused before the run, since it would overwrite the %s", (args, victim) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "a.rle"), "3o!");
  writeFileSync(join(cwd, "Turn.rule"), turnsInto(2));
  copyFileSync(FORMAT_1, join(cwd, "job.mc"));
  linkSync(join(cwd, "a.rle"), join(cwd, "hard.mc"));
  for (const [link, target] of [
    ["soft.mc", "a.rle"],
    ["here", "."],
    ["dangling.mc", "new.mc"],
  ])
    symlinkSync(target, join(cwd, link));
  const state = () => [filesIn(cwd), ...["a.rle", "job.mc", "Turn.rule"].map((name) => textOf(cwd, name))];
  const earlier = state();
  const { status, stderr } = shell(`hashlife ${args}`, cwd);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`would overwrite the ${victim}`)]);
  expect(state()).toEqual(earlier);
});

describe("the checkpoint of a running job", () => {
  test("is refused to others, and is free as soon as that job is killed", async () => {
    const cwd = folderWithSoup();
    const { child, ended } = startHashlife([...ENDLESS, ...JOB, "--threads", "1"], { cwd });
    while (!existsSync(join(cwd, "job.mc"))) await sleep(10);
    if (!isWindows) child.kill("SIGSTOP");
    for (const line of ["run glider -g 4 --checkpoint job.mc", "resume job.mc", "convert glider job.mc"]) {
      const { status, stderr } = hashlife(line.split(" "), { cwd });
      expect([status, stderr]).toEqual([2, expect.stringContaining(`a running job (process ${child.pid} `)]);
    }
    expect(readCheckpoint(join(cwd, "job.mc")).target).toBe(2n ** 60n);
    child.kill("SIGKILL");
    await ended;
    expect(hashlife(["run", "glider", "-g", "4", ...JOB], { cwd }).status).toBe(0);
    expect(filesIn(cwd).filter((name) => !name.endsWith(".tmp"))).toEqual(["earlier-1-job.mc", "job.mc", "soup.rle"]);
  });
});
