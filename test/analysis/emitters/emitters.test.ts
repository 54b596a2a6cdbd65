import { expect, test } from "vitest";
import { advancePeriodic, census, identify, Universe, verify } from "../../../src/node/library.js";
import { bundled } from "../../support/universes.js";
import { BLINKER_PUFFER, gunAimedAtBlock, gunWithReflectors, pattern, stretched } from "./support.js";

const glider = (direction: string, count = 1) => [{ code: "xq4_153", count, direction }];
const GOSPER_GUN = { kind: "gun", proved: true, start: 0n, period: 30n, growth: 5n, output: glider("SE") };

test.each([0, 1, 17, 18])("the space rake is the same puffer at generation %i", (generation) => {
  const rake = { kind: "puffer", proved: true, start: 0n, period: 20n, dx: 10n, dy: 0n, output: glider("NE") };
  expect(identify(bundled("space-rake").advance(generation))).toMatchObject(rake);
});

test.each([
  ["gosper-gun", "10^30", GOSPER_GUN],
  ["r-pentomino", "10^30", { kind: "settles", proved: true, start: 0n, population: 116n }],
  ["simkin-gun", "1000", { kind: "gun", proved: true, start: 0n, period: 240n, output: glider("NW", 2) }],
])("%s is what it was, at generation %s", (name, generation, expected) => {
  expect(identify(bundled(name).advance(generation))).toMatchObject(expected);
});

test("a gun that is 4,000 cells across starts when its first glider has passed the last reflector", () => {
  const gun = gunWithReflectors(8, 500);
  expect(gun.bounds?.width).toBeGreaterThan(4000n);
  const { start = 0n, ...found } = identify(gun);
  expect(found).toMatchObject({ kind: "gun", proved: true, period: 46n, output: glider("SE") });
  expect(Number(start)).toBeCloseTo(16_000, -3);
  expect(verify(gun.advance(start - 5n), { kind: "gun", period: 46 })).toMatchObject({ verified: true, start: 5n });
});

test("a gun that is aimed at a far block is not proved, and one that just misses it is", () => {
  const reason = expect.stringMatching(/its output may meet another part .* generation 4,000,000,\d{3}$/);
  expect(identify(gunAimedAtBlock(10n ** 9n))).toMatchObject({ ...GOSPER_GUN, proved: false, reason });
  expect(verify(gunAimedAtBlock(10n ** 9n), { kind: "gun", period: 30 })).toEqual({ verified: false, reason });
  expect(identify(gunAimedAtBlock(10n ** 9n, 9n))).toMatchObject(GOSPER_GUN);
});

test.each([
  ["Life", (life: Universe) => life],
  ["a range of 2", stretched],
])("under %s, a far block is proved to be missed only in the lanes where a near one is", (_name, inRule) => {
  const lanes = [-9n, -8n, -7n, -6n, -5n, 6n, 7n, 8n, 9n];
  const isProved = lanes.map(
    (miss) => identify(inRule(gunAimedAtBlock(10n ** 12n, miss)), { maxGenerations: 128 }).proved,
  );
  const alone = inRule(bundled("gosper-gun"));
  const isMissed = lanes.map((miss) => {
    const both = inRule(gunAimedAtBlock(10n, miss));
    const block = both.clone().difference(alone);
    return both.advance(400).equals(alone.clone().advance(400).union(block));
  });
  expect(lanes.filter((_, i) => isProved[i] && !isMissed[i])).toEqual([]);
  expect([isProved.includes(true), isMissed.includes(false)]).toEqual([true, true]);
});

test("two guns whose streams collide far off are not proved, and two that fire away from each other are", () => {
  const pair = (dx: bigint) => bundled("gosper-gun").union(bundled("gosper-gun").reflect("left-right").shift(dx, 0));
  const reason = expect.stringContaining("two of its streams may meet at about generation");
  expect(identify(pair(10n ** 12n))).toMatchObject({ kind: "gun", proved: false, reason });
  expect(identify(pair(-(10n ** 12n)))).toMatchObject({ proved: true, output: [...glider("SE"), ...glider("SW")] });
});

test("a rake that will overtake a slower ship is not proved, and one that has left it behind is", () => {
  const loafer = bundled("loafer");
  if ((identify(loafer).dx ?? 0n) < 0n) loafer.reflect("left-right");
  const withShipAt = (x: bigint, y: bigint) => bundled("space-rake").union(loafer.clone().shift(x, y));
  const reason = expect.stringContaining("a separate object may meet the engine");
  expect(identify(withShipAt(10n ** 12n, 10n))).toMatchObject({ kind: "puffer", proved: false, reason });
  expect(identify(withShipAt(-(10n ** 12n), 10n))).toMatchObject({ kind: "puffer", proved: true, start: 0n });
});

test("an oscillator that is apart from a gun is no part of its period", () => {
  expect(
    identify(bundled("gosper-gun").union(bundled("eureka").shift(-99, 0)).union(bundled("caterer").shift(0, -99))),
  ).toMatchObject(GOSPER_GUN);
  expect(identify(bundled("gosper-gun").union(pattern("3o$o$bo!").shift(-9, -9)))).toMatchObject(GOSPER_GUN);
});

