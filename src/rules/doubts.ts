import { located } from "../base/errors.js";
import { formatInteger } from "../base/print-numbers.js";
import { lineInFile, type Rule } from "./model/rule.js";

/** Gives one warning for a table that has `surplus` or `suspect` lines, however many they are. */
export function warnOfDoubts({ source, doubts }: Rule, onWarning?: (message: string) => void): void {
  if (!source || !doubts) return;
  const { first, count } = doubts;
  const more = count > 1 ? ` (and ${formatInteger(count - 1)} more: hashlife rule lists them)` : "";
  (onWarning ?? console.warn)(
    located(first.message + more, { file: source.file, line: lineInFile(source, first.line) }),
  );
}
