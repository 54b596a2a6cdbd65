// Checks on arguments, for callers in plain JavaScript, whom no compiler stops. Each throws `bad-input`, and `what` is
// how the message names the argument.
import { badInput, type HashLifeError } from "./errors.js";
import { quote } from "./wording.js";

/** A `number` may also be a bigint or digits as text: read it with `toNumber`. A `label` is a string that is only shown. */
export type Kind = "boolean" | "function" | "label" | "number" | "object" | "signal" | "string";

interface KindCheck {
  readonly expected: string;
  holds(value: unknown): boolean;
}

const KINDS: Record<Kind, KindCheck> = {
  boolean: { expected: "true or false", holds: (value) => typeof value === "boolean" },
  function: { expected: "a function", holds: (value) => typeof value === "function" },
  label: { expected: "a string", holds: (value) => typeof value === "string" },
  number: { expected: "a number", holds: isNumeric },
  object: { expected: "an object with named fields", holds: isRecord },
  signal: { expected: "an AbortSignal, such as controller.signal", holds: isSignal },
  string: { expected: "a string", holds: (value) => typeof value === "string" },
};

function isNumeric(value: unknown): boolean {
  if (typeof value === "string") return value.trim() !== "" && !Number.isNaN(Number(value));
  return typeof value === "bigint" || (typeof value === "number" && !Number.isNaN(value));
}

/** By its fields, since a signal may come from another realm or from a polyfill. */
function isSignal(value: unknown): boolean {
  return typeof value === "object" && value !== null && typeof (value as { aborted?: unknown }).aborted === "boolean";
}

/** Lists, maps, promises and signals are objects too, but in place of options they would be ignored in silence. */
function isRecord(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return !(Symbol.iterator in value || "then" in value || isSignal(value));
}

/** Any value, as a message shows it. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const name: unknown = value.constructor?.name;
  return typeof name === "string" && name !== "Object" ? `an object of class ${name}` : "an object";
}

export function wrongArgument(what: string, value: unknown, expected: string): HashLifeError {
  return badInput(`${what} must be ${expected}: found ${describeValue(value)}`);
}

export function checkKind(value: unknown, kind: Kind, what: string): void {
  if (!KINDS[kind].holds(value)) throw wrongArgument(what, value, KINDS[kind].expected);
}

/**
 * Checks that `options` is an object, and that each field in `kinds` is of that kind or left out. Other fields pass,
 * so that one object can serve several calls. Null counts as left out, except for a number or a string, which
 * has a default that null could be mistaken to switch off.
 */
export function checkOptions<T extends object>(options: T, kinds: { readonly [Name in keyof T]?: Kind } = {}): void {
  checkKind(options, "object", "the options");
  for (const name in kinds) {
    const [value, kind] = [options[name], kinds[name] as Kind];
    const isLeftOut = value === undefined || (value === null && kind !== "number" && kind !== "string");
    if (!isLeftOut) checkKind(value, kind, `the option ${name}`);
  }
}

/** A number that need not be whole, from a number, a bigint or digits as text. */
export function toNumber(value: number | bigint | string, what: string): number {
  checkKind(value, "number", what);
  return Number(value);
}
