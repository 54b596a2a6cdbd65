import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { scratchFolder } from "../support/cli.js";
import { soup, universeOf } from "../support/universes.js";
import { ENDLESS, folderWithSoup, holdsExactSoup, shell } from "./support.js";

const canRelaunch = process.allowedNodeEnvironmentFlags.has("--disable-wasm-trap-handler");

describe.runIf(process.platform === "linux" && canRelaunch)("under a limit on address space", () => {
  test.each([
    ["4", 0, "verified: period 4"],
    ["8", 1, "not verified"],
  ])("with no room for one memory, verify still judges period %s", (period, status, verdict) => {
    const line = `ulimit -v 8000000; echo 'bo$2bo$3o!' | hashlife verify - --period ${period}`;
    expect(shell(line, scratchFolder())).toMatchObject({ status, stdout: expect.stringContaining(`-: ${verdict}`) });
  });

  test.each([
    ["the command", "$!"],
    ["its whole group, as Ctrl-C does", "-- -$!"],
  ])("a signal to %s saves the state", (_whom, target) => {
    const cwd = folderWithSoup();
    const line = `ulimit -v 8000000; set -m; "$NODE" "$CLI" ${ENDLESS.join(" ")} --checkpoint job.mc -o kept.mc &
      until [ -e job.mc ]; do sleep 0.02; done; set +m; kill -INT ${target}; wait $!`;
    expect(shell(line, cwd).status).toBe(130);
    expect(holdsExactSoup(join(cwd, "kept.mc"))).toBe(true);
  });

  test("with no room for a shared memory, a run goes on with one thread", () => {
    const cwd = scratchFolder();
    const universe = universeOf({ rule: "B3/S23" }, soup(1, 400, 400));
    writeFileSync(join(cwd, "soup.rle"), universe.write());
    const args = "run soup.rle -g 1000 --threads 2 -o x.mc --json";
    const { status, stdout } = shell(`ulimit -v 16000000; hashlife ${args}`, cwd);
    expect([status, JSON.parse(stdout).stats.threads]).toEqual([0, 1]);
    expect(readUniverse(join(cwd, "x.mc")).equals(universe.advance(1000))).toBe(true);
  });
});
