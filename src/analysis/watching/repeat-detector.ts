import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { sameCells } from "../../pattern/combine.js";
import { type Rect, shift } from "../../pattern/tree.js";
import { keepsFuture } from "../../rules/model/rule.js";

/** Only one world in so many is looked at, so that a run that never repeats pays next to nothing. */
const SPACING = 16;

interface Sighting {
  readonly world: World;
  readonly population: bigint;
  readonly box: Rect | null;
}

/**
 * Proves that a run has come back to an earlier state, after which nothing new can happen. By Brent's method, it keeps
 * one state, and replaces that each time the run has doubled in length. It must be disposed of.
 */
export class RepeatDetector {
  private earlier?: Sighting;
  private visits = 0;
  private nextKept = SPACING;

  /** With `mayMove`, the same cells in another place count too. */
  constructor(private readonly mayMove: boolean) {}

  *isRepeat(world: World): Work<boolean> {
    if (++this.visits % SPACING !== 0) return false;
    const now = { world, population: yield* world.population(), box: world.bounds() };
    if (this.earlier && (yield* this.areAlike(this.earlier, now))) return true;
    if (this.visits < this.nextKept) return false;
    this.dispose();
    this.earlier = { ...now, world: world.clone() };
    this.nextKept = 2 * this.visits;
    return false;
  }

  /** Forgets the run so far. */
  restart(): void {
    this.dispose();
    this.visits = 0;
    this.nextKept = SPACING;
  }

  dispose(): void {
    this.earlier?.world.dispose();
    this.earlier = undefined;
  }

  private *areAlike(a: Sighting, b: Sighting): Work<boolean> {
    if (a.population !== b.population || a.world.odd !== b.world.odd) return false;
    if (!a.box || !b.box) return true;
    const { store } = a.world;
    const [dx, dy] = [b.box.x - a.box.x, b.box.y - a.box.y];
    const isPlaced = this.mayMove && !store.rule.grid ? keepsFuture(store.rule, dx, dy) : dx === 0n && dy === 0n;
    if (!isPlaced || a.box.width !== b.box.width || a.box.height !== b.box.height) return false;
    if ((yield* a.world.fingerprint(a.box)) !== (yield* b.world.fingerprint(b.box))) return false;
    const [first, second] = [yield* a.world.toTree(), yield* b.world.toTree()];
    return yield* store.retryAfterCollecting(() => sameCells(shift(first, dx, dy), second));
  }
}
