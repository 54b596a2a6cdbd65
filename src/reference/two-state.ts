import { type Direction, HEXAGONAL, MOORE, mapCells, type Neighborhood, neighborhoodOf, VON_NEUMANN } from "./types.js";

/** A two-state rule as it is written, B0 and all. */
export interface TwoState {
  readonly neighbors: readonly Direction[];
  lives(cells: Neighborhood): boolean;
}

/** The live neighbours of one shape for each count and Hensel letter. */
const HENSEL: Record<string, string> = {
  "1c": "nw",
  "1e": "n",
  "2a": "n nw",
  "2c": "ne nw",
  "2e": "n w",
  "2i": "e w",
  "2k": "e nw",
  "2n": "ne sw",
  "3a": "n w nw",
  "3c": "ne sw nw",
  "3e": "n e w",
  "3i": "n ne nw",
  "3j": "n ne w",
  "3k": "n e sw",
  "3n": "ne w nw",
  "3q": "n ne sw",
  "3r": "e w nw",
  "3y": "e sw nw",
  "4a": "n ne w nw",
  "4c": "ne se sw nw",
  "4e": "n e s w",
  "4i": "ne e w nw",
  "4j": "n e sw w",
  "4k": "n e sw nw",
  "4n": "n ne sw nw",
  "4q": "n ne e sw",
  "4r": "n e w nw",
  "4t": "e sw w nw",
  "4w": "n ne sw w",
  "4y": "ne e sw nw",
  "4z": "ne e sw w",
};

/** With five live neighbours or more, it is the dead ones that form the shape. */
function hasShape(cells: Neighborhood, count: number, letter: string): boolean {
  const shape = HENSEL[`${Math.min(count, 8 - count)}${letter}`].split(" ") as Direction[];
  const wanted = count <= 4 ? 1 : 0;
  return [0, 2, 4, 6].some((turn) =>
    [1, -1].some((mirror) => shape.every((at) => cells[MOORE[(8 + turn + mirror * MOORE.indexOf(at)) % 8]] === wanted)),
  );
}

/** `birth` and `survival` are lists such as `2-a34ce`, and `letter` is H, V or nothing. */
export function birthSurvival(birth: string, survival: string, letter: string): TwoState {
  const neighbors = letter === "H" ? HEXAGONAL : letter === "V" ? VON_NEUMANN : MOORE;
  const conditions = [birth, survival].map((list) => [...list.matchAll(/(\d)(-?)([a-z]*)/g)]);
  return {
    neighbors,
    lives(cells) {
      const count = neighbors.filter((at) => cells[at] === 1).length;
      return conditions[cells.c].some(([, digit, minus, letters]) => {
        if (Number(digit) !== count) return false;
        const isListed = letters === "" || [...letters].some((shape) => hasShape(cells, count, shape));
        return minus ? !isListed : isListed;
      });
    },
  };
}

/** `isPlain` is false under Generations, History, Super and Investigator, where Golly orders hexagonal cells otherwise. */
export function mapRule(base64: string, isPlain: boolean): TwoState {
  const bytes = atob(base64.padEnd(base64.length + 2, "A"));
  const [neighbors, order] =
    base64.length === 6
      ? [VON_NEUMANN, "n w c e s"]
      : base64.length === 22
        ? [HEXAGONAL, isPlain ? "s se w c e nw n" : "nw n w c e s se"]
        : [MOORE, "nw n ne w c e sw s se"];
  const directions = order.split(" ") as Direction[];
  return {
    neighbors,
    lives(cells) {
      const index = Number.parseInt(directions.map((at) => cells[at]).join(""), 2);
      return (bytes.charCodeAt(Math.floor(index / 8)) & (128 >> (index % 8))) !== 0;
    },
  };
}

export function wolfram(number: number): TwoState {
  return { neighbors: MOORE, lives: ({ c, nw, n, ne }) => c === 1 || ((number >> (4 * nw + 2 * n + ne)) & 1) === 1 };
}

/** The rule as it acts on stored cells, which are the holes in the background whenever that is alive. */
export function onStoredCells({ lives }: TwoState): (cells: Neighborhood, isOddGeneration: boolean) => boolean {
  const hasB0 = lives(neighborhoodOf(Array(9).fill(0)));
  const hasSmax = lives(neighborhoodOf(Array(9).fill(1)));
  const isBackgroundAlive = (isOddGeneration: boolean): boolean => hasB0 && (hasSmax || isOddGeneration);
  return (cells, isOddGeneration) => {
    const trueCells = isBackgroundAlive(isOddGeneration) ? mapCells(cells, (state) => 1 - state) : cells;
    return lives(trueCells) !== isBackgroundAlive(!isOddGeneration);
  };
}
