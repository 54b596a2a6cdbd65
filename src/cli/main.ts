// The process around the command: what no single command is in a position to handle.
import { closeSync } from "node:fs";
import { isatty } from "node:tty";
import { CommanderError } from "commander";
import { createProgram } from "./program.js";
import { followLauncher, needsRelaunch, relaunch } from "./relaunch.js";
import {
  checkStandardOutput,
  hasFaulted,
  raiseStatus,
  reportFailure,
  reportFault,
  STATUSES,
} from "./shared/failures.js";
import { print, toJson } from "./shared/print.js";
import { requestStop, TERMINALS } from "./shared/signals.js";

const json = process.argv.includes("--json");

// Node gives SIGHUP its default action back, even under nohup.
if (TERMINALS.length === 0) process.on("SIGHUP", () => {});

// On its way out Node restores each terminal's settings, and aborts if the terminal has hung up.
process.on("exit", () => {
  for (const descriptor of TERMINALS) if (!isatty(descriptor)) closeSync(descriptor);
});

// An exception in a timer, or a promise that nobody awaits. The job under way is stopped, so that its state is saved.
process.on("uncaughtException", (error) => {
  if (!hasFaulted()) reportFault(error, undefined, { json });
  if (!requestStop()) process.exit();
});

async function main(): Promise<void> {
  followLauncher();
  try {
    await createProgram().parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) reportFailure(error, undefined, { json });
    else if (error.exitCode !== 0) {
      if (json) print(toJson({ error: { code: "bad-input", message: error.message.replace(/^error: /, "") } }));
      raiseStatus(STATUSES["bad-input"]);
    }
    await checkStandardOutput();
  }
  // Whatever threw may still hold the event loop open.
  if (hasFaulted()) process.exit();
}

export const finished: Promise<void> = needsRelaunch() ? relaunch() : main();
