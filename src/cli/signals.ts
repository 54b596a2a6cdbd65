// A first Ctrl-C or SIGTERM asks the command to stop, which still saves what it has. A second ends the process at once.
import { isatty } from "node:tty";
import { removeTransient, transientFiles } from "../node/output.js";
import { tell } from "./print.js";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * One request can arrive twice: Ctrl-C reaches a whole process group, and `npx` or `timeout` then passes it on as well.
 * A signal this soon after the first is taken for such an echo.
 */
const ECHO_MILLISECONDS = 100;

/** The standard streams that are terminals. After a hang-up they no longer say so. */
export const TERMINALS: readonly number[] = [0, 1, 2].filter((descriptor) => isatty(descriptor));

/** Stops the command that is under way, if one is. */
let controller: AbortController | undefined;
let isSaving = false;

/** Asks the command to stop as a first Ctrl-C does, and tells whether one was under way. */
export function requestStop(): boolean {
  controller?.abort();
  return controller !== undefined;
}

/** Does a command's work, with the signals turned into an abort. */
export async function catchingSignals(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  let received: "none" | "first" | "first, some time ago" = "none";
  function onStopSignal(name: NodeJS.Signals): void {
    if (received === "first, some time ago") {
      for (const path of transientFiles) removeTransient(path);
      stopListening();
      process.kill(process.pid, name);
    }
    if (received !== "none") return;
    received = "first";
    // The extra turn of the event loop delivers an echo that came while this thread was busy.
    setTimeout(() => setImmediate(() => (received = "first, some time ago")), ECHO_MILLISECONDS).unref();
    if (isSaving) tell("finishing the write first: a second Ctrl-C abandons it");
    requestStop();
  }
  // With no terminal to lose, as under nohup, a hang-up is no reason to stop.
  const onHangUp = (): unknown => TERMINALS.length > 0 && requestStop();
  function stopListening(): void {
    for (const name of STOP_SIGNALS) process.off(name, onStopSignal);
    process.off("SIGHUP", onHangUp);
  }

  controller = new AbortController();
  for (const name of STOP_SIGNALS) process.on(name, onStopSignal);
  process.on("SIGHUP", onHangUp);
  try {
    await work(controller.signal);
  } finally {
    stopListening();
    controller = undefined;
  }
}

/** Does a write that a first signal does not stop, and has such a signal answered with a line that says so. */
export async function whileSaving<T>(write: () => Promise<T>): Promise<T> {
  isSaving = true;
  try {
    return await write();
  } finally {
    isSaving = false;
  }
}
