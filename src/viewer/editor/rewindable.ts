import { badInput } from "../../base/errors.js";
import { formatInteger } from "../../base/print-numbers.js";
import type { Cell } from "../../pattern/cells.js";
import type { Universe } from "../../universe/universe.js";

const MAX_UNDOS = 200;

/** A universe, and snapshots from which its past can be run again. They are clones, so they share its nodes. */
export class Rewindable {
  /** The universe at its first generation, then at each later one at which cells were drawn. */
  private readonly snapshots: Universe[];
  /** The universe before each of the latest strokes. */
  private readonly undoStack: Universe[] = [];

  constructor(public current: Universe) {
    this.snapshots = [current.clone()];
  }

  get canUndo(): boolean {
    return this.undoStack.at(-1)?.generation === this.current.generation;
  }

  beginStroke(): void {
    if (!this.canUndo) this.forgetUndos();
    if (this.undoStack.push(this.current.clone()) > MAX_UNDOS) this.undoStack.shift()?.dispose();
  }

  draw(cells: readonly Cell[]): void {
    this.current.setCells(cells);
    this.takeSnapshot();
  }

  undo(): void {
    if (!this.canUndo) return;
    this.current.dispose();
    this.current = this.undoStack.pop() as Universe;
    this.takeSnapshot();
  }

  /** Goes back to the latest snapshot at or before a generation. Without one, to the start. */
  rewind(generation: bigint = this.snapshots[0].generation): void {
    const index = this.snapshots.findLastIndex((snapshot) => snapshot.generation <= generation);
    if (index < 0) {
      const first = formatInteger(this.snapshots[0].generation);
      throw badInput(`this pattern begins at generation ${first}, and cannot be run backwards`);
    }
    for (const later of this.snapshots.splice(index + 1)) later.dispose();
    this.forgetUndos();
    this.current.dispose();
    this.current = this.snapshots[index].clone();
  }

  private takeSnapshot(): void {
    if (this.snapshots.at(-1)?.generation === this.current.generation) this.snapshots.pop()?.dispose();
    this.snapshots.push(this.current.clone());
  }

  private forgetUndos(): void {
    for (const state of this.undoStack.splice(0)) state.dispose();
  }
}
