// Runs the built command with something going wrong around it. Each injection is code that Node runs before the command,
// so that a signal or a failure comes at a chosen call and not at a chosen time.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readUniverse } from "../../src/node/index.js";
import { CLI, scratchFolder } from "../support/cli.js";
import { soup, universeOf } from "../support/universes.js";

export const isWindows = process.platform === "win32";

/** A soup that grows chaotically for ever, so that no engine will finish a long jump of it. */
export const exploding = () => universeOf({ rule: "B34/S34" }, soup(3, 64, 64));
export const ENDLESS = ["run", "soup.rle", "-g", "2^60"];

export function folderWithSoup() {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "soup.rle"), exploding().write());
  return cwd;
}

/** Whether a file holds the exploding soup as it truly is at the generation that the file states. */
export function holdsExactSoup(path: string) {
  const kept = readUniverse(path);
  return kept.equals(exploding().advance(kept.generation));
}

export const filesIn = (folder: string) => readdirSync(folder).sort();
export const textOf = (...path: string[]) => readFileSync(join(...path), "utf8");

/** The environment in which Node runs these injections first. */
export function injecting(...injections: string[]) {
  const code = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    ${injections.map((injection) => `{ ${injection} }`).join("\n")}
    syncBuiltinESMExports();`;
  return { NODE_OPTIONS: `--import=data:text/javascript;base64,${Buffer.from(code).toString("base64")}` };
}

/** A clock that moves on by so many milliseconds whenever it is read, and at no other time. */
export const tickingClock = (milliseconds: number) => `let now = 0; performance.now = () => (now += ${milliseconds});`;

/** Runs `code` before the `count`th call of a function, such as `fs.renameSync`. */
export const before = (name: string, count: number, code: string) => `
  const original = ${name}; let calls = 0;
  ${name} = function (...args) { if (++calls === ${count}) { ${code} } return original.apply(this, args); };`;

/** Runs `code` in the middle of a job that never ends, a tenth of a second in by the job's clock. */
export const midJob = (code: string) => `{ ${tickingClock(0.5)} } ${before("performance.now", 200, code)}`;

export const raise = (signal: string) => `process.kill(process.pid, "${signal}");`;

/** Runs a line of bash in which `hashlife` is the command. A pipeline's status is that of its last failure. */
export function shell(line: string, cwd: string, env: Record<string, string> = {}) {
  const script = `set -o pipefail; hashlife() { "$NODE" "$CLI" "$@"; }; ${line}`;
  return spawnSync("bash", ["-c", script], {
    cwd,
    env: { ...process.env, ...env, NODE: process.execPath, CLI },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/** A rule under which a lone cell of state 1 turns into the given state. */
export const turnsInto = (state: number) =>
  `@RULE Turn\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,${state}\n`;

export const hasScript = process.platform === "linux" && spawnSync("script", ["--version"]).status === 0;
