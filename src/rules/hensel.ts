import { bitOf, MOORE } from "./model/neighborhood.js";

/**
 * One shape for each of Alan Hensel's letters, by number of live neighbours, in alphabetical order.
 * The bits run clockwise from the north: 1 is N, 2 is NE, 128 is NW.
 */
const SHAPES: ReadonlyArray<Readonly<Record<string, number>>> = [
  {},
  { c: 0x80, e: 0x01 },
  { a: 0x81, c: 0x82, e: 0x41, i: 0x44, k: 0x84, n: 0x22 },
  { a: 0xc1, c: 0xa2, e: 0x45, i: 0x83, j: 0x43, k: 0x25, n: 0xc2, q: 0x23, r: 0xc4, y: 0xa4 },
  {
    ...{ a: 0xc3, c: 0xaa, e: 0x55, i: 0xc6, j: 0x65, k: 0xa5, n: 0xa3 },
    ...{ q: 0x27, r: 0xc5, t: 0xe4, w: 0x63, y: 0xa6, z: 0x66 },
  },
];

/** The letters that may follow a count of Moore neighbours, in alphabetical order. */
export function henselLetters(count: number): string[] {
  return Object.keys(SHAPES[Math.min(count, 8 - count)]);
}

/** The table indices, with a dead centre, of every rotation and reflection of a shape. Some may repeat. */
export function henselIndices(count: number, letter: string): number[] {
  const ring = count <= 4 ? SHAPES[count][letter] : ~SHAPES[8 - count][letter];
  const indices: number[] = [];
  for (const direction of [1, -1]) {
    for (let turn = 0; turn < 8; turn += 2) {
      let index = 0;
      for (let i = 0; i < 8; i++) if ((ring >> i) & 1) index |= bitOf(MOORE[(turn + direction * i) & 7]);
      indices.push(index);
    }
  }
  return indices;
}
