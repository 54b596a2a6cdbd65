import { E, HEXAGONAL, MOORE, VON_NEUMANN, W } from "./model/neighborhood.js";

export interface TableNeighborhood {
  readonly name: string;
  /** The neighbours, in the order that a transition lists them. */
  readonly ring: readonly number[];
  readonly symmetries: readonly string[];
}

export const TABLE_NEIGHBORHOODS: readonly TableNeighborhood[] = [
  {
    name: "vonNeumann",
    ring: VON_NEUMANN,
    symmetries: ["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"],
  },
  {
    name: "Moore",
    ring: MOORE,
    symmetries: ["none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"],
  },
  {
    name: "hexagonal",
    ring: HEXAGONAL,
    symmetries: ["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"],
  },
  { name: "oneDimensional", ring: [W, E], symmetries: ["none", "reflect", "permute"] },
];

/** The rearrangements of a ring of `size` neighbours under a symmetry. `permute` gets only the identity. */
export function ringVariants(symmetry: string, size: number): number[][] {
  const turns = Number(/^rotate(\d)/.exec(symmetry)?.[1] ?? 1);
  // The mirror runs through the first neighbour, N, except in one dimension, where it runs between the two.
  const axis = size === 2 ? 1 : 0;
  const variants: number[][] = [];
  for (let shift = 0; shift < size; shift += size / turns) {
    const turned = Array.from({ length: size }, (_, i) => (i + shift) % size);
    variants.push(turned);
    if (symmetry.includes("reflect")) variants.push(turned.map((i) => (size + axis - i) % size));
  }
  return variants;
}
