// The examples of docs/objects.md are tests of these commands too.
import { expect, test } from "vitest";
import { hashlife, scratchFolder, startHashlife } from "../support/cli.js";

test("objects gives a count that no double holds as a string, and lists until its reader leaves", async () => {
  const cwd = scratchFolder();
  hashlife(["edit", "block", "--tile", "1e20x1@8,8", "--add", "blinker@0,-9", "-o", "many.mc"], { cwd });
  expect(hashlife(["objects", "many.mc", "--json"], { cwd }).json).toEqual([
    { objects: { xs4_33: String(10n ** 20n), xp2_7: 1 }, otherCells: "0" },
  ]);
  const { child, ended } = startHashlife(["objects", "many.mc", "--list", "--json"], { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  const { status, stdout } = await ended;
  expect(status).toBe(0);
  expect(stdout).toContain('{"code":"xs4_33","x":"8","y":"0","period":"1","dx":"0","dy":"0"}\n');
});

test("circuit exits with 1 if the circuit is destroyed, and with 2 if there is none", () => {
  const { status, json } = hashlife(["circuit", "-", "--json"], { input: "bo$2bo$3o5$7b2o$7b2o!" });
  expect([status, json]).toEqual([1, [{ destroyed: true, proved: true, reason: expect.stringContaining("nothing") }]]);
  expect(hashlife(["circuit", "block"]).status).toBe(2);
});
