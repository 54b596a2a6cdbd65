import { onStoredCells, type TwoState } from "./two-state.js";
import { type Automaton, mapCells } from "./types.js";

export function plain(base: TwoState): Automaton {
  const lives = onStoredCells(base);
  return { states: 2, next: (cells, isOddGeneration) => (lives(cells, isOddGeneration) ? 1 : 0) };
}

export function generations(base: TwoState, states: number): Automaton {
  return {
    states,
    next(cells) {
      const lives = base.lives(mapCells(cells, (state) => (state === 1 ? 1 : 0)));
      if (cells.c === 0) return lives ? 1 : 0;
      return cells.c === 1 && lives ? 1 : (cells.c + 1) % states;
    },
  };
}

/** Super has 26 states. History is the same rule, confined to the first 7. */
export function historyOrSuper(base: TwoState, states: number): Automaton {
  const baseLives = onStoredCells(base);
  return {
    states,
    next(cells) {
      const { c } = cells;
      const around = base.neighbors.map((at) => cells[at]);
      const parents = [...new Set(around.filter((state) => state % 2 === 1))].sort((a, b) => a - b);
      const lives = baseLives(
        mapCells(cells, (state) => state % 2),
        false,
      );
      if (around.includes(6) && (c === 7 || c === 8 || c >= 13)) return 0;
      if (c % 2 === 1) return lives && !around.includes(6) ? c : afterDeath(c);
      return lives ? afterBirth(c, parents) : whileDead(c, around, parents.length > 0);
    },
  };
}

function afterDeath(state: number): number {
  if (state === 5) return 4;
  return state <= 11 ? state + 1 : 0;
}

/** `parents` are the distinct states of the live neighbours, in ascending order. */
function afterBirth(state: number, parents: readonly number[]): number {
  if (state === 4) return 3;
  if (state === 8) return 7;
  if (state === 6) return 6;
  const [first, second] = parents;
  if (parents.length === 1 && first >= 9) return first;
  if (parents.length === 2 && first === 3 && second >= 13) return second;
  if (parents.length === 2 && first === 7 && (second === 9 || second === 11)) return second;
  return parents.length > 0 && parents.every((parent) => parent === 7 || parent >= 13) ? 13 : 1;
}

function whileDead(state: number, around: readonly number[], hasLiveNeighbor: boolean): number {
  if (state === 14) return 0;
  if (state === 16 && (hasLiveNeighbor || around.includes(14))) return 14;
  if (state === 18 && around.includes(22)) return 22;
  if (state === 20 && around.includes(18)) return 18;
  if (state === 22 && around.includes(20)) return 20;
  if (state === 24 && (hasLiveNeighbor || around.includes(14) || around.includes(18))) return 18;
  return state;
}

export function investigator(base: TwoState): Automaton {
  const baseLives = onStoredCells(base);
  const swaps: Record<number, number> = { 6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19 };
  return {
    states: 21,
    next(cells) {
      const { c } = cells;
      const touches = (...states: number[]): boolean => base.neighbors.some((at) => states.includes(cells[at]));
      if (c >= 2) return swaps[c] ?? c;
      if (c === 1 && touches(2, 3, 6, 7, 14, 16)) return 0;
      if (c === 0 && touches(8, 9, 12, 13, 14)) return 1;
      if (c === 0 && touches(15, 16) && !touches(1)) return 0;
      const alive = [1, 2, 4, 6, 8, 10, 12, 15, 16, ...(c === 0 ? [17, 19] : [18, 20])];
      const twoStateCells = mapCells(cells, (state) => (alive.includes(state) ? 1 : 0));
      return baseLives(twoStateCells, false) ? 1 : 0;
    },
  };
}
