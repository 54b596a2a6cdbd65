// From a quadtree to a grid of palette indices. The descent ends at any node that lies within one sample, so its cost
// follows the number of samples that show something, however many cells each stands for.
import { bitLength, countBits, lowestBit } from "../base/arithmetic.js";
import { nodeAt, type Tree } from "../pattern/tree.js";
import type { NodeId } from "../store/node-id.js";
import { type Axis, axisOf, partOfAxis } from "./axis.js";
import { fullShade, SHADES, shadesFor } from "./palette.js";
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

/** Samples smaller than this are made of single cells, and so are exact. */
const EXACT_STEP = 8n;

/** Arrays that serve picture after picture. Touching new memory costs more than drawing a sparse pattern in it. */
export class Scratch {
  private indexBuffer = new Uint16Array(0);
  private amountBuffer = new Float32Array(0);

  indices(length: number): Uint16Array {
    if (this.indexBuffer.length < length) this.indexBuffer = new Uint16Array(length);
    return this.indexBuffer.subarray(0, length).fill(0);
  }

  amounts(length: number): Float32Array {
    if (this.amountBuffer.length < length) this.amountBuffer = new Float32Array(length);
    return this.amountBuffer.subarray(0, length).fill(0);
  }
}

/** Where the cells of some rows of samples are added up. */
interface Tally {
  readonly across: Axis;
  readonly down: Axis;
  readonly blockLevel: number;
  /** The result. Samples of a single cell go straight here. */
  readonly indices: Uint16Array;
  /** The live cells of each larger sample, in full blocks. */
  readonly amounts?: Float32Array;
  /** Chooses the state of each larger sample, if the rule has several live ones. */
  readonly votes?: Votes;
}

function addTree(tree: Tree, { across, down, blockLevel, indices, amounts, votes }: Tally): void {
  const { store } = tree;
  const { leaves } = store;
  const { side, cellBits, level: leafLevel } = leaves;
  const stateMask = (1 << cellBits) - 1;
  const xs = across.samples;
  const ys = down.samples;
  const columns = across.weights.length;
  const summaries = new Summaries(store);
  const cellAmount = 4 ** -blockLevel;
  // For the leaf in hand: the columns of samples that it touches, and a bit for each of its own columns in each.
  const masks = new Int32Array(side);
  const maskColumns = new Int32Array(side);

  function copyCells(leaf: NodeId, left: number, top: number): void {
    const inView = ((1 << Math.min(side, columns - left)) - 1) & (-1 << Math.max(0, -left));
    for (let j = Math.max(0, -top); j < side && top + j < ys.length; j++) {
      const start = (top + j) * columns + left;
      const row = leaves.row(leaf, j);
      for (let live = leaves.liveColumns(row) & inView; live !== 0; live &= live - 1) {
        const i = lowestBit(live);
        indices[start + i] = fullShade((row >>> (i * cellBits)) & stateMask);
      }
    }
  }

  function addCells(totals: Float32Array, leaf: NodeId, left: number, top: number): void {
    let count = 0;
    for (let i = 0; i < side; i++) {
      const block = left + (i >> blockLevel);
      if (block < 0 || block >= xs.length) continue;
      if (count === 0 || maskColumns[count - 1] !== xs[block]) {
        maskColumns[count] = xs[block];
        masks[count++] = 0;
      }
      masks[count - 1] |= 1 << i;
    }
    for (let j = 0; j < side; j++) {
      const row = leaves.row(leaf, j);
      const block = top + (j >> blockLevel);
      if (row === 0 || block < 0 || block >= ys.length) continue;
      const start = ys[block] * columns;
      const liveInRow = leaves.liveColumns(row);
      for (let i = 0; i < count; i++) {
        let live = liveInRow & masks[i];
        if (live === 0) continue;
        const at = start + maskColumns[i];
        totals[at] += countBits(live) * cellAmount;
        if (!votes) continue;
        for (; live !== 0; live &= live - 1)
          votes.cast(at, (row >>> (lowestBit(live) * cellBits)) & stateMask, cellAmount);
      }
    }
  }

  /** `left` and `top` are the node's corner, in blocks from the first of each axis. */
  function visit(node: NodeId, level: number, left: number, top: number): void {
    const size = 1 << Math.max(0, level - blockLevel);
    const right = left + size - 1;
    const bottom = top + size - 1;
    if (node === 0 || right < 0 || bottom < 0 || left >= xs.length || top >= ys.length) return;
    const inside = left >= 0 && top >= 0 && right < xs.length && bottom < ys.length;
    if (amounts && inside && xs[left] === xs[right] && ys[top] === ys[bottom]) {
      const at = ys[top] * columns + xs[left];
      const blocks = level < blockLevel ? 4 ** (level - blockLevel) : size * size;
      const amount = Math.max(FAINTEST, summaries.density(node, level) * blocks);
      amounts[at] += amount;
      votes?.cast(at, summaries.state(node, level), amount);
    } else if (level > leafLevel) {
      const half = size >> 1;
      for (let q = 0; q < 4; q++) visit(store.child(node, q), level - 1, left + (q & 1) * half, top + (q >> 1) * half);
    } else if (amounts) addCells(amounts, node, left, top);
    else copyCells(node, left, top);
  }

  // Four nodes of this level cover the samples, so the recursion is shallow however deep the tree is.
  const depth = 32 - Math.clz32(Math.max(xs.length, ys.length, 16));
  const level = Math.min(tree.level, blockLevel + depth);
  const size = 1n << BigInt(depth);
  for (let q = 0; q < 4; q++) {
    const left = (across.first & -size) + (q & 1 ? size : 0n);
    const top = (down.first & -size) + (q & 2 ? size : 0n);
    const node = nodeAt(tree, left << BigInt(blockLevel), top << BigInt(blockLevel), level);
    visit(node, level, Number(left - across.first), Number(top - down.first));
  }
}

