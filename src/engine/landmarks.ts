import type { World } from "./world.js";

/**
 * A thinning sample of the states that a run has passed through, by which it notices that it is going round in a
 * cycle. It holds a bounded number, evenly spaced, so it notices at most a small fraction of the run late.
 */
export class Landmarks {
  private worlds: World[] = [];
  private spacing = 1;
  private visits = 0;

  constructor(private most = 32) {}

  /** Notes a state, and gives an earlier one with the same root, wherever that lay, if it has one. */
  visit(world: World): World | undefined {
    const earlier = this.worlds.find((other) => other.tree.node === world.tree.node && other.odd === world.odd);
    if (earlier) return earlier;
    if (this.visits++ % this.spacing === 0) {
      this.worlds.push(world.clone());
      if (this.worlds.length > this.most) this.thin();
    }
    return undefined;
  }

  /** Keeps fewer from now on, to save memory. False if it has none to give up. */
  economise(): boolean {
    if (this.worlds.length === 0) return false;
    this.most = this.most > 1 ? 1 : 0;
    this.dispose();
    return true;
  }

  dispose(): void {
    for (const world of this.worlds) world.dispose();
    this.worlds = [];
  }

  /** Drops every other one, keeping the latest. */
  private thin(): void {
    const keeps = (i: number): boolean => this.most > 0 && (this.worlds.length - i) % 2 === 1;
    this.worlds.forEach((world, i) => {
      if (!keeps(i)) world.dispose();
    });
    this.worlds = this.worlds.filter((_, i) => keeps(i));
    this.spacing *= 2;
  }
}
