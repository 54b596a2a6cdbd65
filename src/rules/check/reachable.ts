// Which lines of a table decide any neighbourhood at all. One search of the whole table settles all its lines together.
// But where many wide lines overlap, their combinations swamp it, and the lines that it has left in doubt are then
// taken a row at a time, each with only the earlier rows that overlap it.
import { HashLifeError } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { labelOf, type TableProgram } from "../model/program.js";
import { fittingOrder } from "../unfold/match.js";
import { isSubset, overlap } from "../unfold/table.js";
import { Effort } from "./effort.js";
import { LineSearch } from "./line-search.js";
import type { Claim } from "./residues.js";

/** The search of the whole table may always spend this much, which takes about half a second. */
const LEAST_EFFORT = 2 ** 25;
/** What comparing two rows costs. */
const EFFORT_PER_PAIR = 16;

/** Claims for searches that run one after another. Only the largest counts, since each one's memory is dropped. */
function inTurn(claim: Claim): () => Claim {
  let peak = 0;
  return () => {
    let used = 0;
    return (bytes) => {
      used += bytes;
      if (used > peak) claim(used - peak);
      peak = Math.max(peak, used);
    };
  };
}

/** Writes to `sets` those that a row asks for, the centre's first, and gives the row's label. */
function readRow({ linkSet, linkNext, outputs }: TableProgram, row: number, sets: Int32Array): number {
  let link = row;
  for (let i = 0; link >= outputs.length; link = linkNext[link]) sets[i++] = linkSet[link];
  return labelOf(outputs[link]);
}

/** Whether each set of one row is `related` to that of another at the same place, or under `permute` in some order. */
function areRelated({ sets, permute }: TableProgram, a: Int32Array, b: Int32Array, related: typeof overlap): boolean {
  if (!permute) return a.every((set, i) => related(sets, set, b[i]));
  if (!related(sets, a[0], b[0])) return false;
  const masks: number[] = [];
  for (let i = 1; i < a.length; i++) {
    let mask = 0;
    for (let j = 1; j < b.length; j++) if (related(sets, a[i], b[j])) mask |= 1 << j;
    if (mask === 0) return false;
    masks.push(mask);
  }
  return fittingOrder(masks) !== undefined;
}

/** The rows of earlier lines that could take a neighbourhood from the row at `at`. Undefined if one takes them all. */
function* rivalsOf(program: TableProgram, at: number, effort: Effort): Work<number[] | undefined> {
  const { rows, order } = program;
  const [own, other] = [new Int32Array(order.length), new Int32Array(order.length)];
  const label = readRow(program, rows[at], own);
  const rivals: number[] = [];
  for (let earlier = 0; readRow(program, rows[earlier], other) !== label; earlier++) {
    if (effort.isPauseDue(0)) yield;
    if (!areRelated(program, own, other, overlap)) continue;
    if (areRelated(program, own, other, isSubset)) return undefined;
    rivals.push(rows[earlier]);
  }
  return rivals;
}

/** Does the search of the whole table for as long as that is the cheaper way. True if it has come to its end. */
function* isSettledBy(search: LineSearch, pairsLeft: () => number, leastEffort: number): Work<boolean> {
  let review = leastEffort;
  try {
    for (const _ of search.visit()) {
      yield;
      const { spent } = search.effort;
      if (spent < review) continue;
      if (spent > EFFORT_PER_PAIR * pairsLeft()) return false;
      review = 2 * spent;
    }
    return true;
  } catch (error) {
    if (error instanceof HashLifeError && error.code === "memory-limit") return false;
    throw error;
  }
}

/**
 * By label, up to `lastLabel`: 1 if some neighbourhood is decided by that line of the labelled table. With 0 for
 * `leastEffort`, every line is taken a row at a time.
 */
export function* reachableLabels(
  program: TableProgram,
  states: number,
  lastLabel: number,
  claim: Claim,
  leastEffort: number = LEAST_EFFORT,
): Work<Uint8Array> {
  const { rows } = program;
  const sets = new Int32Array(program.order.length);
  const labels = rows.map((row) => readRow(program, row, sets));
  const lines = labels.filter((label, at) => label !== labels[at - 1]);
  // Whether some neighbourhood matches no line is of no interest.
  const isReached = new Uint8Array(lastLabel + 1).fill(1, 0, 1);
  const nextClaim = inTurn(claim);
  const pairsLeft = (): number => rows.length * lines.reduce((count, label) => count + 1 - isReached[label], 0);
  const whole = (): LineSearch => new LineSearch(program, states, isReached, nextClaim());
  if (leastEffort > 0 && (yield* isSettledBy(whole(), pairsLeft, leastEffort))) return isReached;

  // The last rows, which keep the centre as it is, end every table.
  const lastRows = rows.subarray(labels.indexOf(0));
  const allButOne = new Uint8Array(lastLabel + 1).fill(1);
  const effort = new Effort();
  for (const [at, label] of labels.entries()) {
    const rivals = isReached[label] ? undefined : yield* rivalsOf(program, at, effort);
    if (!rivals) continue;
    const part = { ...program, rows: Int32Array.from([...rivals, rows[at], ...lastRows]) };
    allButOne[label] = 0;
    yield* new LineSearch(part, states, allButOne, nextClaim()).visit();
    isReached[label] = allButOne[label];
    allButOne[label] = 1;
    if (effort.isPauseDue(program.linkNext.length)) yield;
  }
  return isReached;
}
