import { World } from "../../algorithms/seam/world.js";
import { greatest } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { complete, spend } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import type { LocalCell, Window } from "../../pattern/local-cells.js";
import { population } from "../../pattern/population.js";
import type { Rect } from "../../pattern/tree.js";
import type { Store } from "../../store/store.js";
import { recurrence } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";
import type { WorkBudget } from "../period/work-budget.js";
import { step, using } from "../period/worlds.js";
import { boxOf, localCellsOf, moved, shapeText, treeOf } from "./cell-lists.js";

/** A pattern that is periodic when it is alone, phase by phase. */
export interface Orbit {
  readonly phases: ReadonlyArray<readonly LocalCell[]>;
  readonly dx: number;
  readonly dy: number;
  /** Whether the first phase is at an odd generation of a rule that alternates. */
  readonly odd: boolean;
  /** A box that holds every cell at all times, if it moves smoothly at the shape's velocity. */
  readonly extent: Window;
}

/** A shape, moved to where it lies at time 0. */
export interface PlacedOrbit {
  readonly shape: Orbit;
  readonly x: number;
  readonly y: number;
}

/** The most cells, over all phases, that a shape may list. */
export const MOST_SHAPE_CELLS = 2_000_000;

/** The cells at any time, in the past too. */
export function cellsAt({ shape: { phases, dx, dy }, x, y }: PlacedOrbit, time: number): LocalCell[] {
  const cycles = Math.floor(time / phases.length);
  return moved(phases[time - cycles * phases.length], x + cycles * dx, y + cycles * dy);
}

export function worldOf(store: Store, localCells: readonly LocalCell[], odd: boolean): World {
  return new World(treeOf(store, localCells), odd ? 1n : 0n);
}

/** Lists the phases of a world that is known to have `motion`, counted from `origin`. Undefined if they are too many. */
export function orbitFrom(first: World, motion: Motion, origin: Pick<Rect, "x" | "y">): Work<Orbit | undefined> {
  return using(first.clone(), function* (world) {
    if (motion.period * complete(population(world.tree)) > MOST_SHAPE_CELLS) return undefined;
    const [period, dx, dy] = [motion.period, motion.dx, motion.dy].map(Number);
    const phases: LocalCell[][] = [];
    const corners: LocalCell[] = [];
    for (let time = 0; time < period; time++) {
      phases.push(localCellsOf(world.tree, origin));
      const { left, top, right, bottom } = boxOf(phases[time]);
      const both = [
        { x: left, y: top, state: 1 },
        { x: right - 1, y: bottom - 1, state: 1 },
      ];
      corners.push(...moved(both, (-dx * time) / period, (-dy * time) / period));
      spend(phases[time].length / 3);
      yield* step(world, 1n);
    }
    return { phases, dx, dy, odd: first.odd, extent: boxOf(corners) };
  });
}

/** Tries out groups of cells alone on the plane, each distinct one once. */
export class OrbitFinder {
  private readonly known = new Map<string, Orbit | undefined>();

  /** Periods up to `longest` are looked for, until `effort` has been spent. */
  constructor(
    readonly store: Store,
    readonly longest: number,
    private readonly budget: WorkBudget,
  ) {}

  get exhausted(): boolean {
    return this.budget.isExhausted;
  }

  /** The cells as a piece, if they are proved to recur. */
  *piece(localCells: readonly LocalCell[], odd: boolean): Work<PlacedOrbit | undefined> {
    const { left, top } = boxOf(localCells);
    const key = `${odd} ${shapeText(localCells)}`;
    spend((2 * localCells.length) / 3);
    if (!this.known.has(key)) {
      const alone = worldOf(this.store, moved(localCells, -left, -top), odd);
      this.known.set(key, yield* using(alone, (world) => this.shapeOf(world)));
    }
    yield;
    const shape = this.known.get(key);
    return shape && { shape, x: left, y: top };
  }

  /** Gives up early on what dies, falls into a cycle that it did not start in, or outgrows any plausible phase. */
  private *shapeOf(first: World): Work<Orbit | undefined> {
    const { width, height } = bounds(first.tree) as Rect;
    const widest = 2n * greatest(width, height) + 64n;
    const cells = complete(population(first.tree));
    const [world, landmark] = [first.clone(), first.clone()];
    try {
      for (let time = 1; time <= this.longest && !this.exhausted; time++) {
        yield* step(world, 1n);
        const now = complete(population(world.tree));
        const motion = now === cells ? yield* recurrence(first, world) : undefined;
        if (motion) return yield* orbitFrom(first, motion, { x: 0n, y: 0n });
        if (now === 0n || now > 8n * cells + 200n) break;
        if (now === complete(population(landmark.tree)) && (yield* recurrence(landmark, world))) break;
        if ((time & (time - 1)) === 0) {
          const box = bounds(world.tree) as Rect;
          if (greatest(box.width, box.height) > widest) break;
          [landmark.tree, landmark.generation] = [world.tree, world.generation];
        }
      }
      return undefined;
    } finally {
      world.dispose();
      landmark.dispose();
    }
  }
}
