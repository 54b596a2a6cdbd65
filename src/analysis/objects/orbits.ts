import type { World } from "../../algorithms/seam/world.js";
import { divideDown, greatest, least } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import { type Cell, stateAt } from "../../pattern/cells.js";
import type { Rect } from "../../pattern/tree.js";
import type { Store } from "../../store/store.js";
import { recurrence } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";
import type { WorkBudget } from "../period/work-budget.js";
import { step, using } from "../period/worlds.js";
import {
  CELL_BYTES,
  CELLS_BETWEEN_PAUSES,
  type Claim,
  inRowOrder,
  listBytes,
  listCells,
  moved,
  withWorldOf,
} from "./cell-lists.js";
import { slid, type Track, trackAround } from "./meetings.js";
import { parityAt } from "./parity.js";

/** All the phases of a pattern that is proved periodic when it is alone on the plane. */
export interface Orbit extends Motion {
  readonly phases: ReadonlyArray<readonly Cell[]>;
  /** Whether the first phase is at an odd generation of a rule that alternates. */
  readonly odd: boolean;
  readonly track: Track;
}

/** An orbit, moved by (x, y). */
export interface PlacedOrbit {
  readonly orbit: Orbit;
  readonly x: bigint;
  readonly y: bigint;
  /** The time of its first phase. Default: 0. */
  readonly since?: bigint;
}

/** An orbit is not listed if its period times its first population is above this. */
const MOST_ORBIT_CELLS = 2_000_000n;
/** Larger groups of cells seldom come twice, so they are not remembered. */
const MOST_REMEMBERED_CELLS = 10_000;
/** What remembering a group takes, besides the characters of its key. */
const ENTRY_BYTES = 300;

/** The phase that an orbit is in at any time, in the past too, before it is moved. */
export function phaseAt({ phases, period }: Orbit, time: bigint): readonly Cell[] {
  return phases[Number(((time % period) + period) % period)];
}

export function cellsAt({ orbit, x, y, since = 0n }: PlacedOrbit, time: bigint): Iterable<Cell> {
  const cycles = divideDown(time - since, orbit.period);
  return moved(phaseAt(orbit, time - since), x + cycles * orbit.dx, y + cycles * orbit.dy);
}

export function* allCellsAt(orbits: readonly PlacedOrbit[], time: bigint): Generator<Cell> {
  for (const placed of orbits) yield* cellsAt(placed, time);
}

export function populationAt(orbits: readonly PlacedOrbit[], time: bigint): bigint {
  return BigInt(orbits.reduce((sum, { orbit, since = 0n }) => sum + phaseAt(orbit, time - since).length, 0));
}

/** About the memory that these take. Many may share one orbit. */
export function bytesOf(orbits: readonly PlacedOrbit[]): number {
  const phases = [...new Set(orbits.map(({ orbit }) => orbit))].flatMap((orbit) => orbit.phases);
  return phases.reduce((sum, cells) => sum + ENTRY_BYTES + CELL_BYTES * cells.length, CELL_BYTES * orbits.length);
}

/** Whether a world has all the cells that an orbit has at a time, whatever else it has. */
export function* isIn(world: World, placed: PlacedOrbit, time: bigint): Work<boolean> {
  const tree = yield* world.toTree();
  let count = 0;
  for (const { x, y, state } of cellsAt(placed, time)) {
    spend(1);
    if (stateAt(tree, x, y) !== state) return false;
    if (++count % CELLS_BETWEEN_PAUSES === 0) yield;
  }
  yield;
  return true;
}

export function trackOf({ orbit: { track }, x, y, since = 0n }: PlacedOrbit): Track {
  return slid(track, x * track.period - since * track.dx, y * track.period - since * track.dy);
}

/** The same for two lists of cells in row order just if one is the other, shifted. */
export function shapeOf(cells: readonly Cell[]): string {
  const [{ x, y }] = cells;
  return cells.map((cell) => `${cell.x - x},${cell.y - y},${cell.state}`).join(" ");
}

function longerSide(world: World): bigint {
  const { width, height } = world.bounds() as Rect;
  return greatest(width, height);
}

/**
 * Runs groups of cells alone on the plane, each distinct one once. What it finds is proved. Where it gives up, nothing
 * is known, so its callers must claim nothing.
 */
export class OrbitFinder {
  private readonly known = new Map<string, Orbit | undefined>();

  /** `store` has no grid. `claim` must last as long as the finder and the orbits that it has found. */
  constructor(
    readonly store: Store,
    readonly longestPeriod: bigint,
    readonly budget: WorkBudget,
    readonly claim: Claim,
  ) {}

  /** The orbit whose first phase is these cells, of which there is at least one. */
  *find(group: readonly Cell[], odd: boolean): Work<PlacedOrbit | undefined> {
    const isRemembered = group.length <= MOST_REMEMBERED_CELLS;
    const cells = isRemembered ? inRowOrder(group) : group;
    const [{ x: firstX, y }] = cells;
    const x = firstX - parityAt(this.store.rule, firstX, y);
    const run = (): Work<Orbit | undefined> =>
      withWorldOf(this.store, moved(cells, -x, -y), odd, (world) => this.orbitOf(world));
    let orbit: Orbit | undefined;
    if (isRemembered) {
      const key = `${odd} ${firstX - x} ${shapeOf(cells)}`;
      if (!this.known.has(key)) {
        this.claim(ENTRY_BYTES + key.length);
        this.known.set(key, yield* run());
      }
      orbit = this.known.get(key);
    } else orbit = yield* run();
    yield;
    return orbit && { orbit, x, y };
  }

  /** Gives up early on what dies, falls into a cycle that it did not start in, or outgrows any plausible phase. */
  private *orbitOf(first: World): Work<Orbit | undefined> {
    const reach = BigInt(this.store.rule.reach);
    const widest = 2n * longerSide(first) + 64n * reach;
    const cells = yield* first.population();
    const longest = least(this.longestPeriod, MOST_ORBIT_CELLS / cells);
    // Brent's way to find a cycle: `marker` is the world at the latest power of two.
    const [world, marker] = [first.clone(), first.clone()];
    let markerCells = cells;
    try {
      for (let time = 1; time <= longest && !this.budget.isExhausted; time++) {
        yield* step(world);
        const now = yield* world.population();
        const motion = now === cells ? yield* recurrence(first, world) : undefined;
        if (motion) return yield* this.listPhases(first, motion);
        if (now === 0n || now > 8n * cells + 200n * reach * reach) break;
        if (now === markerCells && (yield* recurrence(marker, world))) break;
        if ((time & (time - 1)) === 0) {
          if (longerSide(world) > widest) break;
          marker.become(world);
          markerCells = now;
        }
      }
      return undefined;
    } finally {
      world.dispose();
      marker.dispose();
    }
  }

  private *listPhases(first: World, motion: Motion): Work<Orbit | undefined> {
    const { claim } = this;
    // Later phases may be larger than the first.
    if (2 * Number(motion.period) * (yield* listBytes(first)) > this.store.budget.room) return undefined;
    return yield* using(first.clone(), function* (world) {
      const phases: Cell[][] = [];
      const boxes: Rect[] = [];
      while (phases.length < motion.period) {
        claim(ENTRY_BYTES);
        phases.push(yield* listCells(world, claim));
        boxes.push(world.bounds() as Rect);
        yield* step(world);
      }
      return { ...motion, phases, odd: first.odd, track: trackAround(boxes, motion) };
    });
  }
}
