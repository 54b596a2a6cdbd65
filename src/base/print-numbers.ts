export function superscript(exponent: number): string {
  return String(exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
}

/** A count in full if it has at most `mostDigits`, or else like 10³⁰ or 2.5×10³⁰, with ≈ if digits are dropped. */
export function abbreviate(count: bigint | number, mostDigits = 24): string {
  const digits = BigInt(count).toString();
  if (digits.length <= mostDigits) return formatInteger(BigInt(count));
  const mantissa = Number(`${digits[0]}.${digits.slice(1, 4)}`);
  const sign = /[1-9]/.test(digits.slice(4)) ? "≈" : "";
  return `${sign}${mantissa === 1 ? "" : `${mantissa}×`}10${superscript(digits.length - 1)}`;
}

/** With a comma between thousands. */
export function formatInteger(value: bigint | number): string {
  const digits = (value < 0 ? -value : value).toString();
  const groups: string[] = [];
  for (let end = digits.length; end > 0; end -= 3) groups.unshift(digits.slice(Math.max(0, end - 3), end));
  return (value < 0 ? "-" : "") + groups.join(",");
}

export function formatSize(bytes: number): string {
  const power = Math.max(1, Math.min(3, Math.floor(Math.log2(bytes) / 10)));
  const value = bytes / 1024 ** power;
  return `${value < 10 ? Number(value.toFixed(1)) : Math.round(value)}${"KMG"[power - 1]}`;
}
