import { ThinnedSamples } from "../../base/thinned-samples.js";
import type { World } from "./world.js";

/** With this many earlier states, a cycle is noticed at most a sixteenth of the run late. */
const MOST_STATES = 32;

/** Notices that a run has come back to a state that it has been in before. */
export class CycleDetector {
  private readonly earlier = new ThinnedSamples<World>();
  private most = MOST_STATES;

  /** Notes a state, and gives an earlier one with the same root, wherever that lay, if it has kept one. */
  visit(world: World): World | undefined {
    const same = this.earlier.kept.find((other) => other.tree.node === world.tree.node && other.odd === world.odd);
    if (!same) this.earlier.offer(() => world.clone(), this.most);
    return same;
  }

  /** Keeps fewer states from now on, to save memory. False if it has none to give up. */
  economise(): boolean {
    if (this.earlier.kept.length === 0) return false;
    this.most = this.most > 1 ? 1 : 0;
    this.dispose();
    return true;
  }

  dispose(): void {
    this.earlier.clear();
  }
}
