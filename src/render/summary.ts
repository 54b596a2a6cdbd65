// What stands for a whole node in a picture that is zoomed out: its density, and its commonest state.
import type { Work } from "../base/job.js";
import { ROUNDED_POPULATION } from "../pattern/population.js";
import type { Tree } from "../pattern/tree.js";
import { type Fold, fold, foldReader } from "../pattern/walk.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";

/** A node that holds anything has at least this density, which a 32-bit float can still hold. */
export const FAINTEST = 2 ** -100;
/** Up to this level, a density is an exact population over an area. */
const COUNTED_LEVEL = 26;
const AREAS = Array.from({ length: COUNTED_LEVEL + 1 }, (_, level) => 4 ** level);
/** Under History and Super rules, a live cell outvotes this many cells of trail. */
const LIVE_VOTES = 2 ** 20;

/** Boyer and Moore's majority vote, with weights, at many places at once. */
export class Votes {
  readonly states: Uint8Array;
  private readonly leads: Float32Array;
  private readonly oddWeight: number;

  constructor(store: Store, places: number) {
    this.states = new Uint8Array(places);
    this.leads = new Float32Array(places);
    this.oddWeight = store.rule.base ? LIVE_VOTES : 1;
  }

  cast(place: number, state: number, amount: number): void {
    const weight = state & 1 ? amount * this.oddWeight : amount;
    const lead = this.leads[place] + (this.states[place] === state ? weight : -weight);
    if (lead < 0) this.states[place] = state;
    this.leads[place] = Math.abs(lead);
  }

  /** The winner at a place, which is then ready for another vote. */
  close(place: number): number {
    this.leads[place] = 0;
    return this.states[place];
  }
}

/** The share of a node's cells that are not in state 0. */
const DENSITY: Fold = {
  leaf: (leaves, leaf) => leaves.population(leaf) / leaves.side ** 2,
  join: (nw, ne, sw, se) => Math.max(FAINTEST, (nw + ne + sw + se) / 4),
};

/** For each store: the state that stands for a node of a multi-state rule. Its quadrants elect it, by their densities. */
const electedStates = new WeakMap<Store, Fold>();

function electedStateIn(store: Store, density: Summaries["density"]): Fold {
  const votes = new Votes(store, 1);
  return {
    leaf: (leaves, leaf) => {
      for (let i = 0; i < leaves.side ** 2; i++) {
        const state = leaves.cell(leaf, i % leaves.side, i >> leaves.level);
        if (state !== 0) votes.cast(0, state, 1);
      }
      return votes.close(0);
    },
    join: (nw, ne, sw, se, level, [node]) => {
      [nw, ne, sw, se].forEach((state, quadrant) => {
        if (state !== 0) votes.cast(0, state, density(store.child(node, quadrant), level - 1));
      });
      return votes.close(0);
    },
  };
}

/** The density and the state of any pinned node of a store. */
export class Summaries {
  readonly density: (node: NodeId, level: number) => number;
  readonly state: (node: NodeId, level: number) => number;
  private readonly elected: Fold;

  constructor(store: Store) {
    store.budget.trimCaches();
    // Populations are shared with all else that counts cells, so a pattern that has been counted is not walked again.
    const population = foldReader(store, ROUNDED_POPULATION);
    const density = foldReader(store, DENSITY);
    this.density = (node, level) =>
      level <= COUNTED_LEVEL ? population(node, level) / AREAS[level] : density(node, level);
    this.elected = electedStates.get(store) ?? electedStateIn(store, this.density);
    electedStates.set(store, this.elected);
    this.state = foldReader(store, this.elected);
  }

  /** Works out the summaries of all a tree's nodes, with pauses, so that reading them is then quick. */
  *prepare(tree: Tree): Work<void> {
    yield* fold(tree, ROUNDED_POPULATION);
    if (tree.store.rule.states > 2) yield* fold(tree, this.elected);
  }
}
