import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist", "cli.js");

interface Options {
  cwd?: string;
  input?: string | Uint8Array;
  env?: Record<string, string>;
}

function outcome(status: number | null, stdout: string, stderr: string) {
  return {
    status,
    stdout,
    stderr,
    /** Standard output as JSON, a value for each line. */
    get json() {
      return stdout
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line));
    },
  };
}

/** Runs the built command to its end. */
export function hashlife(args: string[], { cwd, input, env }: Options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return outcome(status, stdout, stderr);
}

/** Starts the built command. It is killed when the test ends, if it has not ended by then. */
export function startHashlife(args: string[], { cwd }: Options = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  const text = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].on("data", (chunk) => {
      text[stream] += chunk;
    });
  }
  const ended = new Promise<ReturnType<typeof outcome>>((resolve) => {
    child.on("close", (status) => resolve(outcome(status, text.stdout, text.stderr)));
  });
  return { child, ended };
}

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "hashlife-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
