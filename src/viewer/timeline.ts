import { badInput } from "../base/errors.js";
import { formatInteger } from "../base/print-numbers.js";
import type { Cell } from "../pattern/cells.js";
import type { Universe } from "../universe/universe.js";

const MOST_UNDOS = 200;

/** A universe, and the states from which its past can be run again. They are clones, so they cost next to nothing. */
export class Timeline {
  /** The start, then the state at each later generation that was drawn on. */
  private readonly landmarks: Universe[];
  /** The states before the latest strokes. */
  private readonly undos: Universe[] = [];

  constructor(public now: Universe) {
    this.landmarks = [now.clone()];
  }

  get canUndo(): boolean {
    return this.undos.at(-1)?.generation === this.now.generation;
  }

  beginStroke(): void {
    if (!this.canUndo) this.forgetUndos();
    if (this.undos.push(this.now.clone()) > MOST_UNDOS) this.undos.shift()?.dispose();
  }

  draw(cells: readonly Cell[]): void {
    this.now.setCells(cells);
    this.mark();
  }

  undo(): void {
    if (!this.canUndo) return;
    this.now.dispose();
    this.now = this.undos.pop() as Universe;
    this.mark();
  }

  /** Goes back to the latest landmark at or before a generation. Without one, to the start. */
  rewind(generation: bigint = this.landmarks[0].generation): void {
    const index = this.landmarks.findLastIndex((landmark) => landmark.generation <= generation);
    if (index < 0) {
      const first = formatInteger(this.landmarks[0].generation);
      throw badInput(`this pattern begins at generation ${first}, and cannot be run backwards`);
    }
    for (const later of this.landmarks.splice(index + 1)) later.dispose();
    this.forgetUndos();
    this.now.dispose();
    this.now = this.landmarks[index].clone();
  }

  private mark(): void {
    if (this.landmarks.at(-1)?.generation === this.now.generation) this.landmarks.pop()?.dispose();
    this.landmarks.push(this.now.clone());
  }

  private forgetUndos(): void {
    for (const state of this.undos.splice(0)) state.dispose();
  }
}