test("what grows with no separate output is a puffer on evidence, with the reason", () => {
  const reason = expect.stringContaining("not found to be separate objects");
  expect(verify(bundled("wwe-extender"), { kind: "puffer", period: 12 })).toEqual({ verified: false, reason });
});

test("a true claim of a kind comes back with the output", () => {
  expect(verify(pattern(BLINKER_PUFFER), { kind: "puffer", period: 8, speed: "c/2" })).toEqual({
    ...{ verified: true, kind: "puffer", start: 0n, period: 8n, dx: -4n, dy: 0n, speed: "c/2 orthogonal" },
    output: [{ code: "xp2_7", count: 1 }],
  });
});

test.each([
  ["gosper-gun", { kind: "gun", period: 60 }, "its engine recurs after 30 generations, not 60"],
  ["gosper-gun", { kind: "gun", period: 15 }, "its engine recurs after 30 generations, not 15"],
  ["gosper-gun", { kind: "puffer", period: 30 }, "is a gun, not a puffer"],
  ["space-rake", { kind: "puffer", period: 20, speed: "c/4" }, "travels at c/2 orthogonal, not c/4"],
  ["lwss", { kind: "puffer", period: 4 }, "is not a puffer: it recurs as a whole every 4 generations"],
  ["diehard", { kind: "gun", period: 4 }, "is not a gun: it dies after 130 generations"],
] as const)("a false claim of a kind about %s is answered with the truth: %#", (name, claim, reason) => {
  expect(verify(bundled(name), claim)).toMatchObject({ verified: false, reason });
});

test("a kind that is neither is refused", () => {
  const claim = { kind: "rake" as "gun", period: 20 };
  expect(() => verify(bundled("space-rake"), claim)).toThrow(expect.objectContaining({ code: "bad-input" }));
});

/** Eight WireWorld loops, whose periods are twice the primes from 7 to 31. */
function clocks() {
  const loops = [7, 11, 13, 17, 19, 23, 29, 31].map((p) => `.CBA${p - 4}C$C${p - 1}.C$.${p - 1}C`);
  return pattern(`${loops.join("3$")}!`, "WireWorld");
}

test("the period of clocks that never touch is proved from theirs", () => {
  const period = 13_370_699_342n;
  expect(identify(clocks())).toMatchObject({ kind: "oscillator", proved: true, start: 0n, period });
  expect(verify(clocks(), { period }).verified).toBe(true);
  for (const wrong of [2n * period, period / 7n, period + 1n]) {
    expect(verify(clocks(), { period: wrong })).toMatchObject({ verified: false, period });
  }
  expect(
    advancePeriodic(clocks(), 10n ** 20n * period - 77n)
      .advance(77)
      .equals(clocks()),
  ).toBe(true);
  expect(census(clocks())).toMatchObject({ settled: true, lifespan: 0n });
});

test("clocks beside an electron that fades have their period only from then on", () => {
  const universe = clocks().setCell(-9, 0, 1);
  const { reason } = verify(universe, { period: 13_370_699_342n });
  expect(reason).toContain("it has period 13,370,699,342, but only after 2 generations");
});

test("ships of one speed have the period by parts that a longer search finds for the whole", () => {
  const fleet = Universe.empty();
  ["coe-ship", "ecologist"].forEach((name, i) => {
    const ship = bundled(name);
    while ((identify(ship, { stats: false }).dx ?? 0n) <= 0n) ship.rotate(90);
    fleet.union(ship.shift(0, 99 * i));
  });
  const whole = identify(fleet, { stats: false });
  expect(whole).toMatchObject({ kind: "spaceship", period: 80n, dx: 40n });
  expect(identify(fleet, { stats: false, maxGenerations: 32 })).toEqual(whole);
});

test("a gun whose ships leave in different phases gains their mean population, whenever it is asked", () => {
  // States 1 to 5 are the gun. Its ship has one cell and two in turn, so two periods add three cells.
  const lines = ["1,a,b,2", "2,a,b,3", "3,a,b,4", "4,a,b,5", "5,a,b,1"];
  lines.push("0,5,a,6", "0,6,a,7", "0,7,a,6", "6,a,b,8", "7,a,b,0", "8,a,b,0");
  const head = "@RULE Pulsing\n@TABLE\nn_states:9\nneighborhood:oneDimensional\nsymmetries:none";
  const rule = `${head}\nvar a={0,1,2,3,4,5,6,7,8}\nvar b=a\n${lines.join("\n")}\n`;
  const gun = Universe.parse("A!", { rule });
  expect(gun.clone().advance(110).population - gun.clone().advance(100).population).toBe(3n);
  for (const generation of [20, 21]) {
    expect(identify(gun.clone().advance(generation))).toMatchObject({ proved: true, period: 5n, growth: 2n });
  }
});
