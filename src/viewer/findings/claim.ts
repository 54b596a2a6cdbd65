// The one test of whether a result may be shown: it must be true of what is on screen.
import type { Rect } from "../../pattern/tree.js";
import type { Viewport } from "../canvas/viewport.js";
import { isSameRect } from "../shared/camera.js";
import type { Finding } from "../shared/protocol.js";
import type { Changes } from "../tools/changes.js";
import type { Selector } from "../tools/selector.js";

export interface Claim<T> extends Finding<T> {
  /** The selection whose cells it is about. Without one, it is about the whole pattern. */
  readonly region?: Rect;
  /** Whether it is also true of the later generations of its run. */
  readonly lasts: boolean;
}

export function holds({ origin, generation, region, lasts }: Claim<unknown>, { figures, marks }: Viewport): boolean {
  if (figures?.origin !== origin || (region && !isSameRect(region, marks.selection))) return false;
  return lasts ? figures.generation >= generation : figures.generation === generation;
}

/** Keeps a result, and has it shown for just as long as it holds: again, too, if Undo brings its cells back. */
export class ClaimHolder<T> {
  private claim?: Claim<T>;
  /** The claim, while it holds. */
  current?: Claim<T>;

  constructor(
    private readonly changes: Changes,
    private readonly selector: Selector,
    private readonly show: (claim: Claim<T> | undefined) => void,
  ) {
    changes.viewport.watchers.push(() => this.check());
    selector.watchers.push(() => this.check());
  }

  set(claim: Claim<T> | undefined): void {
    this.claim = claim;
    this.check();
  }

  /**
   * Analyses the selection, or else the whole pattern. A selection is cut out of its surroundings, so a result about
   * one never lasts.
   */
  async analyse(
    label: string,
    ask: (region: Rect | undefined) => Promise<Finding<T>>,
    lasts: (result: T) => boolean,
  ): Promise<Claim<T>> {
    const region = this.selector.selection;
    const finding = await this.changes.interruptWith({ label, runs: true }, () => ask(region));
    const claim = { ...finding, region, lasts: !region && lasts(finding.result) };
    this.set(claim);
    return claim;
  }

  private check(): void {
    const current = this.claim && holds(this.claim, this.changes.viewport) ? this.claim : undefined;
    if (current === this.current) return;
    this.current = current;
    this.show(current);
  }
}
