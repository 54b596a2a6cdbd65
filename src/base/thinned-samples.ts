/**
 * An evenly spaced sample of a sequence whose length is not known in advance. When it holds too many, it drops every
 * other one and from then on keeps half as many of those that it is offered.
 */
export class ThinnedSamples<T extends { dispose(): void }> {
  /** Oldest first. */
  kept: readonly T[] = [];
  private spacing = 1;
  private offers = 0;

  /** `sample` is called only if this member of the sequence is to be kept. `most` is the number there is room for. */
  offer(sample: () => T, most: number): void {
    if (most > 0 && this.offers++ % this.spacing === 0) this.kept = [...this.kept, sample()];
    if (this.kept.length <= most) return;
    const { kept } = this;
    // The latest stays, since it is the nearest to what comes next.
    const stays = (i: number): boolean => most > 0 && (kept.length - i) % 2 === 1;
    for (const dropped of kept.filter((_, i) => !stays(i))) dropped.dispose();
    this.kept = kept.filter((_, i) => stays(i));
    this.spacing *= 2;
  }

  clear(): void {
    for (const sample of this.kept) sample.dispose();
    this.kept = [];
  }
}
