import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { hashlife, scratchFolder, startHashlife } from "../support/cli.js";
import { bundled } from "../support/universes.js";
import {
  before,
  ENDLESS,
  filesIn,
  folderWithSoup,
  hasScript,
  holdsExactSoup,
  injecting,
  isWindows,
  midJob,
  raise,
  shell,
  textOf,
  tickingClock,
} from "./support.js";

describe.skipIf(isWindows)("a first signal", () => {
  test.each([
    ["SIGINT", "run acorn -g 100 -o a.rle.gz"],
    ["SIGTERM", "convert acorn a.mc"],
    ["SIGHUP", "run acorn -g 100 -o a.cells"],
    ["SIGINT", "render acorn -o a.png"],
    ["SIGTERM", "growth acorn -g 100 -o a.csv"],
  ])("%s lets the write of %s finish", (signal, line) => {
    const [cwd, undisturbed] = [scratchFolder(), scratchFolder()];
    const args = line.split(" ");
    const name = args[args.length - 1];
    const env = injecting(tickingClock(5), before("fs.writeFileSync", 1, raise(signal)));
    expect(hashlife(args, { cwd, env }).status).toBe(0);
    hashlife(args, { cwd: undisturbed });
    expect([filesIn(cwd), textOf(cwd, name)]).toEqual([[name], textOf(undisturbed, name)]);
  });

  test("that arrives twice, as under npx, still saves the state", () => {
    const cwd = folderWithSoup();
    const env = injecting(midJob(raise("SIGINT") + raise("SIGINT")));
    expect(hashlife([...ENDLESS, "-o", "kept.mc"], { cwd, env }).status).toBe(130);
    expect(holdsExactSoup(join(cwd, "kept.mc"))).toBe(true);
  });

  test("that says the processor time is up saves the state", () => {
    const cwd = folderWithSoup();
    expect(hashlife([...ENDLESS, "-o", "kept.mc"], { cwd, env: injecting(midJob(raise("SIGXCPU"))) }).status).toBe(130);
    expect(holdsExactSoup(join(cwd, "kept.mc"))).toBe(true);
  });

  test("lets a slow reader have the whole pattern", async () => {
    const { child, ended } = startHashlife(["run", "max", "-g", "2000", "-o", "-"]);
    await once(child.stdout, "data");
    child.kill("SIGINT");
    expect((await ended).stdout).toBe(bundled("max").advance(2000).write());
  });
});

test.skipIf(isWindows)("a second signal ends a write that cannot finish", async () => {
  const { child } = startHashlife(["run", "max", "-g", "4000", "-o", "-"]);
  await once(child.stdout, "data");
  child.stdout.pause();
  while (child.signalCode === null && child.exitCode === null) {
    child.kill("SIGINT");
    await sleep(50);
  }
  expect(child.signalCode).toBe("SIGINT");
});

test.skipIf(isWindows)("a second signal abandons the write of a file, and leaves the old one alone", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "a.cells"), "old");
  // A slow disk, with a Ctrl-C at every write.
  const env = injecting(`const original = fs.writeFileSync;
    fs.writeFileSync = (...args) => {
      ${raise("SIGINT")}
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120);
      original(...args);
    };`);
  const { status, stderr } = hashlife(["run", "max", "-g", "4000", "-o", "a.cells"], { cwd, env });
  expect([status, stderr]).toEqual([null, "finishing the write first: a second Ctrl-C abandons it\n"]);
  expect([filesIn(cwd), textOf(cwd, "a.cells")]).toEqual([["a.cells"], "old"]);
});

describe("a hang-up", () => {
  test.skipIf(isWindows)("is ignored if no standard stream is a terminal", () => {
    const cwd = folderWithSoup();
    const env = injecting(midJob(raise("SIGHUP")));
    const { status, json } = hashlife([...ENDLESS, "--time-limit", "0.5", "--json"], { cwd, env });
    expect([status, json]).toMatchObject([3, [{ error: { code: "time-limit" } }]]);
  });

  test.skipIf(!hasScript)("of the terminal saves the state and stops", async () => {
    const cwd = folderWithSoup();
    // Killing script closes the terminal. The shell inside outlives it, passes the hang-up on and notes the status.
    const inside = `"$NODE" "$CLI" ${ENDLESS.join(" ")} -o kept.mc --checkpoint job.mc <&0 &
      trap "kill -HUP $!" HUP; wait $!; wait $!; echo $? > part; mv part status`;
    const line = `mkfifo keys; script -qec 'bash -c "$INSIDE"' /dev/null <> keys > /dev/null 2>&1 &
      until [ -e job.mc ]; do sleep 0.02; done; kill -KILL $!`;
    shell(line, cwd, { INSIDE: inside, SHELL: "/bin/bash" });
    while (!existsSync(join(cwd, "status"))) await sleep(20);
    expect(textOf(cwd, "status")).toBe("130\n");
    expect(holdsExactSoup(join(cwd, "kept.mc"))).toBe(true);
    expect(readUniverse(join(cwd, "job.mc")).generation).toBe(readUniverse(join(cwd, "kept.mc")).generation);
  });
});
