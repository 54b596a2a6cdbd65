import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { ROOT, scratchFolder } from "../support/cli.js";
import { bundled, soup, universeOf } from "../support/universes.js";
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

  test("one Ctrl-C that the launcher is slow to pass on does not count as two", () => {
    const cwd = scratchFolder();
    // The write waits for its reader. The pauses let the late signal arrive: no length of them can fail the test.
    const line = `ulimit -v 8000000; mkfifo pipe; set -m; "$NODE" "$CLI" run max -g 2000 -o - > pipe &
      set +m; exec 4< pipe; read -r -u 4 first; echo "$first"
      kill -STOP $!; kill -INT -- -$!; sleep 0.3; kill -CONT $!; sleep 0.3; cat <&4; wait $!`;
    const { status, stdout } = shell(line, cwd);
    expect([status, stdout === bundled("max").advance(2000).write()]).toEqual([0, true]);
  });

  test.each([
    ["the command", "hashlife run soup.rle -g 1000 --threads 2 -o x.mc"],
    ["a program, which goes on with one thread,", '"$NODE" --input-type=module -e "$PROGRAM"'],
  ])("with no room for a shared memory, %s finishes its run", (_who, line) => {
    const cwd = scratchFolder();
    const universe = universeOf({ rule: "B3/S23" }, soup(1, 800, 800));
    writeFileSync(join(cwd, "soup.rle"), universe.write());
    const PROGRAM = `import { readUniverse, writeUniverse } from "${pathToFileURL(join(ROOT, "dist", "node.js"))}";
      writeUniverse(readUniverse("soup.rle", { threads: 2 }).advance(1000), "x.mc");`;
    expect(shell(`ulimit -v 16000000; ${line}`, cwd, { PROGRAM }).status).toBe(0);
    expect(readUniverse(join(cwd, "x.mc")).equals(universe.advance(1000))).toBe(true);
  });
});
