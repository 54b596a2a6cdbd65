export const NW = 0;
export const N = 1;
export const NE = 2;
export const W = 3;
export const C = 4;
export const E = 5;
export const SW = 6;
export const S = 7;
export const SE = 8;

/** Each neighbourhood is a ring, clockwise from the north. */
export const MOORE: readonly number[] = [N, NE, E, SE, S, SW, W, NW];
export const HEXAGONAL: readonly number[] = [N, E, SE, S, W, NW];
export const VON_NEUMANN: readonly number[] = [N, E, S, W];

/** The smallest of those rings that holds these positions, the centre aside. */
export function ringAround(positions: readonly number[]): readonly number[] {
  const holdsAll = (ring: readonly number[]): boolean => positions.every((at) => at === C || ring.includes(at));
  return [VON_NEUMANN, HEXAGONAL].find(holdsAll) ?? MOORE;
}

/** The order in which a rule tree of eight neighbours reads them. One of four skips the corners. */
export const TREE_ORDER: readonly number[] = [NW, NE, SW, SE, N, W, E, S];

export function inTreeOrder(neighbors: readonly number[]): number[] {
  return TREE_ORDER.filter((position) => neighbors.includes(position));
}

/** How far a position is to the right of the centre, and below it. */
export function offsetOf(position: number): { dx: number; dy: number } {
  return { dx: (position % 3) - 1, dy: Math.floor(position / 3) - 1 };
}

/** The bit that stands for a position in the index of a two-state table. */
export function bitOf(position: number): number {
  return 256 >> position;
}

export function maskOf(positions: readonly number[]): number {
  return positions.reduce((mask, position) => mask | bitOf(position), 0);
}

/** The two-state table whose entries are given by `isAlive`. */
export function tabulate(isAlive: (index: number) => boolean): Uint8Array {
  const table = new Uint8Array(512);
  for (let index = 0; index < 512; index++) table[index] = isAlive(index) ? 1 : 0;
  return table;
}

/** A two-state rule as it is written, before any allowance for B0. */
export interface TwoStateRule {
  readonly table: Uint8Array;
  readonly neighbors: readonly number[];
}
