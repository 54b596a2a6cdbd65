// How a command that fails says so: a line on standard error, a line of JSON if that was asked for, and its exit status.
import { type ErrorCode, type ErrorDetails, HashLifeError, located } from "../../base/errors.js";
import type { Flags } from "./flags.js";
import { print, tell, toJson } from "./print.js";
import { standardOutput } from "./streams.js";

export const STATUSES: Readonly<Record<ErrorCode | "answered-no" | "internal-error", number>> = {
  "answered-no": 1,
  "bad-input": 2,
  "memory-limit": 3,
  "time-limit": 3,
  "internal-error": 70,
  interrupted: 130,
};

/** Bad input that is on the command line, so that no file is to blame. */
export class UsageError extends HashLifeError {
  constructor(reason: string) {
    super("bad-input", reason);
  }
}

/** Makes a check of the library's on the values of options. A refusal blames no file, and names `option` if it is given. */
export function asUsage(check: () => void, option?: string): void {
  try {
    check();
  } catch (error) {
    throw error instanceof HashLifeError ? new UsageError(located(error.reason, { file: option })) : error;
  }
}

export function hasFaulted(): boolean {
  return process.exitCode === STATUSES["internal-error"];
}

/** The command ends with the highest status that it has met, except that nothing hides a fault of the program. */
export function raiseStatus(status: number): void {
  if (hasFaulted()) return;
  process.exitCode = status === STATUSES["internal-error"] ? status : Math.max(Number(process.exitCode ?? 0), status);
}

/** The part of its work on a file in which a command has failed. */
export interface Part {
  /** What tells its line of JSON from the file's others. */
  readonly fields?: object;
  /** Where in the file it is, for an error that names no place itself. */
  readonly place?: ErrorDetails;
}

/** Reports an exception that no part of the program threw on purpose. */
export function reportFault(error: unknown, file: string | undefined, { json }: Flags, part: Part = {}): void {
  const message = `hashlife itself is at fault, not its input: ${String(error)}`;
  tell(`error: ${message}`);
  const trace = error instanceof Error ? error.stack?.match(/^\s+at .*$/gm) : undefined;
  if (trace) tell(["Please report this bug, with the command and these lines:", ...trace].join("\n"));
  if (json) print(toJson({ file, ...part.fields, error: { code: "internal-error", message } }));
  raiseStatus(STATUSES["internal-error"]);
}

/** Reports anything that was thrown while the command worked on `file`. */
export function reportFailure(error: unknown, file: string | undefined, flags: Flags, part: Part = {}): void {
  if (!(error instanceof HashLifeError)) {
    reportFault(error, file, flags, part);
    return;
  }
  const { code, line, generation } = error;
  // The first is reported as the command ends. The second is how a fault stops the job that was under way.
  if (error === standardOutput.failure || (code === "interrupted" && hasFaulted())) return;
  const isPlaced = error.file !== undefined || line !== undefined;
  const place = isPlaced ? { file: error.file ?? file, line } : (part.place ?? { file });
  const message = error instanceof UsageError ? error.reason : located(error.reason, place);
  tell(`error: ${message}`);
  if (flags.json) print(toJson({ file, ...part.fields, error: { code, message, line, generation } }));
  raiseStatus(STATUSES[code]);
}

/** Waits for standard output, and reports it if bytes were lost there. */
export async function checkStandardOutput(): Promise<void> {
  await standardOutput.flushed();
  if (!standardOutput.failure) return;
  tell(`error: ${standardOutput.failure.message}`);
  raiseStatus(STATUSES["bad-input"]);
}
