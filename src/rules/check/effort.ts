/** A few milliseconds' worth. */
const ENTRIES_BETWEEN_PAUSES = 1 << 17;
/** Looking at a residue at all costs about as much as so many of its entries. */
const ENTRIES_PER_VISIT = 32;

/** Tells a search when to yield. */
export class Effort {
  /** All that has been counted, in entries of residues. */
  spent = 0;
  private lastPause = 0;

  /** Counts a pass over a residue, or over the states, of this length. */
  isPauseDue(length: number): boolean {
    this.spent += ENTRIES_PER_VISIT + length;
    if (this.spent - this.lastPause < ENTRIES_BETWEEN_PAUSES) return false;
    this.lastPause = this.spent;
    return true;
  }
}
