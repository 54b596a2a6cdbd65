import { gridSuffix } from "../../src/rules/grid.js";
import type { Rule } from "../../src/rules/model/rule.js";

/**
 * Whether two rules have the same grid and the same behaviour, whatever their names and colours. The answer is exact
 * for two states. With more, it compares the compiled rules, so two different tables for one automaton count as unlike.
 */
export function sameRule(a: Rule, b: Rule): boolean {
  return a === b || (gridSuffix(a.grid) === gridSuffix(b.grid) && sameData(a.kernel, b.kernel));
}

function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (isNumbers(a) && isNumbers(b)) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
    return true;
  }
  const fields = Object.entries(a);
  return (
    fields.length === Object.keys(b).length && fields.every(([key, value]) => sameData(value, Reflect.get(b, key)))
  );
}

function isNumbers(value: object): value is ArrayLike<number> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
