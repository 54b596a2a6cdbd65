import { jumpToSample } from "../../algorithms/jump.js";
import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";

/** Takes a world on. A short jump may never pause, but this always does, so a loop around it can be stopped. */
export function* step(world: World, generations = 1n): Work<void> {
  yield* jumpToSample(world, generations);
  yield;
}

/** Runs `use` on a world or a lent store, and disposes of it however that ends. */
export function* using<Held extends { dispose(): void }, T>(held: Held, use: (held: Held) => Work<T>): Work<T> {
  try {
    return yield* use(held);
  } finally {
    held.dispose();
  }
}
