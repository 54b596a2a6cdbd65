import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { hashlife, ROOT, scratchFolder } from "../support/cli.js";
import { bundled } from "../support/universes.js";
import { filesIn, injecting, isWindows, shell, textOf } from "./support.js";

/** Opens descriptor 3 on a pipe whose reader has already left. */
const CLOSED_PIPE = "exec 3> >(true); wait $!;";

describe.skipIf(isWindows)("standard output that loses bytes", () => {
  test.each(["convert sir-robin -", "list", "render cordership --size 200x200", "--help", "identify toad lwss --json"])(
    "gives %s status 2, and says so once",
    (args) => {
      // The file has room for a few bytes more, so the first write is a short one.
      const line = `head -c 1000 /dev/zero > cut; ulimit -f 1; hashlife ${args} >> cut`;
      const { status, stderr } = shell(line, scratchFolder());
      expect([status, stderr]).toEqual([2, "error: standard output: cannot write: the file would be too large\n"]);
    },
  );

  test.skipIf(!existsSync("/dev/full"))("does not lose the result of a run", () => {
    const cwd = scratchFolder();
    const { status, stderr } = shell("hashlife run acorn -g 100 -o - > /dev/full", cwd);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/in hashlife-result.mc instead.*the disk is full/s)]);
    expect(readUniverse(join(cwd, "hashlife-result.mc")).equals(bundled("acorn").advance(100))).toBe(true);
  });
});

test.skipIf(isWindows).each(["a.rle", "- > a.rle"])("short writes to %s are carried on to the end", (output) => {
  const cwd = scratchFolder();
  const env = injecting(`const original = fs.writeSync;
    fs.writeSync = (fd, bytes, at = 0, length = bytes.length - at, ...rest) =>
      original(fd, bytes, at, Math.min(length, 7), ...rest);`);
  expect(shell(`hashlife convert sir-robin ${output}`, cwd, env).status).toBe(0);
  expect(textOf(cwd, "a.rle")).toBe(bundled("sir-robin").write());
});

test("a pattern that its format refuses leaves nothing on standard output", () => {
  const cwd = scratchFolder();
  expect(hashlife(["run", "max", "-g", "1e9", "-o", "-"], { cwd })).toMatchObject({ status: 2, stdout: "" });
  expect(filesIn(cwd)).toEqual(["hashlife-result.mc"]);
});

describe.skipIf(isWindows)("a closed pipe", () => {
  test("on standard output does not cost the file of -o", () => {
    const cwd = scratchFolder();
    const line = `${CLOSED_PIPE} hashlife growth gosper-gun -g 1e6 --samples 300 --json -o g.csv >&3`;
    expect(shell(line, cwd)).toMatchObject({ status: 0, stderr: "" });
    expect(textOf(cwd, "g.csv").trimEnd().split("\n")).toHaveLength(301);
  });

  test.each([
    ["4", "2>&3", 0],
    ["4", ">&3 2>&3", 0],
    ["8", ">&3 2>&3", 1],
  ])("leaves the verdict on period %s with %s as it is", (period, redirection, status) => {
    const cwd = scratchFolder();
    copyFileSync(join(ROOT, "test", "cli", "faults", "warns.rle"), join(cwd, "warns.rle"));
    expect(shell(`${CLOSED_PIPE} hashlife verify warns.rle --period ${period} ${redirection}`, cwd).status).toBe(
      status,
    );
  });

  test("ends a command that has nothing else to deliver", () => {
    const line = `${CLOSED_PIPE} hashlife growth max --rule B34/S34 -g 1e30 --json >&3`;
    expect(shell(line, scratchFolder())).toMatchObject({ status: 0, stderr: "" });
  });
});
