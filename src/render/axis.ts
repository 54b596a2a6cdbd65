/**
 * One direction of a grid of samples, in blocks: the tree's own squares of one level, two to four to a sample. A block
 * counts towards the sample that holds its centre, so nothing is drawn as much as half a sample from its place.
 */
export interface Axis {
  /** The first block that the samples touch, counted from the tree's corner. */
  readonly first: bigint;
  /** The sample of each block from there on. */
  readonly samples: Int32Array;
  /** One over the number of blocks in each sample. */
  readonly weights: Float32Array;
}

/** The axis of `count` samples, each `step` cells long, that start `offset` cells from the tree's corner. */
export function axisOf(offset: bigint, step: bigint, count: number, blockLevel: number): Axis {
  const shift = BigInt(blockLevel);
  const inBlocks = (cells: bigint): number => Number((cells << 32n) >> shift) / 2 ** 32;
  const first = offset >> shift;
  const last = (offset + step * BigInt(count) - 1n) >> shift;
  const lead = inBlocks(offset - (first << shift));
  const span = inBlocks(step);
  const samples = new Int32Array(Number(last - first) + 1);
  const blocks = new Float32Array(count);
  for (let i = 0; i < samples.length; i++) {
    samples[i] = Math.max(0, Math.min(count - 1, Math.floor((i + 0.5 - lead) / span)));
    blocks[samples[i]]++;
  }
  return { first, samples, weights: blocks.map((n) => 1 / n) };
}

/** The samples from `start` up to `end`, each with the blocks that it has in the whole axis. */
export function partOfAxis(axis: Axis, start: number, end: number): Axis {
  const { first, samples, weights } = axis;
  if (start === 0 && end === weights.length) return axis;
  const from = samples.indexOf(start);
  const to = end === weights.length ? samples.length : samples.indexOf(end, from);
  return {
    first: first + BigInt(from),
    samples: samples.subarray(from, to).map((sample) => sample - start),
    weights: weights.subarray(start, end),
  };
}
