import { jump } from "../algorithms/jump.js";
import { paceFor } from "../algorithms/seam/pace.js";
import type { World } from "../algorithms/seam/world.js";
import { motionFromStart } from "../analysis/motion.js";
import type { Motion } from "../analysis/period/speed.js";
import { withCellsIn } from "../analysis/populations.js";
import { divideDown } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { runAsync, runSync, type Work, withStatus } from "../base/job.js";
import { hull, type Rect, shift } from "../pattern/tree.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { type AnimationOptions, checkAnimation, DEFAULT_DELAY, frameTimes } from "./animation.js";
import { GifFile } from "./gif-file.js";
import { checkPicture, IMAGE_DEFAULTS, type Layout, layOut, type RenderOptions, type SizeDefaults } from "./layout.js";
import { layOutLegend } from "./legend.js";
import { Scratch } from "./sample.js";
import { type Claim, compose, sizeWithLegend, statesOf } from "./scene.js";
import { Styling } from "./styling.js";

export interface GifOptions extends RenderOptions, AnimationOptions {}

const ANIMATION_DEFAULTS: SizeDefaults = { ...IMAGE_DEFAULTS, width: 640, height: 640 };
/** Over all frames. */
const MAX_ANIMATION_PIXELS = 2 ** 32;
const AT_REST: Motion = { period: 1n, dx: 0n, dy: 0n };

/** Throws if the options ask for an animation that cannot be made. */
export function checkGif(options: GifOptions): void {
  checkPicture(options);
  checkAnimation(options);
  const { width = 1, height = 1, frames = 1 } = options;
  if (Number(width) * Number(height) * Number(frames) > MAX_ANIMATION_PIXELS) {
    throw badInput(
      `${frames} frames of ${width}x${height} are too much: the limit is ${MAX_ANIMATION_PIXELS} pixels in all`,
    );
  }
}

/** The whole cells that a camera has travelled, with a pattern of this motion, `time` generations from the start. */
function travelled({ period, dx, dy }: Motion, time: bigint): [x: bigint, y: bigint] {
  return [divideDown(dx * time, period), divideDown(dy * time, period)];
}

/** What a camera shows: where the cells go, and which of them. */
interface Shot {
  readonly layout: Layout;
  readonly region?: Rect;
}

/** The shot once the camera has also glided by the rest of a cell. Whole cells alone would make a slow ship jerk. */
function glided({ layout, region }: Shot, { period, dx, dy }: Motion, time: bigint): Shot {
  const zoom = BigInt(layout.zoom);
  const [x, y] = [dx, dy].map(
    (distance) => divideDown(distance * time * zoom, period) - divideDown(distance * time, period) * zoom,
  );
  return {
    layout: { ...layout, left: layout.left + x, top: layout.top + y },
    region: region && hull(region, { ...region, x: region.x + (x && 1n), y: region.y + (y && 1n) }),
  };
}

/** `motion` is that of the pattern and of the camera, if the pattern is known to repeat. `first` is not changed. */
function animate(first: World, motion: Motion | undefined, options: GifOptions): Work<Uint8Array> {
  const region = checkPicture(options);
  const times = frameTimes(options, motion?.period);
  const camera = motion ?? AT_REST;
  const passes = 1 + Number(!region) + Number(options.legend ?? false);
  let world = first;
  let framesDone = 0;

  /** Takes `world` to the generation of each frame in turn, and calls `use` there. */
  function* eachFrame(use: (time: bigint) => Work<void> | undefined): Work<void> {
    world = first.clone();
    const pace = paceFor(options);
    try {
      for (const time of times) {
        yield* jump(world, first.generation + time - world.generation, pace);
        yield* use(time) ?? [];
        framesDone++;
        yield;
      }
    } finally {
      world.dispose();
    }
  }

  /** The rectangle that holds every frame, as the camera sees it. Running the frames twice is cheap, given the memo. */
  function* boundsOfAllFrames(): Work<Rect | null> {
    let all: Rect | null = null;
    yield* eachFrame((time): undefined => {
      const box = world.bounds();
      if (!box) return;
      const [dx, dy] = travelled(camera, time);
      const seen = { ...box, x: box.x - dx, y: box.y - dy };
      // A camera that is part of the way to the next cell sees the pattern up to one cell further back.
      const [x, y] = [camera.dx, camera.dy].map((distance) => ((distance * time) % camera.period === 0n ? 0n : 1n));
      const swept = hull(seen, { ...seen, x: seen.x - x, y: seen.y - y });
      all = hull(all ?? swept, swept);
    });
    return all;
  }

  /** Calls `use` for each frame, with the cells that the camera sees and where they go. */
  function eachShot(still: Layout, use: (seen: World, layout: Layout) => Work<void>): Work<void> {
    return eachFrame(function* (time) {
      const shot = glided({ layout: still, region }, camera, time);
      const [dx, dy] = travelled(camera, time);
      const moved = world.clone();
      try {
        moved.tree = shift(yield* moved.toTree(), -dx, -dy);
        yield* withCellsIn(moved, shot.region, (seen) => use(seen, shot.layout));
      } finally {
        moved.dispose();
      }
    });
  }

  function* statesOfAllFrames(still: Layout): Work<number[]> {
    const states = new Set<number>();
    yield* eachShot(still, function* (seen) {
      for (const state of yield* statesOf(seen)) states.add(state);
    });
    return [...states].sort((a, b) => a - b);
  }

  function* encode(claim: Claim): Work<Uint8Array> {
    const still = layOut(region ?? (yield* boundsOfAllFrames()), options, ANIMATION_DEFAULTS);
    checkGif({ width: still.width, height: still.height, frames: times.length });
    const styling = new Styling(first.store.rule, still, options);
    const legend = options.legend ? layOutLegend(styling, yield* statesOfAllFrames(still), still.width) : undefined;
    const view = { layout: still, styling, legend, scratch: new Scratch() };
    const file = new GifFile(sizeWithLegend(view), Number(options.delay ?? DEFAULT_DELAY), claim);
    yield* eachShot(still, function* (seen, layout) {
      yield* file.addFrame(yield* compose(seen, { ...view, layout }));
    });
    return file.finish();
  }

  return withStatus(() => world.status(framesDone / (passes * times.length)), first.store.budget.claiming(encode));
}

export function* drawingGif(universe: Universe, options: GifOptions): Work<Uint8Array> {
  checkUniverse(universe);
  checkGif(options);
  const { maxGenerations, follow = true } = options;
  const snapshot = universe.clone();
  try {
    const motion = yield* motionFromStart(snapshot, maxGenerations);
    const isFollowed = follow || (motion?.dx === 0n && motion.dy === 0n);
    return yield* animate(snapshot.world, isFollowed ? motion : undefined, options);
  } finally {
    snapshot.dispose();
  }
}

/** Draws an animated GIF. That of an oscillator or a spaceship loops without a seam. The universe stays as it was. */
export function renderGif(universe: Universe, options: GifOptions = {}): Uint8Array {
  return runSync(drawingGif(universe, options), options);
}

/** Like `renderGif`, but keeps the event loop alive. */
export function renderGifAsync(universe: Universe, options: GifOptions = {}): Promise<Uint8Array> {
  return runAsync(drawingGif(universe, options), options);
}
