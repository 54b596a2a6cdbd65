import type { Work } from "../engine/job.js";

export function abs(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function gcd(a: bigint, b: bigint): bigint {
  let [larger, smaller] = [abs(a), abs(b)];
  while (smaller !== 0n) [larger, smaller] = [smaller, larger % smaller];
  return larger;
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
