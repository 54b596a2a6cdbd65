import { bitOf, C } from "../model/neighborhood.js";
import type { OverlayProgram } from "../model/program.js";
import { type Overlay, overlayFor } from "./overlay-families.js";
import type { Residue, Unfolding } from "./unfolding.js";

const DEAD = 0;
const ALIVE = 1;

/**
 * The base rule becomes a binary decision diagram, whose nodes 0 and 1 are its verdicts. A residue is the centre, a node
 * of the diagram, and a mask of the neighbours' states, cut down to those that could still affect the outcome.
 */
export class OverlayUnfolding implements Unfolding {
  readonly order: readonly number[];
  readonly start: Residue = [];
  private readonly overlay: Overlay;
  /** By node: where a dead neighbour and a live one lead. */
  private readonly diagram: Array<readonly [number, number]> = [
    [DEAD, DEAD],
    [ALIVE, ALIVE],
  ];
  /** The diagram's roots for a dead centre and for a live one. */
  private readonly roots: readonly number[];

  constructor({ kind, neighbors, base }: OverlayProgram, states: number) {
    this.order = [C, ...neighbors];
    this.overlay = overlayFor(kind, states);
    const nodes = new Map(this.diagram.map(([dead, alive], node) => [1024 * dead + alive, node]));
    const build = (depth: number, index: number): number => {
      if (depth === neighbors.length) return base[index];
      const dead = build(depth + 1, index);
      const alive = build(depth + 1, index | bitOf(neighbors[depth]));
      const node = nodes.get(1024 * dead + alive) ?? this.diagram.push([dead, alive]) - 1;
      nodes.set(1024 * dead + alive, node);
      return node;
    };
    this.roots = [build(0, 0), build(0, bitOf(C))];
  }

  read(residue: Residue, depth: number, state: number): Residue | number {
    const { overlay } = this;
    const centre = depth === 0 ? state : residue[0];
    const bit = overlay.isAlive(state, centre) ? 1 : 0;
    let node = depth === 0 ? this.roots[bit] : this.diagram[residue[1]][bit];
    if (overlay.ignoresBase(centre)) node = DEAD;

    const watched =
      (node === ALIVE ? 0 : overlay.watched(centre, false)) | (node === DEAD ? 0 : overlay.watched(centre, true));
    const seen = depth === 0 ? 0 : (residue[2] | (1 << state)) & watched;
    const isDecided = node <= ALIVE && (watched === 0 || depth === this.order.length - 1);
    return isDecided ? overlay.next(centre, node === ALIVE, seen) : [centre, node, seen];
  }
}
