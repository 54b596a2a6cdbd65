// From an emission that holds for one period to a proof that it holds for ever. Where two things may meet, the pattern is
// run until they have, and looked at again: they are then past each other, or both in the core, or gone.

import { greatest, lcm } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import { sameVelocity } from "../objects/meetings.js";
import type { OrbitFinder } from "../objects/orbits.js";
import { type Motion, repeated } from "../period/speed.js";
import type { Timeline } from "../period/timeline.js";
import { type Emission, holdsAt } from "./emission.js";
import { emissionAt } from "./find-emission.js";
import { type Member, membersOf } from "./members.js";
import { type Obstacle, obstacleTo } from "./obstacles.js";

/** An emission that holds at a time. */
export interface Sighting {
  readonly emission: Emission;
  readonly time: bigint;
}

/** An emission that holds from a time on, for ever. */
export interface Proof extends Sighting {
  readonly members: readonly Member[];
}

/** The last emission that was seen, and why it is not proved. */
export interface Doubt extends Sighting {
  readonly reason: string;
  /** If the pattern was run on, and no emission was seen there: the time of the meeting that may have ended it. */
  readonly endsAt?: bigint;
}

/** After a meeting, the pattern is looked at this many times, each twice as long after it, for the reaction to end. */
const LOOKS_AFTER_MEETING = 3;
/** An emission that has had to be read afresh so many times may be a small part of a far longer period. */
const MOST_CHANGES_OF_EMISSION = 8;

function describe({ member, other, from, to }: Obstacle, time: bigint): string {
  const [one, another] = [member, other].map((part) => (part?.isHead ? "its output" : "a separate object"));
  let parties = `${one} may meet ${member.isHead ? "another part of the pattern" : "the engine or its output"}`;
  if (other) parties = member.isHead && other.isHead ? "two of its streams may meet" : `${one} may meet ${another}`;
  if (from > time) return `${parties} at about generation ${formatInteger(from)}`;
  return to === undefined ? `${parties}, as their paths stay close for ever` : `${parties} soon`;
}

export class Prover {
  /** What stood in the way most recently. */
  doubt?: Doubt;
  /** The times and motions at which no emission was seen. */
  private readonly fruitless = new Set<string>();

  /** The pattern is run on to meetings up to the time `horizon`. */
  constructor(
    readonly timeline: Timeline,
    readonly finder: OrbitFinder,
    private readonly horizon: bigint,
  ) {}

  /** If there is no proof, `doubt` says why. The proof's period is a multiple of the sighting's. */
  *prove(first: Sighting): Work<Proof | undefined> {
    const { timeline, finder, horizon } = this;
    let changes = 0;
    for (let sighting: Sighting | undefined = first; sighting; ) {
      const time: bigint = sighting.time;
      const emission: Emission = sighting.emission;
      const { motion } = emission;
      const odd = timeline.origin.odd !== (timeline.origin.alternates && time % 2n === 1n);
      const members = yield* membersOf(emission, { time, odd }, finder);
      let obstacle = members && (yield* obstacleTo(timeline, motion, members, { from: time }));
      if (members && !obstacle) return { emission, time, members };
      if (members && obstacle && obstacle.from > horizon && time < horizon) {
        obstacle = (yield* obstacleTo(timeline, motion, members, { from: time, to: horizon })) ?? obstacle;
      }
      const reason = obstacle ? describe(obstacle, time) : "the objects that it leaves may affect each other";
      this.doubt = { emission, time, reason, endsAt: changes > 0 && time < horizon ? time : undefined };

      const companion = obstacle && !obstacle.other ? obstacle.member.object.orbit : undefined;
      if (companion && sameVelocity(companion, motion) && motion.period % companion.period !== 0n) {
        // An oscillator that stays this close is part of the engine.
        sighting = yield* this.sight(time, repeated(motion, lcm(motion.period, companion.period) / motion.period));
        continue;
      }
      const meeting = greatest(time, obstacle?.from ?? time);
      if (meeting >= horizon) {
        this.doubt = { emission, time, reason };
        return undefined;
      }
      sighting = yield* this.sightAfter(meeting, greatest(4n * motion.period, (meeting - first.time) / 2n), emission);
      if (sighting?.emission === emission) continue;
      this.doubt = { emission, time, reason, endsAt: meeting };
      if (++changes === MOST_CHANGES_OF_EMISSION) return undefined;
    }
    return undefined;
  }

  *sight(time: bigint, motion: Motion): Work<Sighting | undefined> {
    const key = `${time} ${motion.period} ${motion.dx} ${motion.dy}`;
    const emission = this.fruitless.has(key) ? undefined : yield* emissionAt(this.timeline, time, motion, this.finder);
    if (!emission) this.fruitless.add(key);
    return emission && { emission, time };
  }

  private *sightAfter(meeting: bigint, wait: bigint, emission: Emission): Work<Sighting | undefined> {
    if (yield* holdsAt(this.timeline, emission, meeting + wait)) return { emission, time: meeting + wait };
    for (let look = 0n; look < LOOKS_AFTER_MEETING; look++) {
      const sighting = yield* this.sight(meeting + (wait << look), emission.motion);
      if (sighting) return sighting;
    }
    return undefined;
  }
}
