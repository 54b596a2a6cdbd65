// Every emission that is proved is held to the naive stepper, cell for cell, with things put just in or out of its way.
import fc from "fast-check";
import { describe, test } from "vitest";
import type { Universe } from "../../../src/node/library.js";
import { bundled, cellsOf, moved } from "../../support/universes.js";
import { LOPSIDED_LIFE } from "../claims.js";
import { checkEmitter } from "./prediction.js";
import { BLINKER_PUFFER, onEveryOtherRow, PUFFERFISH, pattern, slanted, stretched } from "./support.js";

/** For a longer search than `npm test` can afford. */
const RUNS_FACTOR = Number(process.env.HASHLIFE_PROOF_FACTOR ?? 1);
const SEED = Number(process.env.HASHLIFE_PROOF_SEED ?? 10);

const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const LIFE_EMITTERS = [bundled("gosper-gun"), bundled("space-rake"), pattern(BLINKER_PUFFER), pattern(PUFFERFISH)];
const LIFE_OBJECTS = ["block", "blinker", "glider", "lwss", "eater1"].map((name) => bundled(name));

/** An emitter in some phase, and an object near where one of its cells will be after a while. */
function obstructed(emitters: readonly Universe[], objects: readonly Universe[], stray = 7) {
  const offset = between(-stray, stray);
  const pick = (choices: readonly Universe[]) => between(0, choices.length - 1);
  return fc
    .tuple(pick(emitters), between(0, 30), pick(objects), between(0, 15), between(0, 1), offset, offset)
    .map((choices) => {
      const [emitter, phase, object, turn, end, dx, dy] = choices;
      const universe = emitters[emitter].clone().advance(phase);
      // An object that moves is aimed too: it is there at the same time.
      const time = 200;
      const cells = cellsOf(universe.clone().advance(time));
      const target = cells[end * (cells.length - 1)];
      const other = objects[object].clone().advance(universe.generation % 2n);
      if (objects === LIFE_OBJECTS) other.advance(turn >> 2).rotate(90 * (turn & 3));
      const [first = target] = cellsOf(other.clone().advance(time));
      const placed = moved(cellsOf(other), target.x - first.x + dx, target.y - first.y + dy);
      return { choices, universe: universe.setCells(placed) };
    });
}

const inLife = obstructed(LIFE_EMITTERS, LIFE_OBJECTS);
const inRule = (change: (life: Universe) => Universe) =>
  inLife.map(({ choices, universe }) => ({ choices, universe: change(universe) }));

/** The emitter of a rule meets a small ship or oscillator of that rule. */
const among = (rule: string, emitter: string, ...objects: string[]) =>
  obstructed(
    [pattern(emitter, rule)],
    objects.map((cells) => pattern(cells, rule)),
    12,
  );

const EXAMPLES = [
  ["Life", 5, inLife],
  ["Life with no symmetry", 1, inRule((life) => life.setRule(LOPSIDED_LIFE))],
  ["LifeHistory", 1, inRule((life) => life.setRule("LifeHistory"))],
  ["a range of 2", 2, inRule(stretched)],
  ["triangles that point one way", 1, inRule(slanted)],
  ["triangles that point both ways", 1, inRule(onEveryOtherRow)],
  ["Brian's Brain", 1, among("/2/3", ".B6.B$BA2.2A2.AB$3.B2.B$.A6.A$B.A4.A.B!", "2A$2B!", "AB$AB!", "2B$2A!")],
  ["another Generations rule", 1, among("3/24/3", "B.B2A$AB$.2A$B2.A!", "2A$2B!", "BA$BA!", "2A$2A!")],
  ["B0, which alternates", 1, among("B026/S1", "o$2obo$o2bo$obo!", "bobo$o!")],
  ["an isotropic rule", 1, among("B2ea3r/S2ein3ceaij", "bo$o$2o!", "2o$2o!", "o$bo!")],
] as const;

describe("a proved gun or puffer does what the proof predicts", () => {
  test.each(EXAMPLES)("%s", (_name, runs, examples) => {
    // Only a pattern that is proved to be one counts as a run.
    const property = fc.property(examples, ({ universe }) => fc.pre(checkEmitter(universe)));
    fc.assert(property, { seed: SEED, numRuns: runs * RUNS_FACTOR, endOnFailure: true });
  });
});
