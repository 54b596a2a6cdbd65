import { expect, test } from "vitest";
import { circuit, circuitAsync, Universe } from "../../../src/index.js";
import { tickingClock } from "../../support/clock.js";
import { bundled } from "../../support/universes.js";

/** Its glider flies north-east. */
const EATER = "6b2o$6bo$4bobo$4b2o2$3o$2bo$bo!";
const EATS = { destroyed: false, proved: true, repeatTime: 14n, alsoWorks: [], inputs: 1, recoveryTime: 4n };
const eater = (rule?: string) => Universe.parse(EATER, { rule });
const blockAndGlider = (lane: number) => bundled("block").union(Universe.parse("bo$2bo$3o!").shift(lane - 10, -10));

test.each(["LifeHistory", "B0123478/S01234678", "R1,C0,M0,S2..3,B3..3,NM"])("the eater eats under %s", async (rule) => {
  expect(await circuitAsync(eater(rule))).toEqual({ ...EATS, period: 1n, output: [] });
});

test("the eater eats under a rule of range 2 that is Life on every second cell", () => {
  const spread = Array.from(eater().cells(), ({ x, y }) => ({ x: 2n * x, y: 2n * y, state: 1 }));
  expect(circuit(Universe.empty({ rule: "R2,C0,S2-3,B3,N@A82415" }).setCells(spread))).toMatchObject(EATS);
});

test("an oscillating reflector takes ships at multiples of its period, and is left as it was", () => {
  const rle = "10bo$9bo$9b3o2$13b2o$9b2o2b2o$8bobo$9bo$5bo$4bobo4b2o$3bo3bo3bo$2bo3bo5b3o$bo3bo8bo$o3bo$bobo$2bo!";
  const bouncer = Universe.parse(rle);
  const output = [{ code: "xq4_153", count: 1, direction: "NW" }];
  expect(circuit(bouncer)).toEqual({ ...EATS, repeatTime: 24n, period: 8n, output, recoveryTime: undefined });
  expect([bouncer.equals(Universe.parse(rle)), bouncer.world.store.pins.size]).toEqual([true, 1]);
});

test("a long way through a circuit adds no spacings to try", () => {
  // The clock is read at every pause, and these are a bounded amount of work apart.
  tickingClock(1);
  expect(circuit(eater().union(bundled("block").shift(-60, 90)), { timeLimit: 25 })).toMatchObject(EATS);
});

test("a ship that is sent back along its own lane has no repeat time", () => {
  const table = `@RULE Mirror\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none
    0,1,0,1\n0,0,2,2\n0,1,3,1\n0,3,2,2\n1,0,3,2\n1,0,0,0\n2,0,0,0\n2,0,3,0\n1,0,2,0\n2,1,0,0`;
  const found = circuit(Universe.parse("A4.C!", { rule: "Mirror", rules: { Mirror: table } }));
  expect(found).toMatchObject({ destroyed: false, proved: false, alsoWorks: [], output: [{ direction: "W" }] });
  expect(found).not.toHaveProperty("repeatTime");
});

test.each([
  [0, "after one ship nothing is left of it"],
  [-3, "after 4 ships it is not restored, and the next one misses it"],
])("a block is destroyed by gliders on lane %i", (lane, reason) => {
  expect(circuit(blockAndGlider(lane))).toEqual({ destroyed: true, proved: true, reason });
});

test.each<[string, () => unknown]>([
  ["found no ship", () => Universe.empty()],
  ["found no ship", () => eater().advance(3)],
  ["found only a ship", () => bundled("glider")],
  ["found several ships", () => eater().union(bundled("glider").shift(50, 50))],
  ["the rest is not periodic", () => bundled("acorn").union(bundled("glider").shift(50, 50))],
  ["never meets the circuit", () => blockAndGlider(9)],
  ["never meets the circuit", () => blockAndGlider(0).xor(bundled("block")).advance(80).union(bundled("block"))],
  ["the circuit is in the way", () => eater().union(bundled("block").shift(-10, 15))],
  ["found a bounded grid", () => eater("B3/S23:T50,50")],
  ["1,000,000,002 cells across: the limit is 4,096", () => eater().union(bundled("block").shift(0, 1e9))],
  ["cells: the limit is 100,000", () => bundled("gosper-gun").advance(1e9)],
  ["must be a Universe", () => EATER],
])("it is refused with: %s", (message, make) => {
  const refusal = expect.objectContaining({ code: "bad-input", message: expect.stringContaining(message) });
  expect(() => circuit(make() as Universe)).toThrow(refusal);
});

test("the time limit holds at any point, and leaves nothing pinned", () => {
  tickingClock(1);
  for (const timeLimit of [0.01, 0.05, 0.2, 0.5]) {
    const universe = eater();
    expect(() => circuit(universe, { timeLimit })).toThrow(expect.objectContaining({ code: "time-limit" }));
    expect(universe.world.store.pins.size).toBe(1);
  }
});
