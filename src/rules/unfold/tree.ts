import { C } from "../model/neighborhood.js";
import type { TreeProgram } from "../model/program.js";
import type { Residue, Unfolding } from "./unfolding.js";

/**
 * A rule tree reads the centre last, but the centre tells most. Reading it first leaves a simpler tree, in which many
 * nodes are equal or constant. A residue is the centre and a node of that tree.
 */
export class TreeUnfolding implements Unfolding {
  readonly order: readonly number[];
  readonly start: Residue = [];
  /** By centre, then by node: ~state if the node always gives that state, or else the first node that equals it. */
  private readonly aliases: Int32Array[] = [];

  constructor(
    private readonly program: TreeProgram,
    private readonly states: number,
  ) {
    this.order = [C, ...program.neighbors];
  }

  read(residue: Residue, depth: number, state: number): Residue | number {
    const { levels, children } = this.program;
    const centre = depth === 0 ? state : residue[0];
    const node = depth === 0 ? levels.length - 1 : children[residue[1] * this.states + state];
    this.aliases[centre] ??= this.simplify(centre);
    const alias = this.aliases[centre][node];
    return alias < 0 ? ~alias : [centre, alias];
  }

  private simplify(centre: number): Int32Array {
    const { levels, children } = this.program;
    const { states } = this;
    const aliases = new Int32Array(levels.length);
    const byHash = new Map<number, number>();
    const areEqual = (a: number, b: number): boolean => {
      for (let s = 0; s < states; s++) {
        if (aliases[children[a * states + s]] !== aliases[children[b * states + s]]) return false;
      }
      return true;
    };

    for (let node = 0; node < levels.length; node++) {
      const at = node * states;
      if (levels[node] === 1) {
        aliases[node] = ~children[at + centre];
        continue;
      }
      const first = aliases[children[at]];
      let isConstant = first < 0;
      let hash = 0;
      for (let s = 0; s < states; s++) {
        const child = aliases[children[at + s]];
        if (child !== first) isConstant = false;
        hash = Math.imul(hash ^ (hash >>> 15) ^ child, 0x9e3779b1);
      }
      const twin = byHash.get(hash);
      if (isConstant) aliases[node] = first;
      else if (twin !== undefined && areEqual(node, twin)) aliases[node] = twin;
      else {
        aliases[node] = node;
        byHash.set(hash, node);
      }
    }
    return aliases;
  }
}
