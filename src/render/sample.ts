// From a quadtree to a grid of inks. The walk ends at any node that lies within one sample, so its cost follows the
// number of samples that show something, however many cells each stands for.
import { bitLength, countBits } from "../base/arithmetic.js";
import { nodeAt, type Tree } from "../pattern/tree.js";
import type { NodeId } from "../store/node-id.js";
import { fullInk, SHADES, shadesFor } from "./palette.js";
import { FAINTEST, Summaries, Votes } from "./summary.js";

/** A grid of square samples laid over the plane. */
export interface Lattice {
  /** The top-left cell of the top-left sample. */
  readonly x: bigint;
  readonly y: bigint;
  /** The side of a sample, in cells. */
  readonly step: bigint;
  readonly columns: number;
  readonly rows: number;
}

/**
 * One direction of a lattice, in blocks: the tree's own squares of one level, two to four to a sample. A block counts
 * towards the sample that holds its centre, so nothing is drawn as much as half a sample from its place.
 */
interface Axis {
  /** The first block that the lattice touches, counted from the tree's corner. */
  readonly first: bigint;
  /** The sample of each block from there on. */
  readonly samples: Int32Array;
  /** One over the number of blocks in each sample. */
  readonly weights: Float32Array;
}

/** Samples smaller than this are made of single cells, and so are exact. */
const EXACT_STEP = 8n;

function axis(offset: bigint, step: bigint, count: number, blockLevel: number): Axis {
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

/** Arrays that serve frame after frame. Touching new memory costs more than drawing a sparse pattern in it. */
export class Scratch {
  private inkRoom = new Uint16Array(0);
  private amountRoom = new Float32Array(0);

  inks(length: number): Uint16Array {
    if (this.inkRoom.length < length) this.inkRoom = new Uint16Array(length);
    return this.inkRoom.subarray(0, length).fill(0);
  }

  amounts(length: number): Float32Array {
    if (this.amountRoom.length < length) this.amountRoom = new Float32Array(length);
    return this.amountRoom.subarray(0, length).fill(0);
  }
}

function shade(
  inks: Uint16Array,
  amounts: Float32Array,
  states: Uint8Array | undefined,
  [{ weights: across }, { weights: down }]: readonly Axis[],
  step: bigint,
): void {
  const shadeOf = shadesFor(step);
  for (let row = 0, at = 0; row < down.length; row++) {
    for (let column = 0; column < across.length; column++, at++) {
      if (amounts[at] === 0) continue;
      inks[at] = (states ? states[at] : 1) * SHADES + shadeOf(amounts[at] * across[column] * down[row]);
    }
  }
}

/** The ink of each sample, row by row, good until `scratch` is used again. It is 0 only where there is no cell. */
export function sample(tree: Tree, { x, y, step, columns, rows }: Lattice, scratch = new Scratch()): Uint16Array {
  const inks = scratch.inks(columns * rows);
  if (tree.node === 0 || inks.length === 0) return inks;
  const { store } = tree;
  const leafLevel = store.leaves.level;
  const twoState = store.rule.states === 2;
  const blockLevel = step < EXACT_STEP ? 0 : bitLength(step) - 2;
  const across = axis(x - tree.x, step, columns, blockLevel);
  const down = axis(y - tree.y, step, rows, blockLevel);
  const xs = across.samples;
  const ys = down.samples;
  const summaries = new Summaries(store);
  /** Samples of a single cell need no adding up. */
  const single = step === 1n;
  /** In full blocks. */
  const amounts = scratch.amounts(single ? 0 : inks.length);
  const votes = twoState || single ? undefined : new Votes(store, inks.length);
  const cellAmount = 4 ** -blockLevel;
  const masks = new Int32Array(16);
  const maskColumns = new Int32Array(16);

  function addNode(node: NodeId, level: number, at: number, blocks: number): void {
    const amount = Math.max(FAINTEST, summaries.density(node, level) * blocks);
    amounts[at] += amount;
    votes?.cast(at, summaries.state(node, level), amount);
  }

  function copyBits(leaf: NodeId, left: number, top: number): void {
    const inView = ((1 << Math.min(16, columns - left)) - 1) & (-1 << Math.max(0, -left));
    for (let j = Math.max(0, -top); j < 16 && top + j < rows; j++) {
      const start = (top + j) * columns + left;
      for (let row = store.leaves.row(leaf, j) & inView; row !== 0; row &= row - 1) {
        inks[start + 31 - Math.clz32(row & -row)] = fullInk(1);
      }
    }
  }

  function addBits(leaf: NodeId, left: number, top: number): void {
    let count = 0;
    for (let i = 0; i < 16; i++) {
      const block = left + (i >> blockLevel);
      if (block < 0 || block >= xs.length) continue;
      if (count === 0 || maskColumns[count - 1] !== xs[block]) {
        maskColumns[count] = xs[block];
        masks[count++] = 0;
      }
      masks[count - 1] |= 1 << i;
    }
    for (let j = 0; j < 16; j++) {
      const row = store.leaves.row(leaf, j);
      const block = top + (j >> blockLevel);
      if (row === 0 || block < 0 || block >= ys.length) continue;
      const start = ys[block] * columns;
      for (let i = 0; i < count; i++) {
        if (row & masks[i]) amounts[start + maskColumns[i]] += countBits(row & masks[i]) * cellAmount;
      }
    }
  }

  /** A multi-state leaf is split only when blocks are single cells. */
  function addStates(leaf: NodeId, left: number, top: number): void {
    for (let j = Math.max(0, -top); j < 4 && top + j < ys.length; j++) {
      for (let i = Math.max(0, -left); i < 4 && left + i < xs.length; i++) {
        const state = store.leaves.cell(leaf, i, j);
        if (state === 0) continue;
        const at = ys[top + j] * columns + xs[left + i];
        if (single) inks[at] = fullInk(state);
        else amounts[at]++;
        votes?.cast(at, state, 1);
      }
    }
  }

  function visit(node: NodeId, level: number, left: number, top: number): void {
    const size = 1 << Math.max(0, level - blockLevel);
    const right = left + size - 1;
    const bottom = top + size - 1;
    if (node === 0 || right < 0 || bottom < 0 || left >= xs.length || top >= ys.length) return;
    const inside = left >= 0 && top >= 0 && right < xs.length && bottom < ys.length;
    if (inside && xs[left] === xs[right] && ys[top] === ys[bottom]) {
      addNode(node, level, ys[top] * columns + xs[left], level < blockLevel ? 4 ** (level - blockLevel) : size * size);
    } else if (level > leafLevel) {
      const half = size >> 1;
      for (let q = 0; q < 4; q++) visit(store.child(node, q), level - 1, left + (q & 1) * half, top + (q >> 1) * half);
    } else if (!twoState) addStates(node, left, top);
    else if (single) copyBits(node, left, top);
    else addBits(node, left, top);
  }

  // Four nodes of this level cover the lattice, so the walk is shallow however deep the tree is.
  const depth = 32 - Math.clz32(Math.max(xs.length, ys.length, 16));
  const level = Math.min(tree.level, blockLevel + depth);
  const size = 1n << BigInt(depth);
  for (let q = 0; q < 4; q++) {
    const left = (across.first & -size) + (q & 1 ? size : 0n);
    const top = (down.first & -size) + (q & 2 ? size : 0n);
    const node = nodeAt(tree, left << BigInt(blockLevel), top << BigInt(blockLevel), level);
    visit(node, level, Number(left - across.first), Number(top - down.first));
  }

  if (!single) shade(inks, amounts, votes?.states, [across, down], step);
  return inks;
}
