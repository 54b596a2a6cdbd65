import { formatInteger } from "../engine/units.js";

/** For a number above 0, of any size. */
export function log10(value: bigint): number {
  const digits = value.toString();
  return Math.max(0, digits.length - 17) + Math.log10(Number(digits.slice(0, 17)));
}

export function superscript(exponent: number): string {
  return String(exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
}

/** A count in full if it has at most `mostDigits`, or else like 10³⁰ or 2.5×10³⁰, with ≈ if digits are dropped. */
export function brief(count: bigint, mostDigits: number): string {
  const digits = count.toString();
  if (digits.length <= mostDigits) return formatInteger(count);
  const mantissa = Number(`${digits[0]}.${digits.slice(1, 4)}`);
  const sign = /[1-9]/.test(digits.slice(4)) ? "≈" : "";
  return `${sign}${mantissa === 1 ? "" : `${mantissa}×`}10${superscript(digits.length - 1)}`;
}
