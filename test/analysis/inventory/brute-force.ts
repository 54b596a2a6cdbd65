// `objects` on a list of cells: every pair of cells is compared, and every cluster is run in the naive stepper.
import { type NaiveCell, type NaiveRule, naiveStep } from "../../../src/reference/index.js";
import { listed, moved } from "../../support/universes.js";
import { boxOf, sorted } from "../search/brute-force.js";

const DISTANCES = [2, 3, 4, 6, 8, 12, 16];

export interface NaiveWorld {
  readonly rule: NaiveRule;
  readonly generation: number;
  /** Whether odd and even generations have different tables, and whether odd and even cells have. */
  readonly alternates?: boolean;
  readonly isTriangular?: boolean;
}

function clustersOf(cells: readonly NaiveCell[], distance: number) {
  const free = new Set(cells);
  const clusters: NaiveCell[][] = [];
  for (const first of free) {
    const cluster = [first];
    free.delete(first);
    for (const { x, y } of cluster) {
      for (const other of free) {
        if (Math.abs(other.x - x) > distance || Math.abs(other.y - y) > distance) continue;
        cluster.push(other);
        free.delete(other);
      }
    }
    clusters.push(sorted(cluster));
  }
  return clusters;
}

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

/** The number of the lane through a cell, as docs/objects.md defines it. */
export function laneThrough(x: bigint, y: bigint, dx: number, dy: number) {
  if (dy === 0) return y;
  const divisor = gcd(dx, dy) * Math.sign(dy);
  return BigInt(dy / divisor) * x - BigInt(dx / divisor) * y;
}

/** The place and the motion of cells in row order, if they recur alone within `longest` generations. */
export function periodicAlone(cells: readonly NaiveCell[], world: NaiveWorld, longest: number) {
  const { x, y } = boxOf(cells);
  const phases = [cells];
  for (let period = 1; period <= longest; period++) {
    const next = naiveStep(phases[period - 1], world.rule, world.generation + period - 1);
    if (next.length === 0) return undefined;
    phases.push(next);
    const [dx, dy] = [next[0].x - cells[0].x, next[0].y - cells[0].y];
    if ((world.alternates && period % 2 !== 0) || (world.isTriangular && (dx + dy) % 2 !== 0)) continue;
    if (next.length !== cells.length || listed(next) !== listed(moved(cells, dx, dy))) continue;
    const lanes = phases.flat().map((cell) => Number(laneThrough(BigInt(cell.x), BigInt(cell.y), dx, dy)));
    return { x, y, period, dx, dy, lane: dx === 0 && dy === 0 ? undefined : Math.min(...lanes) };
  }
  return undefined;
}

export type Periodic = NonNullable<ReturnType<typeof periodicAlone>>;

function inRounds(cells: readonly NaiveCell[], world: NaiveWorld, longest: number) {
  const found: Array<Periodic & { cells: NaiveCell[] }> = [];
  const failed = new Set<string>();
  let rest = cells;
  for (const distance of DISTANCES) {
    rest = clustersOf(rest, distance * world.rule.reach).flatMap((cluster) => {
      const periodic = failed.has(listed(cluster)) ? undefined : periodicAlone(cluster, world, longest);
      if (periodic) found.push({ ...periodic, cells: cluster });
      else failed.add(listed(cluster));
      return periodic ? [] : cluster;
    });
  }
  return { found, rest };
}

/** The clusters that are periodic alone, and the number of cells that are in none. */
export function periodicClusters(cells: readonly NaiveCell[], world: NaiveWorld, longest: number) {
  const groups = clustersOf(cells, 16 * world.rule.reach).map((group) => {
    const parts = inRounds(group, world, longest);
    const whole = parts.rest.length > 0 ? periodicAlone(group, world, longest) : undefined;
    return whole?.lane === undefined ? parts : { found: [{ ...whole, cells: group }], rest: [] };
  });
  return { found: groups.flatMap(({ found }) => found), otherCells: groups.flatMap(({ rest }) => rest).length };
}
