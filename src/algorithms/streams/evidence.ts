// Whether layers pay, judged by counts of work. While they are off, each pause samples the nodes that the ordinary
// recursion is stepping: the share of those that are meetings of opposing ships is about the share of the work that
// layers would save. While they are on, the core counts the meetings that they have really saved.

import * as layout from "../../core/store/layout.js";
import type { Store } from "../../store/store.js";
import type { World } from "../seam/world.js";

/** Layers go on when the latest samples average at least this. */
const LEAST_SHARE = 0.5;
/** The latest are this share of all samples so far, within these bounds: a long run is not swayed by a chance few. */
const LATEST = { share: 1 / 8, least: 4, most: 32 };
/** Keeping a pair costs about as much as three nodes, and a meeting that is skipped saves tens: it pays for ten pairs. */
const PAIRS_PER_MEETING = 10;
/**
 * Layers go off when the pairs that nothing has paid for pass this number plus this share of all pairs so far. So a long
 * profitable run is not ended by a lean spell, such as the short steps at the start of a jump, in which nothing meets.
 */
const CREDIT = { pairs: 20_000, share: 1 / 8 };

export class Evidence {
  private shares: number[] = [];
  private samples = 0;
  /** After each time that layers have not paid, four times as many samples are asked for. */
  private doubt = 1;
  private pairs = 0;
  private unpaid = 0;

  pays(store: Store, isRunning: boolean, layerLevel: number): boolean {
    return isRunning ? this.hasPaid(store) : this.wouldPay(store, layerLevel);
  }

  private wouldPay(store: Store, layerLevel: number): boolean {
    const share = store.collector.isBusy ? -1 : store.arena.core.shareToSave(layerLevel);
    if (share < 0) return false;
    const needed =
      this.doubt * Math.min(LATEST.most, Math.max(LATEST.least, Math.floor(LATEST.share * ++this.samples)));
    this.shares = [...this.shares, share].slice(-needed);
    if (this.shares.reduce((sum, each) => sum + each) < LEAST_SHARE * needed) return false;
    this.shares = [];
    return true;
  }

  private hasPaid({ arena }: Store): boolean {
    const pairs = arena.take(layout.PAIRS_STEPPED);
    this.pairs += pairs;
    this.unpaid = Math.max(0, this.unpaid + pairs - PAIRS_PER_MEETING * arena.take(layout.MEETINGS_SKIPPED));
    if (this.unpaid < CREDIT.pairs + CREDIT.share * this.pairs) return true;
    [this.pairs, this.unpaid] = [0, 0];
    this.doubt *= 4;
    return false;
  }
}

/** What has been learnt about a world and its clones by the algorithm of this name. */
export function evidenceOf({ experience }: World, name: string): Evidence {
  const evidence = (experience.notes.get(name) as Evidence | undefined) ?? new Evidence();
  experience.notes.set(name, evidence);
  return evidence;
}
