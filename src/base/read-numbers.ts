import { describeValue, toNumber } from "./arguments.js";
import { badInput } from "./errors.js";

/** A whole number, as a bigint, a safe integer, or text such as `1,000`, `1e30`, `10^30` or `2^100`. */
export type Integer = bigint | number | string;

/** Numbers are refused beyond this many bits, before they are computed. It is more than any tree can reach. */
const MAX_BITS = 8192;
const SIZE_UNITS = "KMGT";

function tooLarge(text: string, what: string): Error {
  return badInput(`${what} is too large: found ${text.slice(0, 40)}, expected less than 2^${MAX_BITS}`);
}

function parseNatural(text: string, what: string): bigint | undefined {
  if (/^(\d+(_\d+)*|\d{1,3}(,\d{3})+)$/.test(text)) {
    if (text.length > MAX_BITS) throw tooLarge(text, what);
    return BigInt(text.replace(/[,_]/g, ""));
  }
  const power = /^(\d+)(?:\^|\*\*)(\d+)$/.exec(text);
  if (power) {
    if (Number(power[2]) * Math.log2(Math.max(2, Number(power[1]))) > MAX_BITS) throw tooLarge(text, what);
    return BigInt(power[1]) ** BigInt(power[2]);
  }
  const [, whole, decimals = "", exponent] = /^(\d+)(?:\.(\d+))?e\+?(\d+)$/i.exec(text) ?? [];
  if (whole === undefined) return undefined;
  if ((Number(exponent) + text.length) * Math.log2(10) > MAX_BITS) throw tooLarge(text, what);
  const scaled = BigInt(whole + decimals) * 10n ** BigInt(exponent);
  const divisor = 10n ** BigInt(decimals.length);
  return scaled % divisor === 0n ? scaled / divisor : undefined;
}

/** The exact value of `value`. `what` names it in the error. */
export function toInteger(value: Integer, what: string): bigint {
  if (typeof value === "bigint") return value;
  if (typeof value !== "string") {
    if (Number.isSafeInteger(value)) return BigInt(value);
    const found = describeValue(value);
    throw badInput(`${what} must be an exact whole number: found ${found}, expected a safe integer or a bigint`);
  }
  const text = value.trim();
  const natural = parseNatural(text.replace(/^[-+]/, ""), what);
  if (natural === undefined) {
    throw badInput(`${what} is not a whole number: found "${value}", expected one like 1000, 1e30, 10^30 or 2^100`);
  }
  return text.startsWith("-") ? -natural : natural;
}

export function toCount(value: Integer, what: string): bigint {
  const count = toInteger(value, what);
  if (count < 0n) throw badInput(`${what} cannot be negative: found ${value}`);
  return count;
}

/** Bytes, from a number of them or from text such as `256M` or `1.5G`, in powers of 1024. */
export function toBytes(size: number | bigint | string): number {
  if (typeof size !== "string") return toNumber(size, "the option memory");
  const match = /^(\d+(?:\.\d+)?)\s*(?:([KMGT])i?)?B?$/i.exec(size.trim());
  if (!match) throw badInput(`not a size of memory: found "${size}", expected one like 256M or 3G`);
  return Math.floor(Number(match[1]) * 1024 ** (match[2] ? 1 + SIZE_UNITS.indexOf(match[2].toUpperCase()) : 0));
}
