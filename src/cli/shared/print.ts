import { standardError, standardOutput } from "./streams.js";

/** Text from a user's file, with the control characters that could drive a terminal replaced. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, "\ufffd");
}

/** One line of JSON, in which bigints are decimal strings. */
export function toJson(value: object): string {
  return JSON.stringify(value, (_key, field: unknown) => (typeof field === "bigint" ? field.toString() : field));
}

export function print(text: string, stream = standardOutput): void {
  stream.write(`${text}\n`);
}

/** A line on standard error, in place of any progress bar. */
export function tell(message: string): void {
  const wipe = standardError.stream.isTTY ? "\r\x1b[K" : "";
  print(wipe + printable(message), standardError);
}

export function warn(message: string): void {
  tell(`warning: ${message}`);
}

/** Labels and values in two columns. Rows without a value are left out. */
export function columns(rows: ReadonlyArray<readonly [label: string, value: string | undefined]>): string {
  const shown = rows.filter(([, value]) => value !== undefined);
  const width = Math.max(...shown.map(([label]) => label.length));
  return printable(shown.map(([label, value]) => `${label.padEnd(width)}  ${value}`).join("\n"));
}
