import { abs, gcd, greatest, least } from "../../base/arithmetic.js";
import { badInput } from "../../base/errors.js";
import { toCount } from "../../base/read-numbers.js";

/** A pattern's return to the same cells, `dx` to the right and `dy` down, after `period` generations. */
export interface Motion {
  readonly period: bigint;
  readonly dx: bigint;
  readonly dy: bigint;
}

/** The motion in so many periods. */
export function repeated({ period, dx, dy }: Motion, times: bigint): Motion {
  return { period: times * period, dx: times * dx, dy: times * dy };
}

/** In lowest terms and without signs, so that equal speeds in any direction have equal names. None at rest. */
export function speedOf({ period, dx, dy }: Motion): string | undefined {
  if (dx === 0n && dy === 0n) return undefined;
  const divisor = gcd(gcd(dx, dy), period);
  const [major, minor] = [greatest(abs(dx), abs(dy)) / divisor, least(abs(dx), abs(dy)) / divisor];
  const fraction = period === divisor ? "c" : `c/${period / divisor}`;
  if (minor !== 0n && minor !== major) return `(${major},${minor})${fraction} oblique`;
  return `${major === 1n ? "" : major}${fraction} ${minor === 0n ? "orthogonal" : "diagonal"}`;
}

const SPEED = /^(?:\(\s*[-+]?([^,]+),\s*[-+]?([^,]+)\)|(\d*))\s*c(?:\s*\/\s*(\d[\d,_^e.]*))?\s*([a-z]*)$/i;

/** Motions with the speeds that a written one may mean: `c/4` is either orthogonal or diagonal. */
export function speedsMeant(text: string): Motion[] {
  const [whole, x, y, cells, generations = "1", word] = SPEED.exec(text.trim()) ?? [];
  const refusal = (): Error =>
    badInput(`not a speed: found "${text}", expected one like c/8, 31c/240, c/4 diagonal or (2,1)c/6`);
  if (whole === undefined) throw refusal();
  const period = toCount(generations, "the speed's period");
  const dx = toCount(x ?? (cells || "1"), "the speed's distance");
  const choices = y === undefined ? [0n, dx] : [toCount(y, "the speed's distance")];
  const motions = (period === 0n ? [] : choices)
    .map((dy) => ({ period, dx, dy }))
    .filter((motion) => speedOf(motion)?.split(" ")[1].startsWith(word.toLowerCase()));
  if (motions.length === 0) throw refusal();
  return motions;
}
