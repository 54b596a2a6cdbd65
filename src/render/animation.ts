// Which generations an animation shows.

import { checkJump } from "../algorithms/jump.js";
import { checkOptions } from "../base/arguments.js";
import { gcd, least } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { type Integer, toCount } from "../base/read-numbers.js";

export interface AnimationOptions {
  /** Default: one period, or 100 where there is none. */
  readonly frames?: number;
  /** Generations from frame to frame. Default: 1, or what spreads the frames over one period. */
  readonly step?: Integer;
  /** Milliseconds a frame, rounded to GIF's hundredths of a second. Default: 80. */
  readonly delay?: number;
  /** Whether the camera travels with a spaceship. Default: true. */
  readonly follow?: boolean;
  /** How far to look for a period. Default: as far as a little work allows, which is too little for a huge ship. */
  readonly maxGenerations?: Integer;
}

const MAX_FRAMES = 10_000;
const DEFAULT_FRAMES = 100;
/** A period up to this long is shown whole. */
const MOST_LOOP_FRAMES = 300;
/** Browsers slow down any GIF that is faster. */
const LEAST_DELAY = 20;
export const DEFAULT_DELAY = 80;
const MOST_DELAY = 600_000;

function framesOf({ frames }: AnimationOptions): number | undefined {
  return frames === undefined ? undefined : Number(frames);
}

function stepOf({ step }: AnimationOptions): bigint | undefined {
  return step === undefined ? undefined : toCount(step, "the step");
}

export function checkAnimation(options: AnimationOptions): void {
  checkOptions(options, { frames: "number", delay: "number", follow: "boolean" });
  const { delay } = options;
  const frames = framesOf(options);
  if (frames !== undefined && !(Number.isInteger(frames) && frames >= 1 && frames <= MAX_FRAMES)) {
    throw badInput(`an animation cannot have ${frames} frames: expected 1 to ${MAX_FRAMES}`);
  }
  if (delay !== undefined && !(delay >= LEAST_DELAY && delay <= MOST_DELAY)) {
    throw badInput(`a frame cannot last ${delay} milliseconds: expected ${LEAST_DELAY} to ${MOST_DELAY}`);
  }
  const step = stepOf(options);
  if (step === 0n) throw badInput("the step is 0: expected at least 1 generation between frames");
  checkJump(step ?? 1n);
}

/** As many frames as divide the period evenly, if enough do. */
function framesOver(period: bigint): number {
  if (period <= MOST_LOOP_FRAMES) return Number(period);
  for (let frames = MOST_LOOP_FRAMES; frames >= DEFAULT_FRAMES / 2; frames--) {
    if (period % BigInt(frames) === 0n) return frames;
  }
  return DEFAULT_FRAMES;
}

/** Each frame's generation, counted from the first. What the options leave open is chosen so that the animation loops. */
export function frameTimes(options: AnimationOptions, period: bigint | undefined): bigint[] {
  const times = (frames: number, time: (frame: bigint) => bigint): bigint[] =>
    Array.from({ length: frames }, (_, frame) => time(BigInt(frame)));
  const step = stepOf(options);
  if (period === undefined) return times(framesOf(options) ?? DEFAULT_FRAMES, (frame) => frame * (step ?? 1n));
  if (step === undefined) {
    const frames = framesOf(options) ?? framesOver(period);
    return times(frames, (frame) => (frame * period) / least(period, BigInt(frames)));
  }
  const loop = period / gcd(period, step);
  return times(framesOf(options) ?? (loop <= MAX_FRAMES / 10 ? Number(loop) : DEFAULT_FRAMES), (frame) => frame * step);
}
