// Whether a circuit takes trains of any length at one spacing. Trains of one, two, three and more cycles are run, until
// one fails, or until they show a steady state from which all longer trains follow. docs/objects.md has the argument.

import type { World } from "../../algorithms/seam/world.js";
import { bitLength, greatest, least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { crop } from "../../pattern/crop.js";
import { contains, grown, type Rect } from "../../pattern/tree.js";
import { isAshAt } from "../objects/ash.js";
import { areSame } from "../period/recurrence.js";
import { step } from "../period/worlds.js";
import { delayed, type Interval, withBodies } from "./bodies.js";
import { flyInFormation } from "./formations.js";
import { boxOfActivity, busyTimes, type Flight, type Site } from "./site.js";

/** A train has failed if it is not right this long after it should be, and as long again as one ship takes. */
const PATIENCE = 1024n;
/** The search for a steady state ends when it has watched this many trains. */
const MOST_WATCHED = 64;
const LEAST_STRIDE = 8n;

/** `unproved` is for a spacing at which every train that was run works. */
export type Verdict = "works" | "fails" | "unproved";

interface Train {
  readonly inputs: readonly Flight[];
  readonly outputs: readonly Flight[];
}

/** How the site of a train is watched. */
interface Watch {
  /** Outside this, there must be only ships in flight at every look. */
  readonly box: Rect;
  /** All that can affect, by the next look, what the activity in the box can reach by then. */
  readonly surroundings: Rect;
  /** A cycle apart, the times at which the earlier cycles' outputs have left the surroundings, and no ship is yet missed. */
  readonly snapshots: readonly bigint[];
}

class Spacing {
  private readonly busy: Interval;
  /** The generations in a cycle, and the most between two looks at a train. */
  private readonly cycle: bigint;
  private readonly stride: bigint;

  constructor(
    private readonly site: Site,
    private readonly spacing: bigint,
  ) {
    this.busy = busyTimes(site, site.box);
    this.cycle = spacing * BigInt(site.outputs.length);
    // Fewer looks need wider surroundings, and so longer trains. This share of the spacing or the site balances the two.
    const side = greatest(site.box.width, site.box.height) / BigInt(site.origin.store.rule.reach);
    this.stride = greatest(LEAST_STRIDE, 1n << BigInt(bitLength(greatest(spacing, side) >> 4n)));
  }

  /** Whether ships are undisturbed by those beside them on their rays, where none is near one `closeDelay` behind it. */
  *fliesFreely(closeDelay: bigint): Work<boolean> {
    const { origin } = this.site;
    // With each further cycle, a ship has only neighbours such as some ship has had before.
    for (let cycles = 1n; this.spacing <= closeDelay && cycles <= closeDelay / this.cycle + 2n; cycles++) {
      const { inputs, outputs } = this.trainOf(cycles);
      if (!(yield* flyInFormation(origin, inputs)) || !(yield* flyInFormation(origin, outputs))) return false;
    }
    return true;
  }

  *verdict(): Work<Verdict> {
    let { box } = this.site;
    // A state that recurs after q cycles carries each train to the one that is q longer, so q trains in a row must show it.
    for (
      let cycles = this.site.outputs.length === 1 ? 2n : 1n, inARow = 0, watched = 0;
      watched < MOST_WATCHED;
      cycles++
    ) {
      const train = this.trainOf(cycles);
      const end = yield* this.endOf(train);
      if (end === undefined) return "fails";
      const watch = this.watchOf(box, cycles);
      if (watch.snapshots.length < 2) continue;
      const { activity, recursAfter } = yield* this.follow(train, end, watch);
      inARow = recursAfter && contains(box, activity) ? inARow + 1 : 0;
      if (inARow === recursAfter) return "works";
      box = activity;
      watched++;
    }
    return "unproved";
  }

  private trainOf(cycles: bigint): Train {
    const { input, outputs } = this.site;
    const delays = Array.from({ length: Number(cycles) * outputs.length }, (_, i) => BigInt(i) * this.spacing);
    return {
      inputs: delays.map((delay) => delayed(input, delay)),
      outputs: delays.flatMap((delay, i) => outputs[i % outputs.length].map((output) => delayed(output, delay))),
    };
  }

  /** A time at which a train has left just the circuit and the usual outputs, if it does. */
  private endOf({ inputs, outputs }: Train): Work<bigint | undefined> {
    const { origin, circuit } = this.site;
    const { from, to } = this.busy;
    const due = BigInt(inputs.length - 1) * this.spacing + to + 1n;
    return withBodies(origin, [circuit, ...inputs], from - 1n, function* (world) {
      let time = from - 1n;
      for (const end of [due, due + to - from + PATIENCE]) {
        yield* step(world, end - time);
        time = end;
        if (yield* isAshAt(world, [circuit, ...outputs], time)) return time;
      }
      return undefined;
    });
  }

  private watchOf(box: Rect, cycles: bigint): Watch {
    const surroundings = grown(box, 2n * this.stride * BigInt(this.site.origin.store.rule.reach));
    const { from, to } = busyTimes(this.site, surroundings);
    const snapshots: bigint[] = [];
    for (let time = to + 1n - this.spacing; time < from + cycles * this.cycle; time += this.cycle) {
      if (time >= this.busy.from) snapshots.push(time);
    }
    return { box, surroundings, snapshots };
  }

  /** Runs a train that works. Gives the box of its activity, and the cycles between the first two equal snapshots. */
  private *follow(train: Train, end: bigint, watch: Watch): Work<{ activity: Rect; recursAfter?: number }> {
    const { origin, circuit } = this.site;
    const { stride } = this;
    const flights = [...train.inputs, ...train.outputs];
    const start = this.busy.from - 1n;
    const snapshots: World[] = [];
    try {
      return yield* withBodies(origin, [circuit, ...train.inputs], start, function* (world) {
        let { box } = watch;
        let recursAfter: number | undefined;
        for (let time = start; time < end || snapshots.length < watch.snapshots.length; ) {
          const due = watch.snapshots[snapshots.length];
          const next = least(time + stride, due ?? end);
          yield* step(world, next - time);
          time = next;
          box = yield* boxOfActivity(world, flights, time, { origin, box });
          if (time !== due) continue;
          const latest = world.clone();
          snapshots.push(latest);
          yield* latest.update((tree) => crop(tree, watch.surroundings));
          for (let back = 1; !recursAfter && back < snapshots.length; back++) {
            if (yield* areSame(latest, snapshots[snapshots.length - 1 - back])) recursAfter = back;
          }
        }
        return { activity: box, recursAfter };
      });
    } finally {
      for (const snapshot of snapshots) snapshot.dispose();
    }
  }
}

/** `closeDelay` is the `longestCloseDelay` of the site's input, or of its outputs if that is longer. */
export function* trySpacing(site: Site, spacing: bigint, closeDelay: bigint): Work<Verdict> {
  const trains = new Spacing(site, spacing);
  return (yield* trains.fliesFreely(closeDelay)) ? yield* trains.verdict() : "fails";
}
