import type { Work } from "./job.js";

/** The number of binary digits of a number that is not negative; 0 for 0. */
export function bitLength(value: bigint): number {
  if (value <= 0xffffffffn) return 32 - Math.clz32(Number(value));
  const hex = value.toString(16);
  return 4 * (hex.length - 1) + 32 - Math.clz32(Number.parseInt(hex[0], 16));
}

export function least(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

export function greatest(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

/** The base-2 logarithm of a number above 0, of any size. */
export function log2Of(value: bigint): number {
  const excess = Math.max(0, bitLength(value) - 53);
  return excess + Math.log2(Number(value >> BigInt(excess)));
}

/** For `a` not negative and `b` above 0. */
export function divideUp(a: bigint, b: bigint): bigint {
  return (a + b - 1n) / b;
}

/** Rounds towards minus infinity, where `/` rounds towards 0. */
export function divideDown(a: bigint, b: bigint): bigint {
  return a >= 0n ? a / b : -divideUp(-a, b);
}

/** The number of ones in a 32-bit word. */
export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The position of the lowest one in a 32-bit word that is not 0. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function abs(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function gcd(a: bigint, b: bigint): bigint {
  let [larger, smaller] = [abs(a), abs(b)];
  while (smaller !== 0n) [larger, smaller] = [smaller, larger % smaller];
  return larger;
}

/** Of two numbers above 0. */
export function lcm(a: bigint, b: bigint): bigint {
  return (a / gcd(a, b)) * b;
}

/**
 * The distinct prime factors of a positive number, in ascending order. Trial division stops at `limit`, so if the last
 * is above the square of `limit`, it may be a product of several primes.
 */
export function* primeFactors(value: bigint, limit = value): Work<bigint[]> {
  const primes: bigint[] = [];
  let rest = value;
  for (let divisor = 2n; divisor * divisor <= rest && divisor <= limit; divisor += divisor === 2n ? 1n : 2n) {
    if (rest % divisor === 0n) primes.push(divisor);
    while (rest % divisor === 0n) rest /= divisor;
    if ((divisor & 0xfffn) === 0xfffn) yield;
  }
  return rest > 1n ? [...primes, rest] : primes;
}

/** In ascending order. The time this takes follows the square root. */
export function divisors(value: bigint): bigint[] {
  const small: bigint[] = [];
  for (let divisor = 1n; divisor * divisor <= value; divisor++) if (value % divisor === 0n) small.push(divisor);
  return [...new Set([...small, ...small.map((divisor) => value / divisor).reverse()])];
}