function shade({ across, down, indices, amounts, votes }: Tally, shadeOf: (density: number) => number): void {
  if (!amounts) return;
  const states = votes?.states;
  const [xWeights, yWeights] = [across.weights, down.weights];
  for (let row = 0, at = 0; row < yWeights.length; row++) {
    for (let column = 0; column < xWeights.length; column++, at++) {
      if (amounts[at] === 0) continue;
      indices[at] = (states ? states[at] : 1) * SHADES + shadeOf(amounts[at] * xWeights[column] * yWeights[row]);
    }
  }
}

/** Gives the rows of a lattice from `start` up to `end`, just as they are in the whole. See `sample`. */
export type Sampler = (start: number, end: number) => Uint16Array;

/** The tree must stay pinned while its sampler is in use. */
export function samplerFor(tree: Tree, { x, y, step, columns, rows }: Lattice, scratch = new Scratch()): Sampler {
  if (tree.node === 0 || columns * rows === 0) return (start, end) => scratch.indices(columns * (end - start));
  const { store } = tree;
  const blockLevel = step < EXACT_STEP ? 0 : bitLength(step) - 2;
  const across = axisOf(x - tree.x, step, columns, blockLevel);
  const allRows = axisOf(y - tree.y, step, rows, blockLevel);
  const shadeOf = step > 1n ? shadesFor(step) : undefined;
  return (start, end) => {
    const length = columns * (end - start);
    const tally: Tally = {
      across,
      down: partOfAxis(allRows, start, end),
      blockLevel,
      indices: scratch.indices(length),
      amounts: shadeOf && scratch.amounts(length),
      votes: shadeOf && store.rule.states > 2 ? new Votes(store, length) : undefined,
    };
    addTree(tree, tally);
    if (shadeOf) shade(tally, shadeOf);
    return tally.indices;
  };
}

/** The palette index of each sample, row by row, good until `scratch` is used again. It is 0 only where no cell is. */
export function sample(tree: Tree, lattice: Lattice, scratch = new Scratch()): Uint16Array {
  return samplerFor(tree, lattice, scratch)(0, lattice.rows);
}
