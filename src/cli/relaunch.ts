// Node reserves 10 GB of addresses around each WebAssembly memory, so that the hardware checks its bounds. Under a limit on
// address space (`ulimit -v`), as batch queues set, that fails. A flag makes Node do without, but only as it starts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { receiveFromLauncher, STOP_SIGNALS } from "./shared/signals.js";

const FLAG = "--disable-wasm-trap-handler";
/** A store and its tiles, the shared memories that they move to for threads, and a second store for another rule. */
const MEMORIES_AT_ONCE = 5;
const RELAYED = [...STOP_SIGNALS, "SIGHUP"] as const;

export function needsRelaunch(): boolean {
  try {
    Array.from({ length: MEMORIES_AT_ONCE }, () => new WebAssembly.Memory({ initial: 0 }));
    return false;
  } catch {
    return process.allowedNodeEnvironmentFlags.has(FLAG) && !process.execArgv.includes(FLAG);
  }
}

/** Runs the same command in a process with the flag and these standard streams, and ends as that does. */
export async function relaunch(): Promise<void> {
  const args = [FLAG, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn(process.execPath, args, { stdio: [0, 1, 2, "ipc"] });
  // Ctrl-C reaches both processes. Passed on as a signal by a busy machine, it could be late enough to count as a second.
  for (const name of RELAYED) process.on(name, () => child.send(name, () => {}));
  const [status, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals | null];
  if (signal === null) process.exitCode = status ?? undefined;
  else process.removeAllListeners(signal).kill(process.pid, signal);
}

/** Has a relaunched command take the signals that its launcher passes on, and end if that is killed outright. */
export function followLauncher(): void {
  if (!process.execArgv.includes(FLAG) || !process.channel) return;
  process.on("message", (message) => {
    const name = RELAYED.find((relayed) => relayed === message);
    if (name) receiveFromLauncher(name);
  });
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  process.channel.unref();
}
