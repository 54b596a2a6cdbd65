// The first test of a search. A head is a patch of a target around one of its live cells, and a small target is all head.
// The heads of all phases and orientations share one tree of tests, nearest that cell first, so most positions fail
// for all of them at once.
import { lowestBit } from "../../base/arithmetic.js";
import { type Bitmap, PATCH_COLUMNS, PATCH_SIDE } from "./patch.js";

export interface Head {
  /** The cells that must be alive, with their states. */
  readonly cells: Bitmap;
  /** For each row, a bit for each cell that matters. Those that are not in `cells` must be dead. */
  readonly cared: Int32Array;
}

/** The column and row of a head at which its live cell should be. */
export const HEAD_CENTRE = PATCH_SIDE / 2;

/** Told of the columns of a window's row at which the top-left corner of a head fits. */
export type Report = (head: number, y: number, columns: number) => void;

const distanceOf = (cell: number): number =>
  ((cell % PATCH_SIDE) - HEAD_CENTRE) ** 2 + (Math.floor(cell / PATCH_SIDE) - HEAD_CENTRE) ** 2;
const CENTRE_FIRST = Array.from({ length: PATCH_SIDE ** 2 }, (_, cell) => cell).sort(
  (a, b) => distanceOf(a) - distanceOf(b),
);

/** A head's tests, a character each so that lists sort as text: twice the cell's index, plus 1 if it must be dead. */
function testsOf({ cells, cared }: Head): string {
  const tests: number[] = [];
  for (const cell of CENTRE_FIRST) {
    const [row, bit] = [Math.floor(cell / PATCH_SIDE), 1 << (cell % PATCH_SIDE)];
    if (cared[row] & bit) tests.push(2 * cell + (cells.live[row] & bit ? 0 : 1));
  }
  return String.fromCharCode(...tests);
}

export class Heads {
  // The nodes of the tree, each before its descendants.
  private readonly tests: number[] = [];
  private readonly depths: number[] = [];
  /** The node to go on with if this one's test fails. */
  private readonly skips: number[] = [];
  /** The heads whose last test this is. */
  private readonly ends: Array<number[] | undefined> = [];
  /** By depth: the columns that have passed all the tests above. */
  private readonly passed = new Int32Array(PATCH_SIDE ** 2 + 1).fill(PATCH_COLUMNS);

  constructor(private readonly heads: readonly Head[]) {
    const lists = heads.map((head, index) => ({ tests: testsOf(head), index }));
    lists.sort((a, b) => (a.tests < b.tests ? -1 : Number(a.tests > b.tests)));
    // The nodes from the root to the end of the last list.
    const path: number[] = [];
    const closeFrom = (depth: number): void => {
      for (const node of path.splice(depth)) this.skips[node] = this.tests.length;
    };
    for (const { tests, index } of lists) {
      let shared = 0;
      while (shared < path.length && this.tests[path[shared]] === tests.charCodeAt(shared)) shared++;
      closeFrom(shared);
      for (let depth = shared; depth < tests.length; depth++) {
        path.push(this.tests.push(tests.charCodeAt(depth)) - 1);
        this.depths.push(depth);
        this.skips.push(0);
        this.ends.push(undefined);
      }
      const last = path[path.length - 1];
      this.ends[last] ??= [];
      this.ends[last].push(index);
    }
    closeFrom(0);
  }

  /** Tries every head at each cell of a window's top-left patch. */
  scan(window: Bitmap, report: Report): void {
    const { tests, depths, skips, ends, passed } = this;
    const { live } = window;
    for (let y = 0; y < PATCH_SIDE; y++) {
      for (let node = 0; node < tests.length; ) {
        const test = tests[node];
        const depth = depths[node];
        const columns = passed[depth] & ((live[y + (test >> 5)] >>> ((test >> 1) & 15)) ^ -(test & 1));
        if (columns === 0) {
          node = skips[node];
          continue;
        }
        passed[depth + 1] = columns;
        const ended = ends[node++];
        if (ended) for (const head of ended) this.reportIfStatesFit(window, head, y, columns, report);
      }
    }
  }

  private reportIfStatesFit(window: Bitmap, head: number, y: number, columns: number, report: Report): void {
    let fitting = columns;
    for (let rest = window.states ? columns : 0; rest !== 0; rest &= rest - 1) {
      if (window.changedStates(this.heads[head].cells, lowestBit(rest), y, 1) > 0) fitting ^= rest & -rest;
    }
    if (fitting !== 0) report(head, y, fitting);
  }
}
