import { badInput } from "../../../base/errors.js";
import type { Work } from "../../../base/job.js";
import { formatInteger } from "../../../base/print-numbers.js";
import { sameCells } from "../../../pattern/combine.js";
import type { Tree } from "../../../pattern/tree.js";
import type { NodeId, Pin } from "../../../store/node-id.js";
import type { Store } from "../../../store/store.js";
import type { Universe } from "../../../universe/universe.js";
import type { PackedChapter, StepNote, Title } from "../../shared/stored-work.js";
import { keepWithin, keptBefore, packSteps, unpackSteps } from "./packed-steps.js";
import { byWorth, lineOf, newId, rootsOf, type Snapshot, type Step, snapshotsOf } from "./steps.js";

const MOST_STEPS = 1000;

/**
 * The steps of one pattern under one rule. They are trees of one store, so they share their nodes, and the chapter pins
 * them all. Only `History` changes a chapter. A method that gives false has changed nothing.
 */
export class Chapter implements Pin {
  readonly id = newId();

  /** `universe` shows the step at `at`, or has been run on from it. */
  private constructor(
    readonly title: Title,
    readonly universe: Universe,
    private steps: readonly Step[],
    private at: number,
  ) {
    universe.name = title.name;
    universe.comments = [...title.comments];
    this.store.pins.add(this);
    this.show(at);
  }

  /** A chapter whose start is the universe as it is. A start that has a link takes the pattern's id. */
  static of(title: Title, universe: Universe, note: StepNote): Chapter {
    const id = title.link === undefined ? newId() : title.pattern;
    const start = { id, generation: universe.generation, tree: universe.world.tree };
    return new Chapter(title, universe, [{ note, present: start, origin: start }], 0);
  }

  /** `empty` is a universe under the chapter's rule. */
  static *unpack(packed: PackedChapter, empty: Universe): Work<Chapter> {
    return new Chapter(packed.title, empty, yield* unpackSteps(empty.world.store, packed), packed.at);
  }

  get store(): Store {
    return this.universe.world.store;
  }

  get step(): Step {
    return this.steps[this.at];
  }

  get previous(): Step | undefined {
    return this.steps[this.at - 1];
  }

  get next(): Step | undefined {
    return this.steps[this.at + 1];
  }

  /** The title's link, while it opens just what is in view. */
  get link(): string | undefined {
    const { id, generation } = this.step.origin;
    return id === this.title.pattern && generation === this.universe.generation ? this.title.link : undefined;
  }

  roots(): NodeId[] {
    return rootsOf(snapshotsOf(this.steps));
  }

  move(by: 1 | -1): void {
    this.show(this.at + by);
  }

  /** Drops the steps that could be redone. */
  cutShort(): void {
    this.steps = this.steps.slice(0, this.at + 1);
  }

  /** Adds a step whose cells are what `change` builds from the present's. */
  *edit(note: StepNote, change: (tree: Tree) => Work<Tree>, gesture?: number): Work<boolean> {
    const { present, origin } = this.step;
    const tree = yield* this.store.retryAfterCollecting(function* () {
      const changed = yield* change(present.tree);
      return (yield* sameCells(present.tree, changed)) ? undefined : changed;
    });
    if (!tree) return false;
    const { generation } = present;
    const edited = { id: newId(), generation, tree, earlier: origin.generation < generation ? origin : origin.earlier };
    this.add({ note, present: edited, origin: edited, gesture });
    this.show(this.at);
    return true;
  }

  /** Adds a step for the generation that the universe has been run to. If that fails, the universe goes back. */
  *recordRun(note: StepNote, gesture: number): Work<boolean> {
    const { world } = this.universe;
    if (world.generation === this.step.present.generation) return false;
    try {
      const present = { id: newId(), generation: world.generation, tree: yield* world.toTree() };
      this.add({ note, present, origin: this.step.origin, gesture });
      return true;
    } catch (error) {
      this.show(this.at);
      throw error;
    }
  }

  /** Adds a step back to the latest origin at or before a generation. Without one, to the start. */
  rewind(note: StepNote, generation?: bigint, gesture?: number): boolean {
    const line = lineOf(this.step.origin);
    const start = line[line.length - 1];
    const origin = generation === undefined ? start : line.find((each) => each.generation <= generation);
    if (!origin) {
      const first = formatInteger(start.generation);
      throw badInput(`this pattern begins at generation ${first}, and cannot be run backwards`);
    }
    if (origin === this.step.present) return false;
    this.add({ note, present: origin, origin, gesture });
    this.show(this.at);
    return true;
  }

  /** Forgets the steps that do not fit in `allowance` bytes beside the present. */
  *trim(allowance: number): Work<boolean> {
    const { steps, step } = this;
    const all = snapshotsOf(steps);
    const kept = yield* keepWithin(steps, this.at, allowance);
    if (kept.roots.size === all.size) return false;
    for (const snapshot of kept.roots.keys()) snapshot.earlier = keptBefore(snapshot, kept);
    this.steps = kept.steps;
    this.at = kept.steps.indexOf(step);
    return true;
  }

  /** The chapter as it is at the call, within the same allowance. */
  *pack(allowance: number, withRedos = true): Work<PackedChapter> {
    const steps = withRedos ? this.steps : this.steps.slice(0, this.at + 1);
    return { title: this.title, ...(yield* packSteps(steps, this.at, allowance)) };
  }

  private add(step: Step): void {
    const continues = step.gesture !== undefined && step.gesture === this.step.gesture;
    const steps = [...this.steps.slice(0, continues ? this.at : this.at + 1), step];
    const least = steps.length > MOST_STEPS ? byWorth(steps, steps.length - 1).at(-1) : undefined;
    this.steps = steps.filter((each) => each !== least);
    this.at = this.steps.length - 1;
  }

  private show(at: number): void {
    const { tree, generation }: Snapshot = this.steps[at].present;
    this.at = at;
    Object.assign(this.universe.world, { tree, generation });
  }
}
