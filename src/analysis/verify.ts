import { checkJump, fractionDone } from "../algorithms/jump.js";
import { checkOptions, wrongArgument } from "../base/arguments.js";
import { badInput } from "../base/errors.js";
import { checkJobOptions, runAsync, runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { formatInteger } from "../base/print-numbers.js";
import { type Integer, toCount, toInteger } from "../base/read-numbers.js";
import type { Shift } from "../pattern/matching/shift-search.js";
import type { Rect } from "../pattern/tree.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { kindOf } from "./emitters/emitter.js";
import { type Fate, fateOf } from "./fate.js";
import type { Output } from "./objects/output-fields.js";
import { lookForParts } from "./objects/parts.js";
import { analysisJob } from "./period/job.js";
import { type Cycle, leastPeriod, mostRepeats } from "./period/recurrence.js";
import { type Motion, speedOf, speedsMeant } from "./period/speed.js";
import { DEFAULT_LIMITS, type Outcome, survey } from "./period/survey.js";
import type { Timeline } from "./period/timeline.js";
import { mismatchBetween, mismatchOfMotion, shiftsAt } from "./search/mismatch.js";

/** A claim about a pattern as it is loaded. With neither a displacement nor a speed, any shift is accepted. */
export interface VerifyOptions extends JobOptions {
  /** Claims a gun or a puffer. The period and the motion are then its engine's. Default: the whole pattern recurs. */
  readonly kind?: "gun" | "puffer";
  /** The least period. */
  readonly period: Integer;
  /** The shift in one period, signed and exact. */
  readonly displacement?: { readonly dx: Integer; readonly dy: Integer };
  /** Such as `c/8`, `31c/240` or `(2,1)c/6`, reduced or not. It matches in any direction. */
  readonly speed?: string;
}

export interface Verification {
  readonly verified: boolean;
  /** If the claim is false, what is true instead. */
  readonly reason?: string;
  /** The true least period and the shift in it, if the pattern was seen to recur. */
  readonly period?: bigint;
  readonly dx?: bigint;
  readonly dy?: bigint;
  readonly speed?: string;
  /** If a gun or a puffer was claimed: which the pattern is proved to be, from which generation, and what a period adds. */
  readonly kind?: "gun" | "puffer";
  readonly start?: bigint;
  readonly output?: readonly Output[];
  /** If the pattern does not recur as claimed: the cells that differ after the period, where they lie as loaded. */
  readonly mismatch?: { readonly cells: bigint; readonly bounds: Rect };
}

interface Claim {
  readonly kind?: "gun" | "puffer";
  readonly period: bigint;
  readonly displacement?: { readonly dx: bigint; readonly dy: bigint };
  readonly speed?: { readonly text: string; readonly motions: readonly Motion[] };
}

/** New nodes, a fraction of a second's worth, to spend on the true period of a pattern that does not recur as claimed. */
const HINT_WORK = 2e5;

function toClaim(options: VerifyOptions): Claim {
  checkOptions(options, { displacement: "object", speed: "string" });
  const { kind, period, displacement, speed } = options;
  if (kind !== undefined && kind !== "gun" && kind !== "puffer") {
    throw wrongArgument("the option kind", kind, '"gun" or "puffer"');
  }
  const claimed = toCount(period, "the period");
  if (claimed === 0n) throw badInput("the period must be at least 1: found 0");
  checkJump(claimed);
  if (displacement && speed !== undefined) throw badInput("a claim has a displacement or a speed, not both");
  return {
    kind,
    period: claimed,
    displacement: displacement && { dx: toInteger(displacement.dx, "dx"), dy: toInteger(displacement.dy, "dy") },
    speed: speed === undefined ? undefined : { text: speed.trim(), motions: speedsMeant(speed) },
  };
}

/** What `mostRepeats` is if the claim is true. */
function claimedRepeats({ period, displacement, speed }: Claim): bigint {
  const [rate] = speed?.motions ?? [{ period, dx: 0n, dy: 0n, ...displacement }];
  return mostRepeats({ period, dx: (rate.dx * period) / rate.period, dy: (rate.dy * period) / rate.period });
}

/** The shifts in one period that the claim allows. None, if it allows any, or its speed makes no whole number of cells. */
function claimedShifts({ period, displacement, speed }: Claim): Shift[] {
  return displacement ? [displacement] : shiftsAt(speed?.motions ?? [], period);
}

function withMismatch(verdict: Verification, mismatch: Verification["mismatch"]): Verification {
  return mismatch ? { ...verdict, mismatch } : verdict;
}

function generations(count: bigint): string {
  return `${formatInteger(count)} generation${count === 1n ? "" : "s"}`;
}

/** What is false in a claim about a pattern that has this motion, if anything is. */
function faultIn({ kind, period, displacement, speed }: Claim, motion: Motion): string | undefined {
  const { dx, dy } = motion;
  if (kind && kind !== kindOf(motion)) return `is a ${kindOf(motion)}, not a ${kind}`;
  if (motion.period !== period) {
    return `${kind ? "its engine " : ""}recurs after ${generations(motion.period)}, not ${formatInteger(period)}`;
  }
  if (displacement && (displacement.dx !== dx || displacement.dy !== dy)) {
    return `moves by (${dx}, ${dy}), not (${displacement.dx}, ${displacement.dy})`;
  }
  const name = speedOf(motion);
  if (!speed || speed.motions.some((meant) => speedOf(meant) === name)) return undefined;
  return name ? `travels at ${name}, not ${speed.text}` : `stays in place, and does not travel at ${speed.text}`;
}

function judge(claim: Claim, motion: Motion): Verification {
  const { period, dx, dy } = motion;
  const [reason, speed] = [faultIn(claim, motion), speedOf(motion)];
  return { verified: !reason, ...(reason && { reason }), period, dx, dy, ...(speed && { speed }) };
}

/** The verdict on a pattern that is not the same after the claimed period. `known` is its cycle, if that is known. */
function* refute(timeline: Timeline, claim: Claim, known?: Cycle): Work<Verification> {
  const { after, mismatch } = yield* timeline.at(claim.period, function* (later) {
    const mismatch = yield* mismatchBetween(timeline.origin, later, claimedShifts(claim));
    return { after: yield* timeline.livePopulation(later), mismatch };
  });
  return withMismatch(yield* truthInstead(timeline, claim, after, known), mismatch);
}

/** What such a pattern does instead. Its population after the claimed period is `after`. */
function* truthInstead(timeline: Timeline, claim: Claim, after: bigint, known?: Cycle): Work<Verification> {
  const before = yield* timeline.livePopulationAt(0n);
  const outcome: Outcome = known
    ? { kind: "cycle", cycle: known }
    : yield* survey(timeline, { ...DEFAULT_LIMITS, effort: HINT_WORK, steadyEffort: HINT_WORK });
  if (outcome.kind === "cycle" && outcome.cycle.start === 0n) return judge(claim, outcome.cycle);

  let instead = `its population goes from ${formatInteger(before)} to ${formatInteger(after)}`;
  if (before === after) instead = "its population is the same, but the pattern is not";
  if (outcome.kind === "dies") instead = `it dies after ${generations(outcome.start)}`;
  if (outcome.kind === "cycle") {
    const { period, start } = outcome.cycle;
    instead = `it has period ${formatInteger(period)}, but only after ${generations(start)}`;
  }
  return { verified: false, reason: `does not recur after ${generations(claim.period)}: ${instead}` };
}

/** What a pattern is, where a gun or a puffer was claimed and none was found. */
function insteadOfEmitter(timeline: Timeline, fate: Exclude<Fate, { kind: "emits" }>): string {
  if (fate.kind === "dies") return `it dies after ${generations(fate.start)}`;
  if (fate.kind === "settles") return `it settles into ash and escaping ships after ${generations(fate.start)}`;
  if (fate.kind === "cycle") {
    const { period, start } = fate.cycle;
    return `it recurs as a whole every ${generations(period)}${start > 0n ? `, after ${generations(start)}` : ""}`;
  }
  if (timeline.origin.store.rule.grid) return "none is looked for on a bounded grid";
  return fate.reason ?? `none was found within ${generations(fate.searched)}`;
}

/** The verdict on a claim of a gun or a puffer. It may take any time to start up. */
function* verifyEmitter(timeline: Timeline, claim: Claim): Work<Verification> {
  const fate = yield* fateOf(timeline, DEFAULT_LIMITS, { hint: claim.period });
  if (fate.kind === "emits") {
    const { emitter } = fate;
    const [kind, { start, output, period, reason }] = [kindOf(emitter), emitter];
    if (!reason) return { ...judge(claim, emitter), kind, start, output };
    return { verified: false, reason: `seems to be a ${kind} of period ${formatInteger(period)}, but ${reason}` };
  }
  const reason = `is not ${fate.kind === "unknown" ? "proved to be " : ""}a ${claim.kind}: ${insteadOfEmitter(timeline, fate)}`;
  const shifts = claim.kind === "gun" ? [{ dx: 0n, dy: 0n }] : claimedShifts(claim);
  const mismatch = yield* timeline.at(claim.period, (later) => mismatchBetween(timeline.origin, later, shifts));
  return withMismatch({ verified: false, reason }, mismatch);
}

function verifyJob(universe: Universe, options: VerifyOptions): Work<Verification> {
  checkUniverse(universe);
  checkJobOptions(options);
  const claim = toClaim(options);
  return analysisJob(universe, function* (timeline) {
    const { origin } = timeline;
    if ((yield* timeline.livePopulation(origin)) === 0n) return { verified: false, reason: "the pattern is empty" };
    if (claim.kind) return yield* verifyEmitter(timeline, claim);
    const known = yield* lookForParts(timeline, claim.period);
    timeline.fraction = () => fractionDone(origin, timeline.furthest - origin.generation, claim.period);
    const motion = yield* leastPeriod(timeline, 0n, claim.period, claimedRepeats(claim));
    if (!motion) return yield* refute(timeline, claim, known);
    const mismatch = yield* mismatchOfMotion(origin, motion, claim.period, claimedShifts(claim));
    return withMismatch(judge(claim, motion), mismatch);
  });
}

/** Checks a claim exactly, for a ship or an oscillator in one run of the period, and leaves the universe as it was. */
export function verify(universe: Universe, options: VerifyOptions): Verification {
  return runSync(verifyJob(universe, options), options);
}

/** Like `verify`, but keeps the event loop alive. */
export async function verifyAsync(universe: Universe, options: VerifyOptions): Promise<Verification> {
  return runAsync(verifyJob(universe, options), options);
}
