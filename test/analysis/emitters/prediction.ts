// What the proof of a gun or a puffer predicts, held to the naive stepper cell for cell.
import { expect, vi } from "vitest";
import type { Emission } from "../../../src/analysis/emitters/emission.js";
import { type Proof, Prover } from "../../../src/analysis/emitters/proof.js";
import { allCellsAt, type PlacedOrbit } from "../../../src/analysis/objects/orbits.js";
import { identify, type Universe } from "../../../src/node/library.js";
import type { NaiveCell } from "../../../src/reference/index.js";
import { cellsOf, moved } from "../../support/universes.js";
import { Future } from "../claims.js";

/** The search ends at the first time. The naive stepper goes on to the second, and HashLife on to the others. */
const SEARCHED = 128;
const FOLLOWED = 260;
const FAR_TIMES = [1001, 30_011];

function recordProofs() {
  const proofs: Proof[] = [];
  const { prove } = Prover.prototype;
  const spy = vi.spyOn(Prover.prototype, "prove").mockImplementation(function* (this: Prover, sighting) {
    const proof = yield* prove.call(this, sighting);
    if (proof) proofs.push(proof);
    return proof;
  });
  return { proofs, spy };
}

/** Whether `later` is `earlier` moved with the engine, with the heads added, and with the leftovers gone their own way. */
function predicts({ motion, heads, leftovers }: Emission, time: number, earlier: NaiveCell[], later: NaiveCell[]) {
  const [period, dx, dy] = [motion.period, motion.dx, motion.dy].map(Number);
  const cellsAt = (objects: readonly PlacedOrbit[], at: number) =>
    Array.from(allCellsAt(objects, BigInt(at)), ({ x, y, state }) => ({ x: Number(x), y: Number(y), state }));
  const text = (...lists: NaiveCell[][]) =>
    lists
      .flat()
      .map(({ x, y, state }) => `${x},${y}:${state}`)
      .sort()
      .join(" ");
  const predicted = text(moved(earlier, dx, dy), cellsAt([...heads, ...leftovers], time + period));
  return predicted === text(later, moved(cellsAt(leftovers, time), dx, dy));
}

/** Checks what is proved of a pattern, and says whether it was proved to be a gun or a puffer. */
export function checkEmitter(universe: Universe, ruleFile?: string) {
  const { proofs, spy } = recordProofs();
  const found = identify(universe, { maxGenerations: SEARCHED, stats: false });
  spy.mockRestore();
  if (!found.proved || !found.output) return false;
  const { emission } = proofs.find((proof) => proof.emission.motion.period === found.period) as Proof;
  const [start, period] = [Number(found.start), Number(found.period)];
  expect(emission.motion).toEqual({ period: found.period, dx: found.dx, dy: found.dy });

  const { rule, generation } = universe;
  const islands = [cellsOf(universe)];
  const future = new Future({ rule, ruleFile, states: 2, islands, spacing: [0n, 0n], generation: Number(generation) });
  const live = (cells: NaiveCell[]) =>
    future.hasTrail ? cells.flatMap((cell) => (cell.state % 2 === 1 ? [{ ...cell, state: 1 }] : [])) : cells;
  const cellsAt = (time: number) =>
    time <= FOLLOWED + period ? future.live(time) : live(cellsOf(universe.clone().advance(time)));
  const holdsAt = (time: number) => predicts(emission, time, cellsAt(time), cellsAt(time + period));
  const times = Array.from({ length: Math.max(1, FOLLOWED - start) }, (_, i) => start + i);
  const far = future.hasTrail ? [] : FAR_TIMES.map((time) => start + time);
  expect([...times, ...far].filter((time) => !holdsAt(time))).toEqual([]);
  if (start > 0) expect(holdsAt(start - 1)).toBe(false);
  return true;
}
