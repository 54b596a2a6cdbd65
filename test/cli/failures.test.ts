import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { hashlife, scratchFolder } from "../support/cli.js";
import { bundled } from "../support/universes.js";
import { before, ENDLESS, filesIn, folderWithSoup, holdsExactSoup, injecting, midJob } from "./support.js";

const BUG = 'throw new TypeError("a bug");';

describe("an unexpected exception gives status 70, and blames the program", () => {
  test.each([
    ["inside the job", BUG],
    ["in a timer", `setImmediate(() => { ${BUG} });`],
    ["in a promise that nobody awaits", `(async () => { ${BUG} })();`],
  ])("%s, with the state saved", (_where, code) => {
    const cwd = folderWithSoup();
    const args = [...ENDLESS, "-o", "kept.mc", "--checkpoint", "job.mc", "--json"];
    const { status, json, stderr } = hashlife(args, { cwd, env: injecting(midJob(code)) });
    expect([status, json]).toMatchObject([70, [{ error: { code: "internal-error" } }]]);
    expect(stderr).toContain("error: hashlife itself is at fault, not its input: TypeError: a bug\n");
    expect(filesIn(cwd)).toEqual(["job.mc", "kept.mc", "soup.rle"]);
    expect(holdsExactSoup(join(cwd, "kept.mc"))).toBe(true);
  });

  test("in a writer, with the result kept as a macrocell file", () => {
    const cwd = scratchFolder();
    const env = injecting(before("fs.writeFileSync", 1, BUG));
    expect(hashlife(["run", "acorn", "-g", "9", "-o", "a.rle"], { cwd, env }).status).toBe(70);
    expect(readUniverse(join(cwd, "a.rle.mc")).equals(bundled("acorn").advance(9))).toBe(true);
  });

  test("in verify, which must not be taken for a false claim", () => {
    const env = injecting(`WebAssembly.Instance = function () { ${BUG} };`);
    expect(hashlife(["verify", "glider", "--period", "4"], { env })).toMatchObject({ status: 70, stdout: "" });
  });

  test("in a batch, which goes on", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "a.rle"), "3o!");
    const env = injecting(`const original = fs.openSync;
      fs.openSync = (path, ...rest) => { if (path === "a.rle") { ${BUG} } return original(path, ...rest); };`);
    const { status, json } = hashlife(["identify", "a.rle", "toad", "--json"], { cwd, env });
    expect([status, json]).toMatchObject([70, [{ file: "a.rle", error: { code: "internal-error" } }, { period: "2" }]]);
  });
});

test.each([
  ["run glider -g 1 --rule Nonsense", /^error: --rule: unknown rule "Nonsense"/],
  ["info block --rule B9/S", /^error: --rule: bad rule/],
  ["run glider -g 1 --threads 500", /^error: option '--threads.* 1 to 64/],
  ["run glider -g 1 --memory 256", /^error: option '--memory.*at least 128K/],
  ["run glider -g 2^5000", /^error: -g: .*the limit is 2\^4000/],
  ["run glider -g 1 --checkpoint-every 5", /^error: --checkpoint-every needs/],
  ["verify glider --period 4 --speed quick", /^error: option '--speed/],
])("%s blames the option, and not the pattern", (line, message) => {
  const { status, stderr } = hashlife(line.split(" "));
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
