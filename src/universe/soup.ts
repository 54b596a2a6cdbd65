// Random patterns. Each cell is a function of the seed and its position alone, in 32-bit integer arithmetic. People
// quote seeds, so that function must never change.
import { checkOptions, wrongArgument } from "../base/arguments.js";
import { bitLength, greatest } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { checkJobOptions, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { type Integer, toCount } from "../base/read-numbers.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import type { Tree } from "../pattern/tree.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import type { UniverseOptions } from "./options.js";
import { Universe } from "./universe.js";

export interface SoupOptions extends UniverseOptions, JobOptions {
  /** Any text. A number stands for its decimal digits. Default: 0. */
  readonly seed?: string | number | bigint;
  /** The chance that a cell is alive, from 0 to 1. Default: 0.5. */
  readonly density?: number;
}

const MOST_SIDE_BITS = 30;
const MOST_CELLS_BITS = 34;
/** A square of this level is built with no pause. */
const UNBROKEN_LEVEL = 7;
const GOLDEN_RATIO = 0x9e3779b9;

/** The last stage of MurmurHash3, after which every bit depends on every other. */
function mixed(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

class Soup {
  private readonly keys: Int32Array;
  private readonly threshold: number;
  private readonly pauses = new PauseCounter();

  constructor(
    private readonly store: Store,
    private readonly width: number,
    private readonly height: number,
    { seed = 0, density = 0.5 }: SoupOptions,
  ) {
    const bytes = new TextEncoder().encode(String(seed));
    this.keys = Int32Array.of(1, 2).map((start) =>
      bytes.reduce((key, byte) => mixed(key + GOLDEN_RATIO) ^ byte, start),
    );
    this.keys = this.keys.map(mixed);
    this.threshold = Math.round(density * 2 ** 32);
  }

  /** The node of `level` whose top-left cell is (x, y), counted from the soup's own. */
  *square(level: number, x: number, y: number): Work<NodeId> {
    if (level <= UNBROKEN_LEVEL || x >= this.width || y >= this.height) {
      if (this.pauses.isDue(256)) yield;
      return this.smallSquare(level, x, y);
    }
    const half = 2 ** (level - 1);
    const children: NodeId[] = [];
    for (let q = 0; q < 4; q++) children.push(yield* this.square(level - 1, x + half * (q & 1), y + half * (q >> 1)));
    return this.store.join(children[0], children[1], children[2], children[3]);
  }

  private smallSquare(level: number, x: number, y: number): NodeId {
    const { store } = this;
    if (x >= this.width || y >= this.height) return 0;
    if (level === store.leaves.level) return store.leaves.fromRows((row) => this.leafRow(x, y + row));
    const half = 1 << (level - 1);
    const child = (q: number): NodeId => this.smallSquare(level - 1, x + half * (q & 1), y + half * (q >> 1));
    return store.join(child(0), child(1), child(2), child(3));
  }

  private leafRow(left: number, y: number): number {
    const { side, cellBits } = this.store.leaves;
    if (y >= this.height) return 0;
    const first = mixed(this.keys[0] + Math.imul(y, GOLDEN_RATIO));
    const second = mixed(this.keys[1] ^ first);
    let row = 0;
    for (let x = Math.min(left + side, this.width) - 1; x >= left; x--) {
      const chance = mixed(mixed(first + Math.imul(x, GOLDEN_RATIO)) ^ second) >>> 0;
      row = (row << cellBits) | Number(chance < this.threshold);
    }
    return row;
  }
}

/** An empty universe, and the job that fills it. */
function prepare(widthGiven: Integer, heightGiven: Integer, options: SoupOptions): [Universe, Work<void>] {
  checkOptions(options, { density: "number" });
  checkJobOptions(options);
  const { seed = 0, density = 0.5 } = options;
  if (typeof seed !== "string" && typeof seed !== "bigint" && !Number.isSafeInteger(seed)) {
    throw wrongArgument("the option seed", seed, "text or a whole number");
  }
  if (!(density >= 0 && density <= 1)) throw badInput(`the density must be from 0 to 1: found ${density}`);
  const [width, height] = [toCount(widthGiven, "the width"), toCount(heightGiven, "the height")];
  const side = greatest(width, height);
  if (width * height === 0n || side > 2 ** MOST_SIDE_BITS || width * height > 2 ** MOST_CELLS_BITS) {
    const limits = `sides from 1 to 2^${MOST_SIDE_BITS}, and at most 2^${MOST_CELLS_BITS} cells`;
    throw badInput(`cannot make a soup of ${width}x${height} cells: expected ${limits}`);
  }
  const universe = Universe.empty(options);
  const { store } = universe.world;
  const { grid, name } = store.rule;
  if (grid && (width > (grid.width || width) || height > (grid.height || height))) {
    throw badInput(`a soup of ${width}x${height} cells does not fit on the grid of ${name}`);
  }
  const cells = new Soup(store, Number(width), Number(height), options);
  const level = Math.max(store.leaves.level, bitLength(side - 1n));
  const work = universe.world.update(function* (): Work<Tree> {
    return { store, node: yield* cells.square(level, 0, 0), level, x: -(width / 2n), y: -(height / 2n) };
  });
  return [universe, work];
}

/**
 * A rectangle of random cells in state 1, the same for the same seed on every machine and in every release. It is
 * centred as a bounded grid is, so one of a grid's size fills it.
 */
export function soup(width: Integer, height: Integer, options: SoupOptions = {}): Universe {
  const [universe, work] = prepare(width, height, options);
  universe.perform(work, options);
  return universe;
}

/** Like `soup`, but keeps the event loop alive. */
export async function soupAsync(width: Integer, height: Integer, options: SoupOptions = {}): Promise<Universe> {
  const [universe, work] = prepare(width, height, options);
  await universe.performAsync(work, options);
  return universe;
}
