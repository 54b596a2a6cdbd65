import { KERNEL_COUNTS, KERNEL_LIFE, KERNEL_STATES, KERNEL_TABLE, ODD_RULE } from "../core/store/layout.js";
import type { DecisionTree } from "../rules/decision-tree.js";
import type { BitKernel, Kernel } from "../rules/model/rule.js";
import type { Workspace } from "./core.js";

/** Which of the core's kernels runs a rule, and the bytes that it expects at RULE. */
export interface KernelSetup {
  readonly kind: number;
  readonly bytes: Uint8Array;
}

const CENTRE = 16;
const LIFE = { birth: 1 << 3, survival: (1 << 2) | (1 << 3) };

interface Counts {
  birth: number;
  survival: number;
}

/** The neighbour counts that give a live cell, as bits, if the count is all that matters to `table`. */
function countsOf(table: Uint8Array): Counts | undefined {
  const outcomes = [0, 0, 0, 0];
  for (let neighborhood = 0; neighborhood < 512; neighborhood++) {
    let count = 0;
    for (let bits = neighborhood & ~CENTRE; bits !== 0; bits &= bits - 1) count++;
    outcomes[(neighborhood & CENTRE ? 2 : 0) + table[neighborhood]] |= 1 << count;
  }
  const [staysDead, birth, dies, survival] = outcomes;
  return (staysDead & birth) === 0 && (dies & survival) === 0 ? { birth, survival } : undefined;
}

function writeCounts({ birth, survival }: Counts, bytes: Uint8Array): void {
  for (let count = 0; count <= 8; count++) {
    if ((birth >> count) & 1) bytes.fill(255, 32 * count, 32 * count + 16);
    if (((birth ^ survival) >> count) & 1) bytes.fill(255, 32 * count + 16, 32 * count + 32);
  }
}

/** A rule's table has west in the high bit of each row. A leaf has it in the low bit. */
function mirrored(row: number): number {
  return ((row & 1) << 2) | (row & 2) | ((row >> 2) & 1);
}

function writeTable(table: Uint8Array, bytes: Uint8Array): void {
  for (let cells = 0; cells < 512; cells++) {
    bytes[mirrored(cells >> 6) | (mirrored(cells >> 3) << 3)] |= table[cells] << mirrored(cells);
  }
  bytes.set([1, 2, 4, 8, 16, 32, 64, 128], 64);
  bytes.fill(7, 80, 96).fill(16, 96, 112);
}

function setUpBits({ even, odd = even }: BitKernel): KernelSetup {
  const bytes = new Uint8Array(2 * ODD_RULE);
  const evenCounts = countsOf(even);
  const oddCounts = countsOf(odd);
  if (!evenCounts || !oddCounts) {
    writeTable(even, bytes);
    writeTable(odd, bytes.subarray(ODD_RULE));
    return { kind: KERNEL_TABLE, bytes };
  }
  writeCounts(evenCounts, bytes);
  writeCounts(oddCounts, bytes.subarray(ODD_RULE));
  const isLife = [evenCounts, oddCounts].every((c) => c.birth === LIFE.birth && c.survival === LIFE.survival);
  return { kind: isLife ? KERNEL_LIFE : KERNEL_COUNTS, bytes };
}

const bitSetups = new WeakMap<BitKernel, KernelSetup>();

export function setUpKernel(kernel: Kernel, tree: Workspace): KernelSetup {
  // A rule of long range has a base case of its own, so the kind only says which leaves it has.
  if (kernel.kind === "range")
    return { kind: kernel.states > 2 ? KERNEL_STATES : KERNEL_TABLE, bytes: new Uint8Array() };
  if (kernel.kind === "states") {
    const offsets = (tree as DecisionTree).order.map((cell) => 8 * (Math.floor(cell / 3) - 1) + (cell % 3) - 1);
    return { kind: KERNEL_STATES, bytes: Uint8Array.from(offsets) };
  }
  const setup = bitSetups.get(kernel) ?? setUpBits(kernel);
  bitSetups.set(kernel, setup);
  return setup;
}

/** The exponent of the least power of two that is at least a rule's reach. */
export function reachLog2(reach: number): number {
  return 32 - Math.clz32(reach - 1);
}
