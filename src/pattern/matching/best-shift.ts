// Lines two patterns up. Likely shifts are tried first, since the better the shift in hand, the sooner the search through
// all the others can drop them. That search has a bound on its work, which patterns with little in common will reach.
import { abs, greatest, least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import { bounds } from "../bounds.js";
import { cellsIn } from "../list-cells.js";
import { MemoryAccount } from "../memory-account.js";
import { population } from "../population.js";
import { contains, type Rect, shift, side, type Tree } from "../tree.js";
import { Matcher } from "./matcher.js";
import { PATCH_LEVEL, raisedTo } from "./patch.js";
import { type Shift, ShiftSearch } from "./shift-search.js";
import { patchOf, type Template, templateOf } from "./template.js";

export interface ShiftLimits {
  /** How far it may be either way. Default: any distance. */
  readonly across?: bigint;
  readonly down?: bigint;
  /** Whether dx + dy must be even. */
  readonly isEvenOnly: boolean;
}

export interface BestShift extends Shift {
  /** Whether it is proved that no other shift leaves fewer cells different. */
  readonly isProved: boolean;
}

/** The search may take a second or so, or for large patterns a few times the work of the guesses, but not ten seconds. */
const LEAST_WORK = 3e6;
const WORK_PER_GUESSING = 16;
const MOST_WORK = 3e7;
/** With a shift in hand that costs no more than this, the search needs no better one. */
const LOW_COST = 64;
const SAMPLES = 16;
const MOST_VOTES = 50_000;
const MOST_ELECTED = 4;

/** The shifts that line up a corner of one box with the same corner of the other. */
function cornerShifts(from: Rect, to: Rect): Shift[] {
  const across = new Set([to.x - from.x, to.x + to.width - from.x - from.width]);
  const down = new Set([to.y - from.y, to.y + to.height - from.y - from.height]);
  return [...across].flatMap((dx) => [...down].map((dy) => ({ dx, dy })));
}

/** The patch that holds the live cell which is this share of the way through a tree's cells. */
function sampleOf(tree: Tree, share: number): Work<Tree> {
  let rest = share;
  return patchOf(tree, (populations) => {
    const sizes = populations.map((cells) => Math.min(cells, Number.MAX_VALUE / 4));
    let rank = rest * sizes.reduce((sum, cells) => sum + cells);
    let quadrant = 0;
    for (const last = sizes.findLastIndex(Boolean); quadrant < last && rank >= sizes[quadrant]; quadrant++) {
      rank -= sizes[quadrant];
    }
    rest = rank / sizes[quadrant];
    return quadrant;
  });
}

/** Looks for a few patches of the first tree in the second. The shifts that most of the rare ones agree on. */
function* votedShifts(first: Tree, second: Tree): Work<Shift[]> {
  const origins: Rect[] = [];
  const templates: Template[] = [];
  for (let i = 0; i < SAMPLES; i++) {
    const patch = yield* sampleOf(first, (i + 0.5) / SAMPLES);
    const box = bounds(patch) as Rect;
    origins.push(box);
    templates.push(yield* templateOf(shift(patch, -box.x, -box.y), 0n));
  }
  const matcher = new Matcher(first.store, templates, MOST_VOTES);
  const found: Array<{ origin: Rect; corners: Tree; count: number }> = [];
  try {
    for (const { index, corners } of yield* matcher.placesIn(second)) {
      found.push({ origin: origins[index], corners, count: Number(yield* population(corners)) });
    }
  } finally {
    matcher.dispose();
  }
  const votes = new Map<string, Shift & { weight: number }>();
  let cast = 0;
  for (const { origin, corners, count } of found.sort((a, b) => a.count - b.count)) {
    cast += count;
    if (cast > MOST_VOTES) break;
    for (const { x, y } of cellsIn(corners)) {
      const [dx, dy] = [x - origin.x, y - origin.y];
      const key = `${dx.toString(32)} ${dy.toString(32)}`;
      // Agreement counts most, and among equals a rare patch says more than a common one.
      votes.set(key, { dx, dy, weight: (votes.get(key)?.weight ?? 0) + 1 + 1 / (count * SAMPLES) });
    }
    yield;
  }
  return [...votes.values()].sort((a, b) => b.weight - a.weight).slice(0, MOST_ELECTED);
}

/** The shifts within the limits under which the roots of two trees of one level overlap. */
function rangeOf(first: Tree, second: Tree, { across, down }: ShiftLimits): Rect {
  const span = (middle: bigint, limit: bigint | undefined): [bigint, bigint] => {
    const [low, high] = [middle - side(first.level), middle + side(first.level)];
    return limit === undefined ? [low, high] : [greatest(low, -limit), least(high, limit)];
  };
  const [[left, right], [top, bottom]] = [span(second.x - first.x, across), span(second.y - first.y, down)];
  return { x: left, y: top, width: right - left + 1n, height: bottom - top + 1n };
}

/** The two trees under roots of one level, of at least a patch. */
function levelled(from: Tree, to: Tree): Tree[] {
  return [from, to].map((tree) => raisedTo(tree, Math.max(from.level, to.level, PATCH_LEVEL)));
}

function onlyShift({ dx, dy }: Shift): Rect {
  return { x: dx, y: dy, width: 1n, height: 1n };
}

/** Of some shifts of `from`, the one that leaves the fewest cells different from `to`. Call it as `bestShift`. */
export function* bestShiftAmong(from: Tree, to: Tree, shifts: readonly Shift[]): Work<Shift> {
  const [fromBox, toBox] = [bounds(from), bounds(to)];
  if (!fromBox || !toBox || shifts.length === 1) return shifts[0];
  const [likely] = cornerShifts(fromBox, toBox);
  const distance = ({ dx, dy }: Shift): bigint => abs(dx - likely.dx) + abs(dy - likely.dy);
  const likeliestFirst = shifts.toSorted((a, b) => Number(distance(a) - distance(b)));
  const [first, second] = levelled(from, to);
  const account = new MemoryAccount(from.store.budget);
  const search = new ShiftSearch(first, second, false, account);
  search.best = { ...likeliestFirst[0], cost: 2 * Number(yield* population(first)) };
  try {
    for (const each of likeliestFirst) yield* search.tryAll(onlyShift(each));
  } finally {
    account.close();
  }
  return search.best;
}

/**
 * The shift of `from` that leaves the fewest cells different from `to`, or if that takes too much work to prove, the best
 * that was found. It must be called within `retryAfterCollecting`.
 */
export function* bestShift(from: Tree, to: Tree, limits: ShiftLimits): Work<BestShift> {
  const none = { dx: 0n, dy: 0n };
  const [fromBox, toBox] = [bounds(from), bounds(to)];
  if (!fromBox || !toBox || (limits.across === 0n && limits.down === 0n)) return { ...none, isProved: true };
  const [first, second] = levelled(from, to);
  const cells = yield* population(first);
  const areEquallyMany = cells === (yield* population(second));
  const range = rangeOf(first, second, limits);
  const account = new MemoryAccount(from.store.budget);
  const search = new ShiftSearch(first, second, limits.isEvenOnly, account);
  // No shift is worse than one under which the patterns miss each other.
  search.best = { ...none, cost: 2 * Number(cells) };
  function* guess(shifts: readonly Shift[]): Work<void> {
    for (const each of shifts.map(onlyShift)) if (contains(range, each)) yield* search.tryAll(each);
  }
  let isProved = false;
  try {
    yield* guess([...cornerShifts(fromBox, toBox), none]);
    if (search.best.cost > LOW_COST) yield* guess(yield* votedShifts(first, second));
    const mostWork = search.work + Math.min(MOST_WORK, LEAST_WORK + WORK_PER_GUESSING * search.work);
    isProved = (areEquallyMany && search.best.cost === 0) || (yield* search.tryAll(range, mostWork));
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
  } finally {
    account.close();
  }
  const { dx, dy, cost } = search.best;
  return { dx, dy, isProved: isProved && cost <= Number.MAX_SAFE_INTEGER };
}
