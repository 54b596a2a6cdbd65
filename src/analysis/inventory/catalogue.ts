// What objects a shape is made of, if it is periodic alone. They are parted and keyed as in a census.

import type { World } from "../../algorithms/seam/world.js";
import { abs, gcd, greatest, least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import type { Store } from "../../store/store.js";
import { boxOf, type Claim, listCells, withWorldOf } from "../objects/cell-lists.js";
import { AT_REST, sameVelocity } from "../objects/meetings.js";
import { objectKey } from "../objects/naming.js";
import { objectsIn, type SeparateObject } from "../objects/separate.js";
import { WALL, type Walls } from "../period/live-cells.js";
import { leastPeriod } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";
import { withTimeline } from "../period/timeline.js";
import { step, using } from "../period/worlds.js";
import { motionAlone } from "./alone.js";
import type { FoundObject } from "./fields.js";
import type { Shape } from "./shapes.js";

/** Unless a longest period is given: the longest that is looked for, and the most that it times the cells may be. */
const DEFAULT_LONGEST = 4096n;
const MOST_CELLS_IN_ALL_PHASES = 2_000_000n;
const OBJECT_BYTES = 300;

/** The objects of a shape, placed as if the corner of its box were at (0, 0). */
export interface Contents {
  readonly objects: readonly FoundObject[];
  /** The live cells that are in them. */
  readonly cells: number;
}

type Kind = Omit<FoundObject, "x" | "y">;

/** The number of the path through (x, y) in the direction of a motion. It is the same for the opposite direction. */
function laneThrough(x: bigint, y: bigint, { dx, dy }: Motion): bigint {
  if (dy === 0n) return y;
  return (abs(dy) * x - (dy < 0n ? -dx : dx) * y) / gcd(dx, dy);
}

export function movedObject(object: FoundObject, x: bigint, y: bigint): FoundObject {
  const moved = { ...object, x: object.x + x, y: object.y + y };
  return object.lane === undefined ? moved : { ...moved, lane: object.lane + laneThrough(x, y, object) };
}

/** The lowest-numbered path that any cell of a ship is ever on. */
function laneOf(ship: World, motion: Motion): Work<bigint> {
  return using(ship.clone(), function* (world) {
    let lowest: bigint | undefined;
    for (let time = 0n; time < motion.period; time++) {
      const cells = yield* world.store.budget.claiming((claim) => listCells(world, claim));
      const lanes = cells.map(({ x, y }) => laneThrough(x, y, motion));
      lowest = lanes.reduce(least, lowest ?? lanes[0]);
      yield* step(world);
    }
    return lowest as bigint;
  });
}

export interface CatalogueOptions {
  /** Whether the shapes are of an odd generation of a rule that alternates. */
  readonly odd: boolean;
  readonly walls?: Walls;
  readonly maxPeriod?: bigint;
  readonly claim: Claim;
}

/** Runs each distinct shape once, on the plane. It must be disposed of. */
export class Catalogue {
  private readonly known = new Map<Shape, Contents | undefined>();
  /** The pattern's rule without its grid, and the same without walls either. */
  private readonly plane: Store;
  private plain?: Store;

  constructor(
    private readonly store: Store,
    private readonly options: CatalogueOptions,
  ) {
    this.plane = store.rule.grid ? store.lend({ ...store.rule, grid: undefined }) : store;
  }

  /** Undefined unless the shape is periodic alone. */
  *contentsOf(shape: Shape): Work<Contents | undefined> {
    if (!this.known.has(shape)) this.known.set(shape, yield* this.withShape(shape, (world) => this.find(world, shape)));
    return this.known.get(shape);
  }

  /** Whether the shape, as a whole, is a ship. */
  *flies(shape: Shape): Work<boolean> {
    const motion = yield* this.withShape(shape, (world) => this.motionOf(world, shape));
    return motion !== undefined && !sameVelocity(motion, AT_REST);
  }

  dispose(): void {
    if (this.plane !== this.store) this.plane.dispose();
    this.plain?.dispose();
  }

  private withShape<T>(shape: Shape, use: (world: World) => Work<T>): Work<T> {
    return withWorldOf(this.plane, shape.cells(), this.options.odd, use);
  }

  private motionOf(world: World, shape: Shape): Work<Motion | undefined> {
    const affordable = greatest(1n, MOST_CELLS_IN_ALL_PHASES / BigInt(shape.population));
    return motionAlone(world, this.options.maxPeriod ?? least(DEFAULT_LONGEST, affordable));
  }

  private *find(world: World, shape: Shape): Work<Contents | undefined> {
    const { walls, claim } = this.options;
    const motion = yield* this.motionOf(world, shape);
    if (!motion) return undefined;
    const describe = (part: SeparateObject, hasWalls: boolean): Work<Kind> => this.describe(part, hasWalls);
    return yield* this.plane.budget.claiming(function* (claimForLists) {
      const objects: FoundObject[] = [];
      let cells = 0;
      for (const part of yield* objectsIn(world, motion.period, claimForLists)) {
        // Walls alone are no object.
        const live = walls ? part.cells.filter(({ state }) => state !== WALL) : part.cells;
        if (live.length === 0) continue;
        const { x, y } = boxOf(live);
        const { code, ...rest } = yield* describe(part, live.length < part.cells.length);
        claim(OBJECT_BYTES + code.length);
        objects.push(movedObject({ code, x, y, ...rest }, BigInt(-shape.parity), 0n));
        cells += live.length;
      }
      return { objects, cells };
    });
  }

  /** An object that needs no wall has the key that it has under the base rule. */
  private describe({ cells, period }: SeparateObject, hasWalls: boolean): Work<Kind> {
    const { walls, odd } = this.options;
    if (walls && !hasWalls) this.plain ??= this.store.lend({ ...walls.base, grid: undefined });
    return withWorldOf((!hasWalls && this.plain) || this.plane, cells, odd, function* (world) {
      const motion = (yield* withTimeline(world, (timeline) => leastPeriod(timeline, 0n, period))) as Motion;
      const kind = { code: yield* objectKey(world, motion), ...motion };
      return sameVelocity(motion, AT_REST) ? kind : { ...kind, lane: yield* laneOf(world, motion) };
    });
  }
}
