// A first Ctrl-C or SIGTERM asks the command to stop, which still saves what it has. A second ends the process at once.
import { isatty } from "node:tty";
import { removeTransient, transientFiles } from "../../node/output.js";
import { tell } from "./print.js";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * One request can arrive twice: Ctrl-C reaches a whole process group, and `npx` or `timeout` then passes it on as well.
 * A signal this soon after the first is taken for such an echo.
 */
const ECHO_MILLISECONDS = 100;

/** How a signal came. One Ctrl-C comes by both routes if the command was relaunched, so each route has its own count. */
type Route = "direct" | "launcher";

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

/** Handles a stop signal, while a command is under way. */
let onStopSignal: ((name: NodeJS.Signals, route: Route) => void) | undefined;

/** Acts on a signal that was sent to the process which started this one in its place. */
export function receiveFromLauncher(name: NodeJS.Signals): void {
  if (onStopSignal && name !== "SIGHUP") onStopSignal(name, "launcher");
  else process.kill(process.pid, name);
}

/** Does a command's work, with the signals turned into an abort. */
export async function catchingSignals(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const received = new Map<Route, "just now" | "some time ago">();
  onStopSignal = (name, route): void => {
    if (received.get(route) === "some time ago") {
      for (const path of transientFiles) removeTransient(path);
      stopListening();
      process.kill(process.pid, name);
    }
    if (received.has(route)) return;
    if (isSaving && received.size === 0) tell("finishing the write first: a second Ctrl-C abandons it");
    received.set(route, "just now");
    // The extra turn of the event loop delivers an echo that came while this thread was busy.
    setTimeout(() => setImmediate(() => received.set(route, "some time ago")), ECHO_MILLISECONDS).unref();
    requestStop();
  };
  const onDirectSignal = (name: NodeJS.Signals): void => onStopSignal?.(name, "direct");
  // With no terminal to lose, as under nohup, a hang-up is no reason to stop.
  const onHangUp = (): unknown => TERMINALS.length > 0 && requestStop();
  function stopListening(): void {
    for (const name of STOP_SIGNALS) process.off(name, onDirectSignal);
    onStopSignal = undefined;
    process.off("SIGHUP", onHangUp);
    process.off("SIGXCPU", requestStop);
  }

  controller = new AbortController();
  for (const name of STOP_SIGNALS) process.on(name, onDirectSignal);
  process.on("SIGHUP", onHangUp);
  // A batch queue's warning that the job's processor time is up. It is repeated, so a repeat must not end the process.
  process.on("SIGXCPU", requestStop);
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
