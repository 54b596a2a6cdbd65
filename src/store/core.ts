import type { Binary } from "../base/binary.js";
import { AREA_BYTES, AREA_TREE_WORDS } from "../core/store/layout.js";
import { DecisionTree } from "../rules/decision-tree.js";
import type { BitKernel, Kernel } from "../rules/model/rule.js";
import { type BaseCase, compileBaseCase } from "./circuits/base-case.js";
import { type RangeWorkspace, rangeWorkspaceFor } from "./range-workspace.js";

/** The exports of src/core/index.ts, which documents them. */
export interface CoreExports {
  attach(thread: number, area: number, tree: number, stack: number): void;
  join(nw: number, ne: number, sw: number, se: number): number;
  leaf(): number;
  countSquares(node: number, depth: number, limit: number): number;
  population(node: number, height: number): number;
  slotForStep(node: number): number;
  begin(): void;
  run(effort: number): number;
  reserveBatch(): number;
  drainPools(area: number): void;
  beginMarking(): void;
  clearMarks(): void;
  mark(node: number): void;
  markRecent(epoch: number, from: number, to: number): void;
  trace(followResults: boolean, effort: number): number;
  clearIndex(): void;
  reindex(): void;
  reindexCollected(): void;
  touchPage(): number;
  helpStep(): number;
  slotForPair(forward: number, backward: number): number;
  runPairs(effort: number): number;
  helpPairs(): number;
  shareToSave(level: number): number;
}

/** An export that helpers can be set to. They call it until it gives nothing or 0, or they are asked to stop. */
export type Task = {
  [Name in keyof CoreExports]: CoreExports[Name] extends () => unknown ? Name : never;
}[keyof CoreExports];
export type SweepTask = "clearIndex" | "reindex" | "reindexCollected";

const modules = new Map<Binary, WebAssembly.Module>();

export function compile(binary: Binary): WebAssembly.Module {
  const module = modules.get(binary) ?? new WebAssembly.Module(binary());
  modules.set(binary, module);
  return module;
}

/** What a rule keeps in each thread's area, if anything: a decision tree, or the running sums of a long range. */
export type Workspace = DecisionTree | RangeWorkspace | undefined;

export function workspaceFor(kernel: Kernel): Workspace {
  if (kernel.kind === "range") return rangeWorkspaceFor(kernel);
  return kernel.kind === "states" ? new DecisionTree(kernel) : undefined;
}

/** Where a thread's stack starts, from the start of its area. */
export function stackOffset(tree: Workspace): number {
  return AREA_BYTES + 4 * (tree?.capacity ?? 0);
}

/** One thread's instance of the core, with the decision tree that the thread fills in as it goes. */
export class Core {
  readonly exports: CoreExports;
  private area = 0;
  private readonly neighborhood = new Uint8Array(9);

  constructor(
    module: WebAssembly.Module,
    private readonly memory: WebAssembly.Memory,
    kernel: Kernel,
    private readonly tree: Workspace,
    private readonly thread: number,
  ) {
    let baseCase: BaseCase | undefined;
    const compiledBaseCase = (rows: number, turns: number): void => {
      baseCase ??= compileBaseCase(kernel as BitKernel, memory);
      baseCase(rows, turns);
    };
    const imports = {
      env: { memory },
      bits: { compiledBaseCase },
      states: { learn: (cell: number): number => this.learn(cell >>> 0) },
    };
    this.exports = new WebAssembly.Instance(module, imports).exports as unknown as CoreExports;
  }

  /** Has the core read the header again, and work in the area at this address. */
  attach(area: number): void {
    const first = this.area === 0;
    this.area = area;
    this.exports.attach(this.thread, area, area + AREA_BYTES, area + stackOffset(this.tree));
    if (first) this.withTable((tree, table) => tree.reset(table));
  }

  private learn(cell: number): number {
    const grid = new Uint8Array(this.memory.buffer, cell - 9, 19);
    for (let i = 0; i < 9; i++) this.neighborhood[i] = grid[8 * Math.floor(i / 3) + (i % 3)];
    return this.withTable((tree, table) => (tree as DecisionTree).learn(table, this.neighborhood)) ?? 0;
  }

  private withTable<T>(change: (tree: NonNullable<Workspace>, table: Int32Array) => T): T | undefined {
    if (!this.tree) return undefined;
    const buffer = this.memory.buffer;
    const result = change(this.tree, new Int32Array(buffer, this.area + AREA_BYTES, this.tree.capacity));
    new Int32Array(buffer, this.area + AREA_TREE_WORDS, 1)[0] = this.tree.used;
    return result;
  }
}
