import gifenc from "gifenc";
import { jump } from "../algorithms/jump.js";
import { paceFor } from "../algorithms/seam/pace.js";
import type { World } from "../algorithms/seam/world.js";
import { analysisJob } from "../analysis/period/job.js";
import type { Motion } from "../analysis/period/speed.js";
import { DEFAULT_LIMITS, type Limits, limitsFor, survey } from "../analysis/period/survey.js";
import { divideDown } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { runAsync, runSync, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { bounds } from "../pattern/bounds.js";
import { hull, type Rect, shift, type Tree } from "../pattern/tree.js";
import type { Universe } from "../universe/universe.js";
import { type AnimationOptions, checkAnimation, frameTimes } from "./animation.js";
import { checkPicture, IMAGE_ROOM, layOut, type RenderOptions, type Room } from "./layout.js";
import { toIndexed } from "./palette.js";
import { compose, pixelInks } from "./scene.js";

export interface GifOptions extends RenderOptions, AnimationOptions, JobOptions {}

const ANIMATION_ROOM: Room = { ...IMAGE_ROOM, width: 640, height: 640 };
/** A picture should not wait long for a period that may not exist. */
const BRIEF_SEARCH: Limits = { ...DEFAULT_LIMITS, steadyEffort: 4e6, effort: 3e5 };
/** Over all frames. */
const MAX_ANIMATION_PIXELS = 2 ** 32;
const newEncoder = typeof gifenc === "function" ? gifenc : gifenc.GIFEncoder;

/** Throws if the options ask for an animation that cannot be made. */
export function checkGif(options: GifOptions): void {
  checkPicture(options);
  checkAnimation(options);
  const { width = 1, height = 1, frames = 1 } = options;
  if (width * height * frames > MAX_ANIMATION_PIXELS) {
    throw badInput(
      `${frames} frames of ${width}x${height} are too much: the limit is ${MAX_ANIMATION_PIXELS} pixels in all`,
    );
  }
}

/** Looks for what repeats from the first frame on. */
function findMotion(universe: Universe, options: GifOptions): Work<Motion | undefined> {
  checkGif(options);
  const { maxGenerations, follow = true } = options;
  const limits = maxGenerations === undefined ? BRIEF_SEARCH : limitsFor(maxGenerations);
  return analysisJob(universe, function* (timeline) {
    const outcome = yield* survey(timeline, limits);
    if (outcome.kind !== "cycle") return undefined;
    const { start, dx, dy } = outcome.cycle;
    return start === 0n && (follow || (dx === 0n && dy === 0n)) ? outcome.cycle : undefined;
  });
}

function animate(universe: Universe, motion: Motion | undefined, options: GifOptions): Work<Uint8Array> {
  const region = checkPicture(options);
  const times = frameTimes(options, motion?.period);
  const { period = 1n, dx = 0n, dy = 0n } = motion ?? {};
  const passes = region ? 1 : 2;
  let world: World = universe.world;
  let done = 0;

  /** Shows `use` each frame's tree, moved back by the whole cells that the camera has travelled. */
  function* eachFrame(first: World, use: (tree: Tree, time: bigint) => void): Work<void> {
    world = first.clone();
    const pace = paceFor(options);
    try {
      for (const time of times) {
        yield* jump(world, first.generation + time - world.generation, pace);
        use(shift(world.tree, -divideDown(dx * time, period), -divideDown(dy * time, period)), time);
        done++;
        yield;
      }
    } finally {
      world.dispose();
    }
  }

  /** The rectangle that holds every frame. Running them twice is cheap, since the engine remembers. */
  function* reach(first: World): Work<Rect | null> {
    let all: Rect | null = null;
    yield* eachFrame(first, (tree, time) => {
      const box = bounds(tree);
      if (!box) return;
      const [x, y] = [dx, dy].map((distance) => ((distance * time) % period === 0n ? 0n : 1n));
      const swept = hull(box, { ...box, x: box.x - x, y: box.y - y });
      all = hull(all ?? swept, swept);
    });
    return all;
  }

  function* work(): Work<Uint8Array> {
    const first = universe.world.clone();
    try {
      const layout = layOut(region ?? (yield* reach(first)), options, ANIMATION_ROOM);
      const { width, height, zoom } = layout;
      checkGif({ width, height, frames: times.length });
      const encoder = newEncoder();
      yield* eachFrame(first, (tree, time) => {
        // The camera glides by pixels. Whole cells would make a slow ship jerk.
        const glide = (distance: bigint): bigint =>
          divideDown(distance * time * BigInt(zoom), period) - divideDown(distance * time, period) * BigInt(zoom);
        const [x, y] = [glide(dx), glide(dy)];
        const shown = region && hull(region, { ...region, x: region.x + (x && 1n), y: region.y + (y && 1n) });
        const scene = compose(tree, { ...layout, left: layout.left + x, top: layout.top + y }, shown, options.theme);
        const { indices, palette } = toIndexed(pixelInks(scene), scene.colors);
        encoder.writeFrame(indices, width, height, { palette, delay: options.delay ?? 80 });
      });
      encoder.finish();
      return encoder.bytes();
    } finally {
      first.dispose();
    }
  }

  return withStatus(() => world.status(done / (passes * times.length)), work());
}

function* gifJob(universe: Universe, options: GifOptions): Work<Uint8Array> {
  const snapshot = universe.clone();
  try {
    return yield* animate(snapshot, yield* findMotion(snapshot, options), options);
  } finally {
    snapshot.dispose();
  }
}

/** Draws an animated GIF. That of an oscillator or a spaceship loops without a seam. The universe stays as it was. */
export function renderGif(universe: Universe, options: GifOptions = {}): Uint8Array {
  return runSync(gifJob(universe, options), options);
}

/** Like `renderGif`, but keeps the event loop alive. */
export async function renderGifAsync(universe: Universe, options: GifOptions = {}): Promise<Uint8Array> {
  return runAsync(gifJob(universe, options), options);
}
