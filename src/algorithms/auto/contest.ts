// How `auto` chooses between hashing and tiles: by counts of work for each generation gained, never by the clock.
// Whichever is running, the other is tried now and then, for a small share of the work done. docs/tiles.md has the reasons.
import { bitLength } from "../../base/arithmetic.js";
import { type Work, workSpent } from "../../base/job.js";
import { isTraced } from "../../rules/model/rule.js";
import { BYTES_PER_SLOT } from "../../store/arena.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { Store } from "../../store/store.js";
import { stepperOf } from "../hashlife/stepper.js";
import type { World } from "../seam/world.js";
import { shapeFor } from "../tiles/engine.js";
import { boardsOf } from "../tiles/form.js";
import type { TileKind } from "../tiles/kinds/kind.js";
import { kindFor } from "../tiles/kinds/kinds.js";
import { advanceOnTiles, boardOf, TILES } from "../tiles/tiles.js";
import { isBeyondTiles, race, rateToBeat, type Standing } from "./race.js";
import { countTiles, leavesPerTile, loadingWork, looksRandom, repeatsItself, unloadingWork } from "./survey.js";
import { generationsBetween, Meter, Tally } from "./tally.js";

/** In new nodes. A job that is over sooner than this is not worth compiling anything for. */
const FIRST_REVIEW = 100_000;
/** At the edge of a bounded grid HashLife goes a generation at a time, and its counts flatter it fivefold. */
const FIRST_REVIEW_ON_GRID = 20_000;
/** The first use of tiles costs about a tenth of a second, which is this many times the work before a first review. */
const START_UP = 4;
/** Where the busy area grows with the square of time, the latest generations cost this many times the average. */
const MOST_RISE = 3;
/** Reviews and trials come each time that the work done has grown by this factor. */
const GROWTH = 1.4;
/**
 * The share of HashLife's work that loading tiles for a race may cost: if they would win with half of them awake, if
 * they would but the pattern repeats itself, which HashLife may yet profit by, and if they would only with most asleep.
 */
const LIKELY = { awake: 1 / 2, share: 1 / 4 };
const DOUBTFUL = { awake: 1 / 2, share: 1 / 30 };
const UNLIKELY = { awake: 1 / 32, share: 1 / 100 };
/** Tiles could never finish a jump this long, so at best they win a spell of it, and a race gets only the least share. */
const BEYOND_TILES = 1e12;
/** After a lost race, HashLife does this many times as much work before the next. */
const REST_AFTER_RACE = 40;
/**
 * What a trial of HashLife may lose: a share of the tiles' work since the last, which is larger if the work still to do
 * on tiles is so vast that hashing is the only hope.
 */
const TRIAL = { share: 1 / 32, shareOfRest: 1 / 200, mostShare: 1 / 3 };
/** A trial needs this many times the cost of making the tree, or it cannot finish a step. */
const TREES_PER_TRIAL = 6;
/** A soup goes straight to tiles if it is to run for this long. */
const LEAST_SOUP_GENERATIONS = 8;
/** Tiles, with the tree that they may have to become, take at most this share of the budget. */
const SHARE_OF_MEMORY = 0.8;

/** Runs whichever hashing algorithm is in favour, until it reaches the jump's target or gives way to the other. */
export type Hashing = () => Work<void>;

/** HashLife's turn. `window` is where its tally and its step stood at the last review. */
class HashingTurn extends Tally {
  window = { work: 0, progress: 0 };

  constructor(public due = FIRST_REVIEW) {
    super();
  }
}

/** The tiles' turn, from its start or from the last trial. */
class TilesTurn extends Tally {
  /** The part of the work that went on making trees for others. */
  unloading = 0;
  window = { work: 0, generations: 0 };
  /** Their work for each generation, of late. */
  rate = 0;
  due = FIRST_REVIEW;

  /** No trial is held before `leastWork`. */
  constructor(readonly leastWork = 0) {
    super();
  }
}

/** A trial of HashLife on the world itself, which goes on until it has lost too much or made good all that it has lost. */
class Trial extends Tally {
  /** The work when its latest step began. */
  stepStart = 0;

  constructor(
    readonly tiles: TilesTurn,
    readonly allowance: number,
  ) {
    super();
  }

  get loss(): number {
    return this.work - this.tiles.rate * this.generations;
  }
}

export class Contest {
  private turn: HashingTurn | TilesTurn | Trial;
  private hasLookedForSoup = false;
  /** How many tiles the pattern had when it was last on a board. */
  private tiles = 0;
  private overhead = 1;
  private tileBytes = 0;

  constructor(
    private readonly kind: TileKind,
    isBounded: boolean,
  ) {
    this.turn = new HashingTurn(isBounded ? FIRST_REVIEW_ON_GRID : FIRST_REVIEW);
  }

