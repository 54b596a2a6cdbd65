import fc from "fast-check";
import type { Identification } from "../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveStep } from "../../src/reference/index.js";
import { anyGrid, type RuleCase, ruleArbitraries } from "../support/rule-arbitraries.js";
import { listed, moved, soup } from "../support/universes.js";

export interface Case extends RuleCase {
  readonly cells: readonly NaiveCell[];
}

export function cornerOf(cells: readonly NaiveCell[]) {
  return { x: Math.min(...cells.map(({ x }) => x)), y: Math.min(...cells.map(({ y }) => y)) };
}

/** The first death or repetition within `limit` generations, found by keeping every state of the naive stepper. */
export function bruteForce({ rule, ruleFile, cells }: Case, limit: number) {
  const naive = naiveRule(rule, ruleFile);
  const alternates = naive.next(new Uint8Array(9), false) === 0 && differsByParity(naive);
  const seen = new Map<string, { time: number; x: number; y: number }>();
  let state = [...cells];
  for (let time = 0; time <= limit; time++) {
    if (state.length === 0) return { kind: "dies", start: BigInt(time) };
    const { x, y } = cornerOf(state);
    const shape = listed(moved(state, naive.grid?.width ? 0 : -x, naive.grid?.height ? 0 : -y));
    const key = `${alternates ? time % 2 : 0} ${shape}`;
    const earlier = seen.get(key);
    if (earlier) {
      const [start, period, dx, dy] = [earlier.time, time - earlier.time, x - earlier.x, y - earlier.y].map(BigInt);
      const kind = dx !== 0n || dy !== 0n ? "spaceship" : period === 1n ? "still life" : "oscillator";
      return { kind, start, period, dx, dy, population: BigInt(state.length) };
    }
    seen.set(key, { time, x, y });
    state = naiveStep(state, naive, time);
  }
  return undefined;
}

export function differsByParity(naive: ReturnType<typeof naiveRule>) {
  if (naive.states > 2) return false;
  const neighbourhoods = Array.from({ length: 512 }, (_, bits) => Array.from({ length: 9 }, (_, i) => (bits >> i) & 1));
  return neighbourhoods.some((cells) => naive.next(cells, false) !== naive.next(cells, true));
}

/** Holds a result to the brute-force one. Where that has none, nothing may be claimed within its limit. */
export function agrees(found: Identification, truth: ReturnType<typeof bruteForce>, limit: number) {
  if (truth) return found.proved && Object.entries(truth).every(([key, value]) => found[key as "kind"] === value);
  const ends = found.kind === "dies" || (found.proved && found.period !== undefined);
  return !ends || (found.start ?? 0n) + (found.period ?? 0n) > BigInt(limit);
}

// History and Super rules are judged by their base rule, which the naive stepper would not do.
const { history, super: marked, ...families } = ruleArbitraries;
const anyPlainRule = fc.oneof(...Object.values(families));
/** Random rules mostly explode or die at once. These have ships and oscillators. */
const livelyRule = fc.constantFrom<RuleCase>(
  ...["B3/S23", "B36/S125", "B368/S245", "B34/S34", "B2/S", "B017/S1", "B2/S34H"].map((rule) => ({ rule, states: 2 })),
  { rule: "/2/3", states: 3 },
  { rule: "345/2/4", states: 4 },
);

const side = fc.integer({ min: 2, max: 5 });

const onPlane = fc
  .tuple(fc.oneof(anyPlainRule, livelyRule, livelyRule), fc.nat(), side, side)
  .map(([rule, seed, width, height]) => ({ ...rule, cells: soup(seed, width, height, rule.states, 0.5) }));

const onGrid = fc
  .tuple(
    livelyRule,
    anyGrid.filter(({ width, height }) => width <= 9 && height <= 9),
    fc.nat(),
  )
  .map(([{ rule, states }, { suffix, width, height }, seed]) => ({
    rule: rule + suffix,
    states,
    cells: moved(soup(seed, width || 4, height || 4, states), -(width >> 1), -(height >> 1)),
  }));

export const anyCase: fc.Arbitrary<Case> = fc.oneof(onPlane, onPlane, onGrid);
