import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** The folder of reference data, if HASHLIFE_DATA names one. Tests that need it are skipped without it. */
export const DATA = process.env.HASHLIFE_DATA ? resolve(process.env.HASHLIFE_DATA) : undefined;

if (DATA !== undefined && !existsSync(join(DATA, "corpus"))) {
  throw new Error(`HASHLIFE_DATA is ${DATA}, which has no corpus folder`);
}

export function dataPath(...parts: string[]) {
  return join(DATA ?? "", ...parts);
}

/** The rows of a tab-separated file of the reference data, by column name; none without the data. */
export function dataRows(...parts: string[]): Record<string, string>[] {
  if (DATA === undefined) return [];
  const [header, ...lines] = readFileSync(dataPath(...parts), "utf8")
    .trimEnd()
    .split("\n");
  const names = header.split("\t");
  return lines.map((line) => Object.fromEntries(line.split("\t").map((value, i) => [names[i], value])));
}