  /** Takes a world towards `target`, and returns when it is there or another algorithm is to go on. */
  advance(world: World, target: bigint, hashing: Hashing): Work<void> {
    const { turn } = this;
    if (turn instanceof HashingTurn) return this.hash(world, target, turn, hashing);
    return turn instanceof Trial ? this.tryHashing(world, turn, hashing) : this.runTiles(world, target, turn);
  }

  private *hash(world: World, target: bigint, turn: HashingTurn, hashing: Hashing): Work<void> {
    if (!this.hasLookedForSoup && target - world.generation >= LEAST_SOUP_GENERATIONS && this.isSoup(world)) return;
    if (turn.work >= turn.due && (yield* this.review(world, target, turn))) return;
    const meter = new Meter(world, this.kind);
    for (const _ of hashing()) {
      yield;
      meter.read(turn);
      if (turn.work < turn.due || this.turn !== turn) continue;
      // Leaving the loop abandons HashLife's step.
      if (yield* this.review(world, target, turn, stepperOf(world.store).progressInHand)) return;
      meter.read();
    }
    meter.read(turn);
  }

  /** Gives the turn to tiles if the pattern is plainly a soup. Machines under rule tables can look like soups. */
  private isSoup(world: World): boolean {
    const { store } = world;
    this.hasLookedForSoup = true;
    if (store.rule.source || store.nodes < 256 || !looksRandom(world.tree)) return false;
    // A tree with more tiles than the store has nodes repeats itself after all.
    this.tiles = countTiles(world.tree, this.kind, store.nodes / 4) ?? 0;
    if (this.tiles > 0) this.turn = new TilesTurn();
    return this.tiles > 0;
  }

  /** Holds a race if tiles have a chance in it and it is cheap enough. True if they have won, and so have the turn. */
  private *review(world: World, target: bigint, turn: HashingTurn, inHand = 0): Work<boolean> {
    const { store, experience } = world;
    const { kind } = this;
    const progress = turn.generations + inHand;
    if (store.collector.isBusy) return false;
    turn.due = GROWTH * turn.work;
    if (progress <= turn.window.progress) return false;
    const rate = (turn.work - turn.window.work) / (progress - turn.window.progress);
    turn.window = { work: turn.work, progress };
    // Layers are on only for a pattern that repeats itself.
    if (experience.chosen) return false;
    // A caller that has come this far in short jumps is likely to go as far again. But a race may run to the horizon,
    // and a traced rule must not see what comes after the target.
    const horizon = Math.max(generationsBetween(world.generation, target), isTraced(store.rule) ? 0 : turn.generations);
    // If generations have been getting dearer, as in an explosion, those to come will repay the start-up sooner.
    const rise = Math.max(1, Math.min(MOST_RISE, (rate * progress) / turn.work));
    const startUp = this.tiles > 0 ? 0 : (START_UP * (store.rule.grid ? FIRST_REVIEW_ON_GRID : FIRST_REVIEW)) / rise;
    const standing: Standing = { rate, inHand, horizon, stake: turn.work, overhead: this.overhead, startUp };
    const loading = loadingWork(store, kind);
    const mostFor = ({ awake, share }: typeof LIKELY): number =>
      Math.min(
        rateToBeat(standing) / (this.overhead * awake * kind.cost + loading / horizon),
        ((horizon > BEYOND_TILES ? UNLIKELY.share : share) * turn.work) / loading,
      );
    const tree = yield* world.toTree();
    const tiles = countTiles(tree, kind, Math.max(mostFor(LIKELY), mostFor(UNLIKELY)));
    if (tiles === undefined) return false;
    // In a jump that tiles could never finish, the least share must pay for their start-up too.
    const isDear =
      tiles > Math.max(mostFor(DOUBTFUL), mostFor(UNLIKELY)) ||
      (horizon > BEYOND_TILES && UNLIKELY.share * turn.work < startUp);
    if (isDear && repeatsItself(tree, kind)) return false;

    const rival = world.clone();
    const before = workSpent();
    try {
      if (!(yield* race(rival, standing, this.mostBytes(store)))) {
        turn.due = Math.max(turn.due, turn.work + REST_AFTER_RACE * (workSpent() - before));
        return false;
      }
      this.tiles = boardOf(rival)?.count ?? tiles;
      this.turn = new TilesTurn();
      if (rival.generation > target) return true;
      world.become(rival);
      experience.used.add(TILES.name);
      return true;
    } finally {
      rival.dispose();
    }
  }

