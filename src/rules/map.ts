import {
  bitOf,
  C,
  E,
  HEXAGONAL,
  MOORE,
  N,
  NE,
  NW,
  S,
  SE,
  SW,
  type TwoStateRule,
  tabulate,
  VON_NEUMANN,
  W,
} from "./model/neighborhood.js";

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** Golly reads a hexagonal MAP in one order when it stands alone, and in another under further states. */
export type MapUse = "alone" | "overlaid";

/** The cells that make up an index into the MAP's bits, from the high bit to the low. */
function indexOrder(neighbors: readonly number[], use: MapUse): readonly number[] {
  if (neighbors === VON_NEUMANN) return [N, W, C, E, S];
  if (neighbors === HEXAGONAL) return use === "alone" ? [S, SE, W, C, E, NW, N] : [NW, N, W, C, E, S, SE];
  return [NW, N, NE, W, C, E, SW, S, SE];
}

function bitNumber(index: number, order: readonly number[]): number {
  return order.reduce((bit, position) => 2 * bit + (index & bitOf(position) ? 1 : 0), 0);
}

/** `data` is 86, 22 or 6 characters of base64. */
export function decodeMap(data: string, use: MapUse): TwoStateRule {
  const neighbors = data.length === 6 ? VON_NEUMANN : data.length === 22 ? HEXAGONAL : MOORE;
  const order = indexOrder(neighbors, use);
  const digits = Array.from(data, (character) => BASE64.indexOf(character));
  const table = tabulate((index) => {
    const bit = bitNumber(index, order);
    return (digits[Math.floor(bit / 6)] & (32 >> (bit % 6))) !== 0;
  });
  return { table, neighbors };
}

export function encodeMap({ table, neighbors }: TwoStateRule, use: MapUse): string {
  const order = indexOrder(neighbors, use);
  const digits = new Uint8Array(Math.ceil(2 ** order.length / 6));
  table.forEach((alive, index) => {
    const bit = bitNumber(index, order);
    if (alive) digits[Math.floor(bit / 6)] |= 32 >> (bit % 6);
  });
  return `MAP${Array.from(digits, (digit) => BASE64[digit]).join("")}`;
}
