import { type ErrorCode, HashLifeError, located } from "../base/errors.js";
import type { Flags } from "./flags.js";

const STATUSES: Readonly<Record<ErrorCode, number>> = {
  "bad-input": 2,
  "memory-limit": 3,
  "time-limit": 3,
  interrupted: 130,
};

/** Text from a user's file, with the control characters that could drive a terminal replaced. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, "\ufffd");
}

/** One line of JSON, in which bigints are decimal strings. */
export function toJson(value: object): string {
  return JSON.stringify(value, (_key, field: unknown) => (typeof field === "bigint" ? field.toString() : field));
}

export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${text}\n`);
}

export function warn(message: string): void {
  const wipe = process.stderr.isTTY ? "\r\x1b[K" : "";
  print(`${wipe}warning: ${printable(message)}`, process.stderr);
}

/** Labels and values in two columns. Rows without a value are left out. */
export function columns(rows: ReadonlyArray<readonly [label: string, value: string | undefined]>): string {
  const shown = rows.filter(([, value]) => value !== undefined);
  const width = Math.max(...shown.map(([label]) => label.length));
  return printable(shown.map(([label, value]) => `${label.padEnd(width)}  ${value}`).join("\n"));
}

/** The command ends with the highest status that it has met. */
export function raiseStatus(status: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status);
}

export function reportFailure(error: HashLifeError, file: string | undefined, { json }: Flags): void {
  const { code, line, generation } = error;
  const message = located(error.reason, { file: error.file ?? file, line });
  print(`error: ${printable(message)}`, process.stderr);
  if (json) print(toJson({ file, error: { code, message, line, generation } }));
  raiseStatus(STATUSES[code]);
}

/** Does the work for one input, and reports its failure, if any, so that a batch can go on. Gives the failure. */
export async function reporting(
  file: string | undefined,
  flags: Flags,
  work: () => Promise<void> | void,
): Promise<HashLifeError | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (!(error instanceof HashLifeError)) throw error;
    reportFailure(error, file, flags);
    return error;
  }
}
