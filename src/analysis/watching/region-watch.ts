// Waiting for a region to differ from how it was. A square in which it never does is skipped whenever it comes up again.
import { World } from "../../algorithms/seam/world.js";
import { least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { sameCells } from "../../pattern/combine.js";
import { crop } from "../../pattern/crop.js";
import type { Rect, Tree } from "../../pattern/tree.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { NodeId } from "../../store/node-id.js";
import { Cones } from "./cones.js";
import { inner, type Recursion, recurse } from "./recursion.js";
import { Stretches } from "./stretches.js";

/** When the region is looked at during a square's time: `first` generations in, and then at `every`, up to `last`. */
export interface Looks {
  readonly first: bigint;
  readonly every: bigint;
  readonly last: bigint;
}

/** A square, and two nodes that lie on its centre. */
interface Question {
  readonly square: NodeId;
  readonly level: number;
  /** The cells of the region, all alive. */
  readonly mask: NodeId;
  /** Those cells as they were at the start. */
  readonly original: NodeId;
}

/** An answer is the number of generations until the first look that shows a difference, or this. */
const NEVER = 0n;
/** The whole world is stepped after each stretch, which for a large one costs much the same for any shorter time. */
const FIRST_STRETCH = 1024n;
const MOST_SCHEDULES = 1 << 16;

/** The looks that come after so many generations, counted from there. */
function looksAfter({ first, every, last }: Looks, time: bigint): Looks {
  return { first: first > time ? first - time : every - ((time - first) % every), every, last: last - time };
}

/** It must be disposed of. */
export class RegionWatch {
  private readonly cones: Cones;
  private readonly stretches: Stretches;
  private readonly original: World;
  private readonly mask: World;
  /** A number for each schedule of looks that has come up lately, by which the memo tells them apart. */
  private readonly schedules = new Map<string, number>();
  private schedulesSeen = 0;
  /** Answers that a double cannot hold. The memo has ~i for the one at index i. */
  private readonly longAnswers: bigint[] = [];

  /** `start` is the pinned tree that later ones are compared with. */
  constructor(
    start: Tree,
    private readonly region: Rect,
  ) {
    this.cones = new Cones(start, region);
    this.stretches = new Stretches(region, FIRST_STRETCH);
    this.original = new World(start, 0n);
    this.mask = new World(start, 0n);
  }

  *prepare(): Work<void> {
    const { store, origin, leastLevel: level } = this.cones;
    yield* this.original.update((tree) => crop(tree, this.region));
    yield* this.mask.update(() => {
      let node = store.leaves.fromWords(() => store.leaves.filled(1));
      for (let at = store.leaves.level; at < level; at++) node = store.join(node, node, node, node);
      return crop({ store, node, level, ...origin }, this.region);
    });
  }

  *differsIn(world: World): Work<boolean> {
    const { original, region } = this;
    const tree = yield* world.toTree();
    return !(yield* world.store.retryAfterCollecting(function* () {
      return yield* sameCells(original.tree, yield* crop(tree, region));
    }));
  }

  /** A number of generations, at least 1, such that the region is as it was at every look before then. */
  *timeToSkip(world: World, looks: Looks): Work<bigint> {
    const { cones, stretches } = this;
    const last = stretches.next(world, looks.last);
    if (last < looks.first) return 1n;
    const level = cones.levelFor(last);
    try {
      const square = yield* cones.squareOf(world, level);
      const mask = yield* cones.centreOf(this.mask.tree, level);
      const original = yield* cones.centreOf(this.original.tree, level);
      const answer = yield* recurse(this.firstDifference({ square, level, mask, original }, { ...looks, last }));
      return answer === NEVER ? last : answer;
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      stretches.didNotFit(last);
      return 1n;
    } finally {
      cones.held.length = 0;
    }
  }

  dispose(): void {
    for (const part of [this.cones, this.original, this.mask]) part.dispose();
  }

  private *firstDifference(question: Question, looks: Looks): Recursion<bigint> {
    const { cones, longAnswers } = this;
    const { square, level, mask, original } = question;
    if (looks.first > looks.last || (square === 0 && original === 0)) return NEVER;
    const isWhole = looks.last === cones.duration(level);
    const schedule = isWhole && looks.every === 1n ? 0 : this.numberOf(looks);
    const known = cones.memo.get(square, mask, original, schedule);
    if (known !== undefined) return known < 0 ? longAnswers[~known] : BigInt(known);

    cones.held.push(square);
    if (cones.pauses.isDue(8)) yield;
    // Where the region never differs at all, one answer serves every schedule.
    const everyLook = { ...looks, first: 1n, every: 1n };
    const mayDiffer = !isWhole || schedule === 0 || (yield* inner(this.firstDifference(question, everyLook))) !== NEVER;
    let answer = NEVER;
    if (mayDiffer)
      answer = yield* level === cones.baseLevel ? this.byStepping(question, looks) : this.byHalves(question, looks);
    const value = answer <= Number.MAX_SAFE_INTEGER ? Number(answer) : ~(longAnswers.push(answer) - 1);
    cones.memo.add(value, level, square, mask, original, schedule);
    cones.held.pop();
    return answer;
  }

  private *byHalves({ square, level, mask, original }: Question, looks: Looks): Recursion<bigint> {
    const { cones } = this;
    const half = cones.duration(level - 1);
    for (const time of [0n, half]) {
      const rest = looksAfter(looks, time);
      const inHalf = { ...rest, last: least(half, rest.last) };
      let earliest = NEVER;
      for (let q = 0; q < 4 && inHalf.first <= inHalf.last; q++) {
        const part = { level: level - 1, mask: cones.store.child(mask, q), original: cones.store.child(original, q) };
        if (part.mask === 0) continue;
        const around = time === 0n ? cones.now(square, q) : yield* cones.halfway(square, level, q);
        const answer = yield* inner(this.firstDifference({ ...part, square: around }, inHalf));
        if (answer !== NEVER && (earliest === NEVER || answer < earliest)) earliest = answer;
      }
      if (earliest !== NEVER) return time + earliest;
    }
    return NEVER;
  }

  private *byStepping({ square, level, mask, original }: Question, { first, every, last }: Looks): Work<bigint> {
    const { cones } = this;
    const { held, store } = cones;
    const latest = held.push(square) - 1;
    const differsAt = (q: number): boolean =>
      this.differs(cones.inCentre(held[latest], q), store.child(mask, q), store.child(original, q), level - 2);
    let look = first;
    for (let age = 0; look <= last; age++) {
      held[latest] = yield* cones.next(held[latest], age);
      if (age + 1 < look) continue;
      if ([0, 1, 2, 3].some(differsAt)) break;
      look += every;
    }
    held.pop();
    return look <= last ? look : NEVER;
  }

  private differs(node: NodeId, mask: NodeId, original: NodeId, level: number): boolean {
    const { store } = this.cones;
    const { leaves } = store;
    if (mask === 0 || node === original) return false;
    if (level > leaves.level) {
      return [0, 1, 2, 3].some((q) =>
        this.differs(store.child(node, q), store.child(mask, q), store.child(original, q), level - 1),
      );
    }
    for (let i = 0; i < leaves.words; i++) {
      if ((leaves.word(node, i) ^ leaves.word(original, i)) & leaves.liveMask(leaves.word(mask, i))) return true;
    }
    return false;
  }

  private numberOf({ first, last }: Looks): number {
    const { schedules } = this;
    const key = `${first.toString(32)} ${last.toString(32)}`;
    if (schedules.size >= MOST_SCHEDULES) schedules.clear();
    if (!schedules.has(key)) schedules.set(key, ++this.schedulesSeen);
    return schedules.get(key) as number;
  }
}
