// A kind of tile: how large it is, how it holds its cells, and what steps them. All else is the same for every rule.

/** Tiles of 32x32 cells, each of whose states is a few bits in as many planes. */
export interface PlaneKind {
  readonly cells: "planes";
  readonly level: 5;
  /** What stepping one tile costs under the simplest such rule, in units of about one new node. */
  readonly cost: number;
  /** What it costs under this rule. That takes finding the rule's circuit. */
  exactCost(): number;
  readonly planes: number;
  /** How many of the planes, from the first, a cell's neighbours can see. */
  readonly seenPlanes: number;
  /** By state: its bit in each plane, with the first plane lowest. */
  readonly codes: readonly number[];
  /** Makes `stepPlanes` of src/core/tiles/step.ts. */
  kernel(place: PlanePlace): (tile: number, odd: number) => number;
}

export interface PlanePlace {
  readonly memory: WebAssembly.Memory;
  readonly isShared: boolean;
  readonly isBounded: boolean;
  /** The address of tile 0, and the distance from one tile to the next. */
  readonly tiles: number;
  readonly tileBytes: number;
}

/** Tiles with a byte for each cell, under a rule of any reach. */
export interface ByteKind {
  readonly cells: "bytes";
  /** A tile is 2^level cells wide: from 32 to 1,024, and at least the rule's reach. */
  readonly level: number;
  /** What stepping one tile costs, in units of what HashLife spends on one new node under the same rule. */
  readonly cost: number;
  /** What each thread needs for its own use. */
  readonly scratchBytes: number;
  /**
   * Makes one thread's kernel, which reads the window and writes the next generation of the tile at its centre. `odd`
   * is 1 from an odd generation of a rule that alternates, and means nothing under other rules. Only so many of the
   * tile's columns and rows are inside the grid, and the others need not be written.
   */
  kernel(place: BytePlace): ByteKernel;
}

export type ByteKernel = (odd: number, columns: number, rows: number) => void;

/** Addresses are multiples of 16. The memory may grow between two calls of the kernel, but none of these moves. */
export interface BytePlace {
  readonly memory: WebAssembly.Memory;
  readonly isShared: boolean;
  /** The tile's top-left cell in the window, which has the cells within reach of the tile on all sides. */
  readonly corner: number;
  /** The distance from one row of the window to the next. */
  readonly stride: number;
  /** Where the next generation goes, row after row with no gap. */
  readonly result: number;
  /** The start of `scratchBytes` that are all zeros at first, and that nothing else touches. */
  readonly scratch: number;
  /** The kernels in the thread's instance of the tiles' module, which is made after this one. */
  engine(): RangeKernelExports;
}

/** src/core/tiles/range.ts documents it. */
export interface RangeKernelExports {
  stepRange(workspace: number, corner: number, stride: number, result: number, odd: number): void;
}

export type TileKind = PlaneKind | ByteKind;
