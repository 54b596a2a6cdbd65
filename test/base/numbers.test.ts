import { expect, test } from "vitest";
import { toBytes, toInteger } from "../../src/base/read-numbers.js";
import { memoryFor } from "../../src/node/host.js";

test.each(["1000000", "1,000,000", "1_000_000", "1e6", "10^6", "10**6", "0.1E7", " 1000000 "])(
  "%s is a million",
  (text) => {
    expect(toInteger(text, "it")).toBe(1_000_000n);
  },
);

test("large numbers are exact", () => {
  expect(toInteger("1e30", "it")).toBe(10n ** 30n);
  expect(toInteger("-2^100", "it")).toBe(-(2n ** 100n));
});

test.each(["", "1.5", "1.55e1", "1,00", "ten", "0x10", "2^", "9^9^9", "10^999999999999", "1e999999999"])(
  "%j is refused",
  (text) => expect(() => toInteger(text, "it")).toThrow(/not a whole number|too large/),
);

test("sizes are in powers of 1024", () => {
  expect(["256M", "1.5g", "64KiB", "3 GB", "200000"].map(toBytes)).toEqual([
    2 ** 28,
    1.5 * 2 ** 30,
    65536,
    3 * 2 ** 30,
    200000,
  ]);
  expect(() => toBytes("lots")).toThrow(/256M/);
});

test("the default budget respects the machine, the container and the address space", () => {
  const G = 2 ** 30;
  expect([memoryFor(4 * G, undefined), memoryFor(64 * G, G), memoryFor(64 * G, 0), memoryFor(2 * G, 2 ** 64)]).toEqual([
    2 * G,
    G / 2,
    4 * G,
    G,
  ]);
});
