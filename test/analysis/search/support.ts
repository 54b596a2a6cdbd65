import fc from "fast-check";

export const runs = (numRuns: number) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: numRuns * Number(process.env.TIMES ?? 1),
});
export const between = (min: number, max: number) => fc.integer({ min, max });
/** Shifts, most of which no double could hold. */
export const far = fc.constantFrom(0n, -7n, 2n ** 53n + 1n, -(2n ** 70n) - 9n, 10n ** 40n);
