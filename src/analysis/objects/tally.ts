import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import type { LocalCell } from "../../pattern/local-cells.js";
import type { Rect } from "../../pattern/tree.js";
import type { Grid } from "../../rules/model/rule.js";
import { Store } from "../../store/store.js";
import { leastPeriod } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";
import { withTimeline } from "../period/timeline.js";
import { WorkBudget } from "../period/work-budget.js";
import { using } from "../period/worlds.js";
import { settle } from "./ash.js";
import { boxOf } from "./cell-lists.js";
import { objectKey } from "./naming.js";
import { type Orbit, OrbitFinder, orbitFrom, type PlacedOrbit, worldOf } from "./orbits.js";
import { objectsIn } from "./separate.js";

/** The work allowed for taking apart a pattern that is periodic as a whole. */
const SORTING_EFFORT = 2e7;
/** The longest period at which a part of a bounded grid is recognised as an object of the plane. */
const LONGEST_ON_GRID = 1024;

/** Counts objects by their keys. */
export class Tally {
  private readonly counts = new Map<string, number>();
  private readonly keys = new Map<Orbit, readonly string[]>();

  /** The commonest first. */
  get objects(): Record<string, number> {
    return Object.fromEntries([...this.counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)));
  }

  /** `store` is the one, without a grid, in which the pieces were found. */
  *addPieces(store: Store, pieces: readonly PlacedOrbit[]): Work<void> {
    for (const { shape } of pieces) {
      let keys = this.keys.get(shape);
      if (!keys) {
        const found: string[] = [];
        for (const localCells of yield* objectsIn(store, shape))
          found.push(yield* this.keyOf(store, localCells, shape));
        keys = found;
        this.keys.set(shape, keys);
      }
      for (const key of keys) this.add(key);
    }
  }

  /** Counts a pattern that is periodic as a whole. If it is too large to take apart, it is one object. */
  *addCycle(world: World, motion: Motion): Work<void> {
    const { store } = world;
    const { grid } = store.rule;
    if (!grid && motion.dx === 0n && motion.dy === 0n) {
      const ash = yield* settle(
        world,
        new OrbitFinder(store, Number(motion.period), new WorkBudget(SORTING_EFFORT / 3)),
      );
      if (ash) return yield* this.addPieces(store, ash.pieces);
    }
    const box = bounds(world.tree) as Rect;
    const shape = yield* orbitFrom(world, motion, { x: grid?.width ? 0n : box.x, y: grid?.height ? 0n : box.y });
    if (!shape) this.add(yield* objectKey(world, motion));
    else if (grid) yield* this.addOnGrid(store, grid, shape);
    else yield* this.addPieces(store, [{ shape, x: 0, y: 0 }]);
  }

  /** An object of a grid goes by the key that it has on the plane, unless it depends on the grid's edges. */
  private *addOnGrid(store: Store, grid: Grid, shape: Orbit): Work<void> {
    const plane = new Store({ ...store.rule, grid: undefined }, store.options);
    const finder = new OrbitFinder(
      plane,
      Math.min(shape.phases.length, LONGEST_ON_GRID),
      new WorkBudget(SORTING_EFFORT / 3),
    );
    for (const localCells of yield* objectsIn(store, shape)) {
      const own = yield* this.alone(store, localCells, shape, (world, motion) =>
        orbitFrom(world, motion, { x: 0n, y: 0n }),
      );
      const piece = own && (yield* onPlane(own, grid, finder));
      if (piece) yield* this.addPieces(plane, [piece]);
      else this.add(yield* this.keyOf(store, localCells, shape));
    }
  }

  private keyOf(store: Store, localCells: readonly LocalCell[], shape: Orbit): Work<string> {
    return this.alone(store, localCells, shape, (world, motion) => objectKey(world, motion));
  }

  /** Runs `use` on one object of a shape, with its own least period. */
  private alone<T>(
    store: Store,
    localCells: readonly LocalCell[],
    { phases, odd }: Orbit,
    use: (world: World, motion: Motion) => Work<T>,
  ): Work<T> {
    return using(worldOf(store, localCells, odd), function* (world) {
      const motion = yield* withTimeline(world, (timeline) => leastPeriod(timeline, 0n, BigInt(phases.length)));
      return yield* use(world, motion as Motion);
    });
  }

  private add(key: string): void {
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }
}

/** The piece that some phase of an object is on the plane, if it has the same populations there as on its grid. */
function* onPlane({ phases, odd }: Orbit, grid: Grid, finder: OrbitFinder): Work<PlacedOrbit | undefined> {
  for (let time = 0; time < phases.length && !finder.exhausted; time++) {
    const piece = yield* finder.piece(unwrapped(phases[time], grid), odd !== (time % 2 === 1));
    const free = piece?.shape.phases;
    if (!free || phases.length % free.length !== 0) continue;
    if (phases.every((_, i) => phases[(time + i) % phases.length].length === free[i % free.length].length))
      return piece;
  }
  return undefined;
}

/** An object that lies across the seams of a torus, put together again. */
function unwrapped(
  localCells: readonly LocalCell[],
  { shape, width, height, shiftX, shiftY }: Grid,
): readonly LocalCell[] {
  if (shape !== "torus") return localCells;
  const { left, top, right, bottom } = boxOf(localCells);
  const acrossX = width !== 0 && right - left > width / 2;
  const acrossY = height !== 0 && bottom - top > height / 2;
  return localCells.map(({ x, y, state }) => {
    const [east, south] = [Number(acrossX && x < 0), Number(acrossY && y < 0)];
    return { x: x + east * width - south * shiftX, y: y + south * height - east * shiftY, state };
  });
}
