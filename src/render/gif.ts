import gifenc from "gifenc";
import { analysisJob } from "../analysis/job.js";
import { DEFAULT_LIMITS, type Limits, limitsFor, survey } from "../analysis/survey.js";
import { type Job, type JobOptions, runAsync, runSync, type Work } from "../engine/job.js";
import { jump } from "../engine/jump.js";
import type { World } from "../engine/world.js";
import { badInput } from "../errors.js";
import { bounds } from "../pattern/bounds.js";
import { hull, type Rect, shift, type Tree } from "../pattern/tree.js";
import { paceFor, type Universe } from "../universe.js";
import { checkFilm, type FilmOptions, frameTimes, type Motion } from "./film.js";
import { toIndexed } from "./ink.js";
import { checkPicture, divideDown, IMAGE_ROOM, layOut, type RenderOptions, type Room } from "./layout.js";
import { compose, pixelInks } from "./scene.js";

export interface GifOptions extends RenderOptions, FilmOptions, JobOptions {}

const FILM_ROOM: Room = { ...IMAGE_ROOM, width: 640, height: 640 };
/** A picture should not wait long for a period that may not exist. */
const BRIEF_SEARCH: Limits = { ...DEFAULT_LIMITS, steadyEffort: 4e6, effort: 3e5 };
/** Over all frames. */
const MAX_FILM_PIXELS = 2 ** 32;
const newEncoder = typeof gifenc === "function" ? gifenc : gifenc.GIFEncoder;

/** Throws if the options ask for an animation that cannot be made. */
export function checkGif(options: GifOptions): void {
  checkPicture(options);
  checkFilm(options);
  const { width = 1, height = 1, frames = 1 } = options;
  if (width * height * frames > MAX_FILM_PIXELS) {
    throw badInput(
      `${frames} frames of ${width}x${height} are too much: the limit is ${MAX_FILM_PIXELS} pixels in all`,
    );
  }
}

/** Looks for what repeats from the first frame on. */
function motionJob(universe: Universe, options: GifOptions): Job<Motion | undefined> {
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

function filmJob(universe: Universe, motion: Motion | undefined, options: GifOptions): Job<Uint8Array> {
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
      const layout = layOut(region ?? (yield* reach(first)), options, FILM_ROOM);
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

  return {
    work: work(),
    status: () => ({ store: world.store, generation: world.generation, fraction: done / (passes * times.length) }),
  };
}

/** The options for the work that follows a search begun at `started`. */
function afterSearch({ signal, onProgress, timeLimit }: JobOptions, started: number): JobOptions {
  const left = timeLimit && Math.max(Number.MIN_VALUE, timeLimit - (performance.now() - started) / 1000);
  return { signal, onProgress, timeLimit: left };
}

/** Draws an animated GIF. That of an oscillator or a spaceship loops without a seam. The universe stays as it was. */
export function renderGif(universe: Universe, options: GifOptions = {}): Uint8Array {
  const started = performance.now();
  const motion = runSync(motionJob(universe, options), options);
  return runSync(filmJob(universe, motion, options), afterSearch(options, started));
}

/** Like `renderGif`, but keeps the event loop alive. */
export async function renderGifAsync(universe: Universe, options: GifOptions = {}): Promise<Uint8Array> {
  const started = performance.now();
  const snapshot = universe.clone();
  try {
    const motion = await runAsync(motionJob(snapshot, options), options);
    return await runAsync(filmJob(snapshot, motion, options), afterSearch(options, started));
  } finally {
    snapshot.dispose();
  }
}
