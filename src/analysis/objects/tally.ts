import type { World } from "../../algorithms/seam/world.js";
import { least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import type { Grid } from "../../rules/model/rule.js";
import type { Store } from "../../store/store.js";
import { WALL, type Walls } from "../period/live-cells.js";
import { leastPeriod } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";
import { withTimeline } from "../period/timeline.js";
import { WorkBudget } from "../period/work-budget.js";
import { step, using } from "../period/worlds.js";
import { type Ash, settle } from "./ash.js";
import { type Claim, indexOfCell, listCells, moved, withWorldOf } from "./cell-lists.js";
import { unwrapped, wrapped } from "./grid-cells.js";
import { objectKey } from "./naming.js";
import { cellsAt, type Orbit, OrbitFinder, type PlacedOrbit } from "./orbits.js";
import { parityAt } from "./parity.js";
import { objectsIn, type SeparateObject } from "./separate.js";

/** How many there are of each object, by its key. The commonest is first. */
export type ObjectCounts = Record<string, number>;

/** New nodes to spend on looking for orbits, besides one for each cell of the pattern. */
const ORBIT_WORK = 7e6;
/** The longest period at which an object of a bounded grid is recognised as an object of the plane. */
const LONGEST_ON_GRID = 1024n;
const KEY_BYTES = 200;

function* motionOf(world: World, multiple: bigint): Work<Motion> {
  return (yield* withTimeline(world, (timeline) => leastPeriod(timeline, 0n, multiple))) as Motion;
}

/** Whether a world on a grid runs for a whole period just as an orbit does, with the plane wrapped around the grid. */
function runsAs(first: World, period: bigint, grid: Grid, placed: PlacedOrbit): Work<boolean> {
  return using(first.clone(), function* (world) {
    for (let time = 0n; time <= period; time++) {
      const matches = yield* world.store.budget.claiming(function* (claim) {
        const cells = yield* listCells(world, claim);
        const found = new Set<number>();
        for (const cell of cellsAt(placed, time)) {
          const { x, y, state } = wrapped(cell, grid);
          const index = indexOfCell(cells, x, y);
          if (index === undefined || cells[index].state !== state || found.has(index)) return false;
          found.add(index);
        }
        return found.size === cells.length;
      });
      if (!matches) return false;
      yield* step(world);
    }
    return true;
  });
}

/** The orbit of the plane that an object on a grid is, if the edges make no difference to it. */
function orbitOnPlane(first: World, period: bigint, grid: Grid, finder: OrbitFinder): Work<Orbit | undefined> {
  // The cell (0, 0) is even on the plane, but may be odd on the grid.
  const offset = parityAt(first.store.rule, 0n, 0n);
  return using(first.clone(), function* (world) {
    // A phase that lies across a seam may be in fragments, so each is tried.
    for (let time = 0n; time < period && !finder.budget.isExhausted; time++) {
      const orbit = yield* world.store.budget.claiming(function* (claim) {
        const cells = yield* listCells(world, (bytes) => claim(2 * bytes));
        for (const guess of new Set([unwrapped(cells, grid), cells])) {
          const placed = yield* finder.find(offset === 0n ? guess : [...moved(guess, offset, 0n)], world.odd);
          if (placed && (yield* runsAs(world, period, grid, { ...placed, x: placed.x - offset }))) return placed.orbit;
        }
        return undefined;
      });
      if (orbit) return orbit;
      yield* step(world);
    }
    return undefined;
  });
}

/** Counts objects by their keys. An object that needs neither walls nor a grid has the key that it has without them. */
class Tally {
  private readonly counts = new Map<string, number>();
  private readonly keysByOrbit = new Map<Orbit, readonly string[]>();
  private lent?: Store;

  constructor(
    private readonly store: Store,
    private readonly walls: Walls | undefined,
    private readonly claim: Claim,
  ) {}

  get objects(): ObjectCounts {
    return Object.fromEntries([...this.counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)));
  }

  *addAsh(ash: Ash): Work<void> {
    for (const { orbit } of ash) {
      this.add(yield* this.keysOfOrbit(this.store, orbit));
      yield;
    }
  }

  *addCycle(world: World, period: bigint): Work<void> {
    // Ash is the quick way, since each distinct orbit is then taken apart once, and over its own period.
    const work = new WorkBudget(ORBIT_WORK + Number(yield* world.population()));
    const isCounted = yield* this.store.budget.claiming((claim) =>
      this.addIfAsh(world, new OrbitFinder(this.store, period, work, claim)),
    );
    if (!isCounted) this.add(yield* this.keysIn(world, period));
  }

  dispose(): void {
    this.lent?.dispose();
  }

  private *addIfAsh(world: World, finder: OrbitFinder): Work<boolean> {
    const ash = this.store.rule.grid ? undefined : yield* settle(world, finder);
    if (ash) yield* this.addAsh(ash);
    return ash !== undefined;
  }

  /** A store for the rule with no grid and no walls. */
  private get plane(): Store {
    const { store, walls } = this;
    if (!walls && !store.rule.grid) return store;
    this.lent ??= store.lend({ ...(walls?.base ?? store.rule), grid: undefined });
    return this.lent;
  }

  private *keysOfOrbit(store: Store, orbit: Orbit): Work<readonly string[]> {
    const { phases, odd, period } = orbit;
    const keys =
      this.keysByOrbit.get(orbit) ?? (yield* withWorldOf(store, phases[0], odd, (world) => this.keysIn(world, period)));
    this.keysByOrbit.set(orbit, keys);
    return keys;
  }

  /** A key for each object of a periodic world. */
  private *keysIn(world: World, period: bigint): Work<string[]> {
    const keys: string[] = [];
    const keysOf = (object: SeparateObject): Work<readonly string[]> => this.keysOf(world, object);
    const claimKept = this.claim;
    yield* world.store.budget.claiming(function* (claim) {
      for (const object of yield* objectsIn(world, period, claim)) {
        for (const key of yield* keysOf(object)) {
          claimKept(KEY_BYTES + key.length);
          keys.push(key);
        }
      }
    });
    return keys;
  }

  /** Walls alone are no object. What is one object on a grid may be several on the plane. */
  private *keysOf({ store, odd }: World, { cells, period }: SeparateObject): Work<readonly string[]> {
    const walls = this.walls ? cells.filter(({ state }) => state === WALL).length : 0;
    if (walls === cells.length) return [];
    const home = walls > 0 || store.rule.grid ? store : this.plane;
    return yield* withWorldOf(home, cells, odd, (world) => this.keysAlone(world, period, walls > 0));
  }

  private *keysAlone(world: World, multiple: bigint, hasWalls: boolean): Work<readonly string[]> {
    const { grid } = world.store.rule;
    const motion = yield* motionOf(world, multiple);
    if (grid && !hasWalls) {
      const longest = least(motion.period, LONGEST_ON_GRID);
      const finder = new OrbitFinder(this.plane, longest, new WorkBudget(ORBIT_WORK), this.claim);
      const orbit = yield* orbitOnPlane(world, motion.period, grid, finder);
      if (orbit) return yield* this.keysOfOrbit(this.plane, orbit);
    }
    return [yield* objectKey(world, motion)];
  }

  private add(keys: readonly string[]): void {
    for (const key of keys) this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }
}

function count(store: Store, walls: Walls | undefined, fill: (tally: Tally) => Work<void>): Work<ObjectCounts> {
  return store.budget.claiming((claim) =>
    using(new Tally(store, walls, claim), function* (tally) {
      yield* fill(tally);
      return tally.objects;
    }),
  );
}

/** The objects in ash that was found in `store`. */
export function countAsh(store: Store, ash: Ash, walls?: Walls): Work<ObjectCounts> {
  return count(store, walls, (tally) => tally.addAsh(ash));
}

/** The objects in a world that is proved to recur after `period`. */
export function countCycle(world: World, period: bigint, walls?: Walls): Work<ObjectCounts> {
  return count(world.store, walls, (tally) => tally.addCycle(world, period));
}
