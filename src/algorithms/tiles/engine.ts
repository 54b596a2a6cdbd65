// One thread's instance of the tiles' WebAssembly module, joined to the kernel of the rule's kind of tile.
import { HEADER_BYTES, PLANE_BYTES, TILE_CELLS } from "../../core/tiles/layout.js";
import type { Kernel, Rule } from "../../rules/model/rule.js";
import type { RangeKernelExports, TileKind } from "./kinds/kind.js";
import { kindFor } from "./kinds/kinds.js";

/** The exports of src/core/tiles/index.ts, whose files document them. A truth value is 0 or 1. */
export interface Engine extends RangeKernelExports {
  attach(window: number, result: number): void;
  room(): number;
  ensureTile(x: number, y: number): number;
  sweep(): void;
  reindex(): void;
  writeLeaf(tile: number, left: number, top: number): void;
  readLeaf(tile: number, left: number, top: number): number;
  hasCells(tile: number): number;
  isEmpty(): number;
  population(): number;
  findBounds(): number;
  start(): void;
  lastPending(): number;
  run(until: number, effort: number, helpers: number): number;
  help(thread: number): void;
}

/** The part of a board's layout that never changes. It is plain data, so that it can be posted to a thread. */
export interface Shape {
  readonly kernel: Kernel;
  readonly reach: number;
  readonly isBounded: boolean;
  readonly threads: number;
  readonly cellBytes: number;
  readonly tileBytes: number;
  /** What each thread has for a window, a result and its kernel's scratch. */
  readonly areaBytes: number;
  /** The address of tile 0. */
  readonly tiles: number;
}

export function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}

/** The window around a tile of bytes, as `fillWindow` in src/core/tiles/step.ts lays it out. */
function windowOf({ level }: TileKind, reach: number): { stride: number; corner: number; bytes: number } {
  const margin = roundUp(reach, 16);
  const stride = 2 ** level + 2 * margin;
  return { stride, corner: reach * stride + margin, bytes: stride * (2 ** level + 2 * reach) };
}

export function shapeFor({ kernel, reach, grid }: Rule, kind: TileKind, threads: number): Shape {
  const isBounded = grid !== undefined;
  const cellBytes = kind.cells === "planes" ? kind.planes * PLANE_BYTES : 4 ** kind.level;
  const tileBytes = TILE_CELLS + (isBounded ? 3 : 2) * cellBytes;
  const areaBytes =
    kind.cells === "planes" ? 0 : roundUp(windowOf(kind, reach).bytes + cellBytes + kind.scratchBytes, 64);
  return {
    kernel,
    reach,
    isBounded,
    threads,
    cellBytes,
    tileBytes,
    areaBytes,
    tiles: HEADER_BYTES + threads * areaBytes,
  };
}

function unused(): never {
  throw new Error("the kernel of another kind of tile was called");
}

export function newEngine(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  shape: Shape,
  thread: number,
): Engine {
  const kind = kindFor(shape.kernel) as TileKind;
  const isShared = !(memory.buffer instanceof ArrayBuffer);
  const { stride, corner, bytes } = windowOf(kind, shape.reach);
  const window = HEADER_BYTES + thread * shape.areaBytes;
  const result = window + bytes;
  const place = {
    ...shape,
    memory,
    isShared,
    corner: window + corner,
    stride,
    result,
    scratch: result + shape.cellBytes,
    engine: (): Engine => engine,
  };
  const step =
    kind.cells === "planes"
      ? { stepPlanes: kind.kernel(place), stepWindow: unused }
      : { stepPlanes: unused, stepWindow: kind.kernel(place) };
  const engine = new WebAssembly.Instance(module, { env: { memory }, step }).exports as unknown as Engine;
  engine.attach(window, result);
  return engine;
}
