// Running a program as a whole process, and measuring it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { host } from "../../base/host.js";

export type CommandLine = readonly [program: string, ...args: string[]];

export interface Ended {
  /** The exit status, or the signal that ended it. */
  readonly status: number | string;
  /** The end of what it printed. */
  readonly stdout: string;
  readonly stderr: string;
  readonly seconds: number;
  /** Bytes, at the peak. */
  readonly residentMemory?: number;
}

/** On a bounded grid, `bgolly` prints a line for every generation. Only this many characters are kept. */
const TAIL_LENGTH = 1 << 16;
const GNU_TIME = process.platform === "linux" ? "/usr/bin/time" : "gtime";

/** The command, under GNU time, which adds a last line to standard error: the peak of resident memory. */
export function underGnuTime(command: CommandLine): CommandLine {
  return [GNU_TIME, "-q", "-f", "\\n%M", ...command];
}

/** Parts the standard error of a command under GNU time into the command's own, and its peak in bytes. */
export function readGnuTime(output: string): { stderr: string; residentMemory: number } {
  const cut = output.trimEnd().lastIndexOf("\n");
  return { stderr: output.slice(0, cut), residentMemory: 1024 * Number(output.slice(cut + 1)) };
}

let isGnuTimeThere: boolean | undefined;

function hasGnuTime(): boolean {
  const [program, ...args] = underGnuTime(["true"]);
  isGnuTimeThere ??= spawnSync(program, args).status === 0;
  return isGnuTimeThere;
}

function tailOf(stream: Readable): () => string {
  let tail = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    tail = (tail + text).slice(-TAIL_LENGTH);
  });
  return () => tail;
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}

/** Runs a command to its end. If `signal` aborts, it is killed, and this rejects with the reason once it is gone. */
export async function runProcess(command: CommandLine, signal: AbortSignal, wantsMemory = false): Promise<Ended> {
  signal.throwIfAborted();
  const isWrapped = wantsMemory && hasGnuTime();
  const [program, ...args] = isWrapped ? underGnuTime(command) : command;
  const start = host.now();
  // GNU time passes no signal on, so it and the command get a process group that can be killed as one.
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], detached: isWrapped });
  const [stdout, stderr] = [tailOf(child.stdout), tailOf(child.stderr)];
  const kill = (): unknown => (isWrapped && child.pid ? killGroup(child.pid) : child.kill("SIGKILL"));
  signal.addEventListener("abort", kill);
  try {
    const [code, killer] = (await once(child, "close")) as [number | null, string];
    const seconds = (host.now() - start) / 1000;
    signal.throwIfAborted();
    const output = isWrapped ? readGnuTime(stderr()) : { stderr: stderr() };
    return { status: code ?? killer, seconds, stdout: stdout(), ...output };
  } finally {
    signal.removeEventListener("abort", kill);
  }
}
