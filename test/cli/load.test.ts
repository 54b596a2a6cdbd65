import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hashlife, scratchFolder, startHashlife } from "../support/cli.js";
import { filesIn, injecting, isWindows, raise, shell, textOf, tickingClock, turnsInto } from "./support.js";

const NOTING_PEAK = injecting(
  'process.on("exit", () => fs.writeFileSync("peak", String(process.resourceUsage().maxRSS)));',
);
const peakMegabytes = (cwd: string) => Number(textOf(cwd, "peak")) / 1024;

describe.skipIf(isWindows)("input past the stated size is refused without being held", () => {
  test.each([
    "head -c 5000000000 /dev/zero | hashlife info - --memory 64M",
    "hashlife info /dev/zero --memory 64M",
    "hashlife info huge.rle",
    "hashlife info - < huge.rle",
    "hashlife resume huge.rle",
  ])("%s", (line) => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "huge.rle"), "");
    truncateSync(join(cwd, "huge.rle"), 500_000_001);
    const { status, stderr } = shell(line, cwd, NOTING_PEAK);
    expect([status, stderr]).toEqual([2, expect.stringContaining("over 500,000,000 bytes")]);
    expect(peakMegabytes(cwd)).toBeLessThan(300);
  });
});

test.each([
  ["run - -g 1", "x = 0, y = 0, rule = B3/S23:T20000000,1\n20000000o!"],
  [
    "convert - a.mc",
    `#Life 1.06\n${Array.from({ length: 50_000 }, (_, i) => `${i ** 3 % 999_999_937} ${(7 * i) ** 2 % 999_999_929}\n`).join("")}`,
  ],
])("%s keeps to its budget on a pattern whose cells would overflow it", (line, input) => {
  const cwd = scratchFolder();
  const { status } = hashlife([...line.split(" "), "--memory", "64M"], { cwd, input, env: NOTING_PEAK });
  expect(status).toBeOneOf([0, 3]);
  expect(peakMegabytes(cwd)).toBeLessThan(300);
});

test.skipIf(isWindows)("input that needs a larger budget ends with status 3", () => {
  const { status, stderr } = shell("head -c 100000000 /dev/zero | hashlife info - --memory 64M", scratchFolder());
  expect([status, stderr]).toEqual([3, expect.stringContaining("does not fit in 64M")]);
});

test.skipIf(isWindows)("a pattern is read whole from a pipe, however it comes", () => {
  const rows = 300_000;
  const line = `hashlife info <(yes 'O.O.O' | head -n ${rows}) --json`;
  expect(JSON.parse(shell(line, scratchFolder()).stdout)).toMatchObject({ population: `${3 * rows}` });
});

describe("a wait for input that never comes", () => {
  test.each(["info -", "convert - a.rle", "run - -g 1", "identify -"])("ends at the time limit of %s", async (line) => {
    const { ended } = startHashlife([...line.split(" "), "--time-limit", "0.05", "--json"], { cwd: scratchFolder() });
    const { status, json } = await ended;
    expect([status, json]).toMatchObject([3, [{ error: { code: "time-limit" } }]]);
  });

  test.skipIf(isWindows).each(["info pipe", "resume pipe", "info glider --rule pipe"])(
    "in %s ends at Ctrl-C",
    (line) => {
      const env = injecting(`const original = fs.openSync;
      fs.openSync = (path, ...rest) => { if (path === "pipe") ${raise("SIGINT")} return original(path, ...rest); };`);
      expect(shell(`mkfifo pipe; hashlife ${line}`, scratchFolder(), env).status).toBe(130);
    },
  );
});

test.each(["info", "convert", "run", "census", "render"])("loading counts against the time limit of %s", (command) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "big.cells"), `${"O..O.".repeat(400)}\n`.repeat(10_000));
  const more = { convert: ["a.mc"], run: ["-g", "0", "-o", "a.mc"] }[command] ?? [];
  const env = injecting(tickingClock(100));
  const { status, stderr } = hashlife([command, "big.cells", ...more, "--time-limit", "1"], { cwd, env });
  expect([status, stderr]).toEqual([3, expect.stringMatching(/^error: big.cells: the time limit has passed/)]);
  expect(filesIn(cwd)).toEqual(["big.cells"]);
});

describe("--rule", () => {
  const run = (cwd: string, rule: string) =>
    hashlife(["run", "-", "-g", "1", "--rule", rule, "-o", "-"], { cwd, input: "x = 1, y = 1\no!" }).stdout;

  test("reads a rule file of any name, with or without a grid", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "notes.txt"), turnsInto(3));
    expect(run(cwd, "notes.txt")).toContain("rule = Turn\nC!");
    expect(run(cwd, "notes.txt:T8,8")).toContain("rule = Turn:T8,8\nC!");
  });

  test.skipIf(isWindows)("reads a pipe, once for a whole batch, and looks for no name in one", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "notes.txt"), turnsInto(3));
    const { stdout } = shell("hashlife identify block toad --rule <(cat notes.txt):T80,80 --json", cwd);
    expect(stdout.match(/"rule":"Turn:T80,80"/g)).toHaveLength(2);
    expect(shell("mkfifo Turn.rule; hashlife info block --rule Turn --rules .", cwd).stderr).toContain("unknown rule");
  });

  test("takes a rule's name for that rule, even beside a file of the name", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "WireWorld"), "3o!");
    expect(run(cwd, "WireWorld")).toContain("rule = WireWorld\nB!");
  });
});
