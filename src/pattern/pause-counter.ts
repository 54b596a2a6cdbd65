/** A few milliseconds' worth. */
const STEPS_BETWEEN_PAUSES = 1 << 14;
/** Scanning this many characters takes about as long as one step. */
const CHARACTERS_PER_STEP = 16;

/** Tells a loop when to yield. A step is about the work of making one node. */
export class PauseCounter {
  private steps = 0;

  isDue(steps = 1): boolean {
    this.steps += steps;
    if (this.steps < STEPS_BETWEEN_PAUSES) return false;
    this.steps = 0;
    return true;
  }

  /** Counts one step, and the scanning of `characters`. */
  isDueAfterText(characters: number): boolean {
    return this.isDue(1 + Math.floor(characters / CHARACTERS_PER_STEP));
  }
}
