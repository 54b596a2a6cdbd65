// Patterns on which a plausible simplification gives a false answer, through the real command.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { hashlife } from "../support/cli.js";

const cwd = fileURLToPath(new URL("faults", import.meta.url));
const ask = (line: string) => hashlife([...line.split(" "), "--json"], { cwd });

test.each(["LifeHistory", "LifeSuper"])("under %s a glider that flies into a boundary is no spaceship", (rule) => {
  expect(ask(`verify boundary-wall.rle --period 4 --rule ${rule}`)).toMatchObject({
    status: 1,
    json: [{ verified: false, reason: expect.stringContaining("dies after 26") }],
  });
  expect(ask(`identify boundary-wall.rle boundary-block.rle --rule ${rule}`).json).toMatchObject([
    { kind: "dies", start: "26" },
    { kind: "dies", start: "2" },
  ]);
  expect(ask(`census boundary-wall.rle --rule ${rule}`).json).toEqual([
    expect.objectContaining({ settled: true, lifespan: "26", population: "0", objects: {} }),
  ]);
});

test.each([
  ["two-blocks-50.rle", { xs4_33: 2 }],
  ["far-corners.rle", { xs4_33: 2 }],
  ["two-gliders-24.rle", { xq4_153: 2 }],
])("the census of %s neither loses nor merges distant objects", (file, objects) => {
  expect(ask(`census ${file}`).json[0].objects).toEqual(objects);
});

test("an apgcode is chosen among all phases, and has Catagolue's limits", () => {
  const { json } = ask("identify code-wrong.rle code-missing.rle sir-robin centinal");
  expect(json.map(({ apgcode }) => apgcode)).toEqual([
    "xp15_33yn4evy2ve4",
    "xp15_33yr75777757",
    expect.stringMatching(/^xq6_yyocxukcy6gocs20h0a38bac2qq73usz/),
    expect.stringMatching(/^xp100_/),
  ]);
});

test("the mod of a hexagonal rule's pattern takes the hexagon's symmetries", () => {
  expect(ask("identify hex-turn.rle hex-flip.rle").json).toMatchObject([
    { period: "12", mod: "4" },
    { period: "2", mod: "2" },
  ]);
});