  private *runTiles(world: World, target: bigint, turn: TilesTurn): Work<void> {
    const { store } = world;
    // An edit, or a clone at another generation, may be a pattern of quite another size.
    if (!boardOf(world) && countTiles(yield* world.toTree(), this.kind, 4 * this.tiles + 1024) === undefined) {
      this.turn = new HashingTurn();
      return;
    }
    const boards = boardsOf(store);
    const unloading = boards.takeUnloadingWork();
    turn.work += unloading;
    turn.unloading += unloading;
    const meter = new Meter(world, this.kind);
    let trial = this.trialDue(world, target, turn);
    const isSuperseded = (): boolean => {
      meter.read(turn);
      trial = this.trialDue(world, target, turn);
      return trial !== undefined || this.turn !== turn;
    };
    const mostBytes = this.mostBytes(store);
    const start = world.generation;
    try {
      if (!trial) yield* advanceOnTiles(world, { target, isSuperseded }, mostBytes);
      if (trial) {
        // HashLife takes a step for each bit of what remains, and short ones would tell nothing.
        const remaining = target - world.generation;
        const bits = Math.min(bitLength(remaining) - 1, Math.floor(Math.log2(1 + turn.generations / 4)));
        const stop = target - ((remaining >> BigInt(bits)) << BigInt(bits));
        yield* advanceOnTiles(world, { target: stop, isSuperseded: () => false }, mostBytes);
        this.turn = trial;
      }
    } catch (error) {
      if (!isBeyondTiles(error)) throw error;
      this.turn = new HashingTurn(REST_AFTER_RACE * (FIRST_REVIEW + turn.work));
    } finally {
      meter.read(turn);
      turn.unloading += boards.takeUnloadingWork();
      this.tiles = boardOf(world)?.count ?? this.tiles;
      if (world.generation !== start) world.experience.used.add(TILES.name);
    }
  }

  /** A trial of HashLife, if the tiles' work so far can pay for one. */
  private trialDue(world: World, target: bigint, turn: TilesTurn): Trial | undefined {
    const { work, generations, window } = turn;
    if (work < turn.due || generations === window.generations) return undefined;
    turn.rate = (work - window.work) / (generations - window.generations);
    turn.window = { work, generations };
    turn.due = Math.sqrt(GROWTH) * work;
    const rest = turn.rate * Math.max(generationsBetween(world.generation, target), generations);
    const allowance = Math.max(TRIAL.share * work, Math.min(TRIAL.mostShare * work, TRIAL.shareOfRest * rest));
    const tree = (boardOf(world)?.count ?? this.tiles) * unloadingWork(world.store, this.kind);
    const isAffordable = work >= turn.leastWork && allowance >= FIRST_REVIEW / 2 + TREES_PER_TRIAL * tree;
    return isAffordable ? new Trial(turn, allowance) : undefined;
  }

  private *tryHashing(world: World, trial: Trial, hashing: Hashing): Work<void> {
    const { store } = world;
    const meter = new Meter(world, this.kind);
    // An arena never shrinks, so it must not grow into the room that the tiles may need if they go on.
    const room = Math.max(0, Math.min(store.budget.room, this.mostBytes(store) - (boardOf(world)?.bytes ?? 0)));
    const reserved = store.budget.tryClaim(room, boardsOf(store)) ? room : 0;
    try {
      for (const _ of hashing()) {
        yield;
        if (this.turn !== trial || this.judge(world, trial, meter)) break;
      }
      if (this.turn === trial) this.judge(world, trial, meter);
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      this.turn = new TilesTurn(GROWTH * GROWTH * trial.tiles.work);
    } finally {
      store.budget.release(reserved);
      boardsOf(store).takeUnloadingWork();
    }
  }

  /** True if the trial is over. */
  private judge(world: World, trial: Trial, meter: Meter): boolean {
    const { generations, tiles } = trial;
    meter.read(trial);
    if (trial.generations !== generations) trial.stepStart = trial.work;
    // A step that is outrunning the tiles is left to finish.
    const isAhead = trial.work - trial.stepStart < tiles.rate * stepperOf(world.store).progressInHand;
    if (trial.loss < -trial.allowance) {
      this.overhead = tiles.work / Math.max(1, tiles.work - tiles.unloading);
      this.turn = new HashingTurn(Math.max(FIRST_REVIEW, trial.allowance));
    } else if (trial.loss > trial.allowance && !isAhead) this.turn = new TilesTurn(GROWTH * tiles.work);
    return this.turn !== trial;
  }

  /** The size of the largest board whose tree is sure to fit beside it. */
  private mostBytes(store: Store): number {
    this.tileBytes ||= shapeFor(store.rule, this.kind, 1).tileBytes;
    const { tileBytes } = this;
    const slots = leavesPerTile(store, this.kind) * (store.leaves.words / 4 + 1 / 3);
    return (SHARE_OF_MEMORY * store.budget.limit * tileBytes) / (tileBytes + slots * BYTES_PER_SLOT);
  }
}

/** The contest that a world shares with its clones under the same rule, if tiles can run that. */
export function contestOf({ store, experience }: World): Contest | undefined {
  const known = experience.notes.get(store.rule.kernel) as Contest | undefined;
  const kind = known ? undefined : kindFor(store.rule.kernel);
  if (!kind) return known;
  const contest = new Contest(kind, store.rule.grid !== undefined);
  experience.notes.set(store.rule.kernel, contest);
  return contest;
}
