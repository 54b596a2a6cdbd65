// Guns and puffers under many rules, and things to put in their way. Those of Life are from the Life Lexicon.
import { Universe } from "../../../src/node/library.js";
import { bundled } from "../../support/universes.js";

export function pattern(cells: string, rule = "B3/S23") {
  return Universe.parse(`x = 0, y = 0, rule = ${rule}\n${cells}`);
}

export const BLINKER_PUFFER = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!";
export const PUFFERFISH =
  "3bo7bo$2b3o5b3o$b2o2bo3bo2b2o$3b3o3b3o2$4bo5bo$2bo2bo3bo2bo$o5bobo5bo$2o4bobo4b2o$6bobo$3bobo3bobo$4bo5bo!";
/** Of period 46. Its gliders go south-east. */
export const NEW_GUN =
  "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!";
const SNARK =
  "9b2o$8bobo$2b2o4bo$o2bo2b2ob4o$2obobobobo2bo$3bobobobo$3bobob2o$4bo2$17b2o$8b2o7bo$8b2o5bobo$15b2o7$5b2o$6bo$3b3o$3bo!";
const SNARK_INPUT = "21$15b2o$14b2o$16bo!";

/** Life among every other cell of every other row, so that whatever touches in Life does so at a range of 2. */
export const STRETCHED_LIFE = "R2,C0,S2-3,B3,NW1010100000100010000010101";

export function stretched(life: Universe) {
  const cells = Array.from(life.cells(), ({ x, y }) => ({ x: 2n * x, y: 2n * y, state: 1 }));
  return Universe.empty({ rule: STRETCHED_LIFE }).setCells(cells);
}

/**
 * Life on triangles, with the cell (x, y) at (2x + y, y). Those all point the same way. The others see the mirror image
 * of this neighbourhood, so the pattern would run differently after an odd shift.
 */
export function slanted(life: Universe) {
  const weights = ["0000000", "0000000", "1010100", "0100010", "0010101", "0000000", "0000000"];
  const cells = Array.from(life.cells(), ({ x, y }) => ({ x: 2n * x + y, y, state: 1 }));
  return Universe.empty({ rule: `R3,C0,S2-3,B3,NW${weights.join("")}L` }).setCells(cells);
}

/** Life on every other row of triangles. A glider's shift is then odd, so it counts as recurring only after 8 generations. */
export function onEveryOtherRow(life: Universe) {
  const weights = ["01110", "00000", "01010", "00000", "01110"];
  const cells = Array.from(life.cells(), ({ x, y }) => ({ x, y: 2n * y, state: 1 }));
  return Universe.empty({ rule: `R2,C0,S2-3,B3,NW${weights.join("")}L` }).setCells(cells);
}

function boundsOf(universe: Universe) {
  const { bounds } = universe;
  if (!bounds) throw new Error("the pattern is empty");
  return bounds;
}

/** The first glider of a gun whose output goes east, once it has flown for so many generations. */
export function firstGlider(gun: Universe, generations: number) {
  const later = gun.clone().advance(generations);
  const { x, y, width, height } = boundsOf(later);
  return later.crop({ x: x + width - 3n, y, width: 3n, height });
}

/** A Snark that turns this glider to its right or left, and the glider so many generations later. */
function* snarksFor(glider: Universe, generations: number) {
  for (let turn = 0; turn < 32; turn++) {
    const phase = glider.clone().advance(turn >> 3);
    const [snark, input] = [SNARK, SNARK_INPUT].map((cells) => {
      const turned = pattern(cells).rotate(90 * (turn & 3));
      return turn & 4 ? turned.reflect("left-right") : turned;
    });
    const [to, from] = [boundsOf(phase), boundsOf(input)];
    for (const part of [snark, input]) part.shift(to.x - from.x, to.y - from.y);
    if (input.equals(phase)) yield { snark, later: input.union(snark).advance(generations).difference(snark) };
  }
}

/** A gun of period 46 whose gliders zigzag east, between Snarks that are `leg` cells apart. */
export function gunWithReflectors(count: number, leg: number) {
  const gun = pattern(NEW_GUN);
  let glider = firstGlider(gun, 4 * leg);
  for (let i = 0; i < count; i++) {
    const [one, other] = snarksFor(glider, 4 * leg);
    const { snark, later } = boundsOf(one.later).x > boundsOf(other.later).x ? one : other;
    gun.union(snark);
    glider = later;
  }
  return gun;
}

/** A Gosper gun, and a block in its stream's way so many cells further on. `miss` moves the block to the east. */
export function gunAimedAtBlock(distance: bigint, miss = 0n) {
  const { x, y } = boundsOf(firstGlider(bundled("gosper-gun"), 200));
  return bundled("gosper-gun").union(pattern("2o$2o!").shift(x + distance + miss, y + distance));
}
