/** The common names of objects, by their codes, under a rule that has any. */
export type Names = ReadonlyMap<string, string> | undefined;

export function withName(code: string, names: Names): string {
  const name = names?.get(code);
  return name ? `${code} (${name})` : code;
}
