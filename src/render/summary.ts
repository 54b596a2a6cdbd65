// What a whole node looks like from afar: how full it is, and which state it mostly shows.

import { fold } from "../pattern/fold.js";
import { type Populations, populationsOf } from "../pattern/population.js";
import { NodeTable } from "../store/node-table.js";
import type { NodeId, Store } from "../store/store.js";

/** A node that holds anything has at least this density, which a 32-bit float can still hold. */
export const FAINTEST = 2 ** -100;
/** Up to this level, populations are plain numbers. */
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

class Tables {
  readonly densities = new NodeTable();
  readonly states = new NodeTable();

  get bytes(): number {
    return this.densities.bytes + this.states.bytes;
  }
}

function newTables(): Tables {
  return new Tables();
}

/** It is good until the store's next collection. */
export class Summaries {
  private readonly populations: Populations;
  private readonly tables: Tables;
  private readonly votes: Votes;

  constructor(private readonly store: Store) {
    this.populations = populationsOf(store);
    this.tables = store.cache(newTables);
    this.votes = new Votes(store, 1);
  }

  /** The share of the node's cells that are not in state 0. */
  density(node: NodeId, level: number): number {
    if (level <= COUNTED_LEVEL) return this.populations.ofSmall(this.store, node, level) / AREAS[level];
    return this.tables.densities.get(node) ?? this.findDensity(node, level);
  }

  /** The state that stands for a node of a multi-state rule: its quadrants elect it, by their densities. */
  state(node: NodeId, level: number): number {
    return this.tables.states.get(node) ?? this.findState(node, level);
  }

  private findDensity(root: NodeId, rootLevel: number): number {
    const { densities } = this.tables;
    return fold<number>(this.store, root, rootLevel, {
      known: (node, level) =>
        node === 0 ? 0 : level <= COUNTED_LEVEL ? this.density(node, level) : densities.get(node),
      join: (node, _level, [nw, ne, sw, se]) => {
        const density = Math.max(FAINTEST, (nw + ne + sw + se) / 4);
        densities.add(density, node);
        return density;
      },
    });
  }

  private findState(root: NodeId, rootLevel: number): number {
    const { store, votes, tables } = this;
    const elected = (node: NodeId): number => {
      const state = votes.close(0);
      tables.states.add(state, node);
      return state;
    };
    return fold<number>(store, root, rootLevel, {
      known: (node, level) => {
        const known = node === 0 ? 0 : tables.states.get(node);
        if (known !== undefined || level > store.leafLevel) return known;
        for (let i = 0; i < 16; i++) {
          const state = store.leafCell(node, i & 3, i >> 2);
          if (state !== 0) votes.cast(0, state, 1);
        }
        return elected(node);
      },
      join: (node, level, states) => {
        states.forEach((state, quadrant) => {
          if (state !== 0) votes.cast(0, state, this.density(store.child(node, quadrant), level - 1));
        });
        return elected(node);
      },
    });
  }
}
