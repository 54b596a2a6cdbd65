// JavaScript runs no finalizer inside a synchronous loop, so whatever each clone or iterator pinned for itself would
// pile up there. They share one pin instead, for as long as they show the same pattern.
import type { World } from "../algorithms/seam/world.js";

/** A world that never changes. It is pinned until its last holder releases it, or JavaScript has collected them all. */
export class Snapshot {
  readonly world: World;
  private holders = 1;

  constructor(original: World) {
    this.world = original.clone();
    this.world.store.releaseWith(this, this.world);
  }

  /** Adds a holder, unless the snapshot is no longer pinned or differs from `world`. */
  tryHold({ form, generation }: World): boolean {
    if (this.holders === 0 || form !== this.world.form || generation !== this.world.generation) return false;
    this.holders++;
    return true;
  }

  release(): void {
    if (--this.holders === 0) this.world.dispose();
  }
}

/** A universe's world, copied on write: a clone reads a snapshot until it needs a world of its own. */
export class SharedWorld {
  /** The snapshot last handed out, which the next may be too. This is not one of its holders. */
  private latest?: Snapshot;

  /** It takes over the pin of a world, or one hold on a snapshot. */
  constructor(private state: World | Snapshot) {
    if (!(state instanceof Snapshot)) state.store.releaseWith(this, state);
  }

  /** The world, which must not be changed. */
  get readable(): World {
    return this.state instanceof Snapshot ? this.state.world : this.state;
  }

  get writable(): World {
    const { state } = this;
    this.latest = undefined;
    if (!(state instanceof Snapshot)) return state;
    const own = state.world.clone();
    own.store.releaseWith(this, own);
    state.release();
    this.state = own;
    return own;
  }

  /** The world as it is now. The caller holds the snapshot, and should release it. */
  snapshot(): Snapshot {
    const { state, readable } = this;
    const known = state instanceof Snapshot ? state : this.latest;
    if (known?.tryHold(readable)) return known;
    this.latest = new Snapshot(readable);
    return this.latest;
  }

  dispose(): void {
    if (this.state instanceof Snapshot) this.state.release();
    else this.state.dispose();
  }
}
