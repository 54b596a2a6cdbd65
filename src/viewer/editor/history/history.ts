// The one history. Every change to what the viewer shows goes through here, as a step that can be undone.
//
// A store serves one rule and never shrinks, so only the chapter in view has one. The others are packed into plain
// data, which is charged to that store's budget and is also what the browser stores.
import type { Work } from "../../../base/job.js";
import type { Tree } from "../../../pattern/tree.js";
import type { Universe } from "../../../universe/universe.js";
import type { PackedChapter, RuleRecord, StepNote, StoredWork, Title } from "../../shared/stored-work.js";
import { Chapter } from "./chapter.js";

/** Shares of the budget: for a chapter's steps beside its present, for all packed chapters, and for the nearest alone. */
const STEPS_SHARE = 1 / 8;
const CHAPTERS_SHARE = 1 / 4;
const NEAREST_SHARE = 1 / 2;
/** Stored work is written after every change, so it holds less: this much of steps, and as much of other chapters. */
const STORED_BYTES = 8 * 2 ** 20;
const MOST_STORED_CHAPTERS = 100;
/** What a snapshot and its step take besides their nodes. */
const SNAPSHOT_BYTES = 256;

export type Chapters = Pick<StoredWork, "chapters" | "at">;

function bytesOf({ nodes, snapshots, title }: PackedChapter): number {
  const texts = [...title.comments, ...[...title.rule.files, ...title.tables].map(({ text }) => text)];
  return nodes.byteLength + snapshots.length * SNAPSHOT_BYTES + texts.reduce((sum, text) => sum + text.length, 0);
}

/** The chapters nearest to the one in view that fit in `allowance`. The nearest of all may take `forNearest`. */
function nearest(
  before: readonly PackedChapter[],
  after: readonly PackedChapter[],
  { allowance, forNearest }: { readonly allowance: number; readonly forNearest: number },
): { before: PackedChapter[]; after: PackedChapter[]; bytes: number } {
  const kept = new Set<PackedChapter>();
  let bytes = 0;
  for (let distance = 0; distance < Math.max(before.length, after.length); distance++) {
    for (const chapter of [before.at(-1 - distance), after.at(distance)]) {
      if (!chapter || bytes + bytesOf(chapter) > (distance === 0 ? forNearest : allowance)) continue;
      kept.add(chapter);
      bytes += bytesOf(chapter);
    }
  }
  return { before: before.filter((each) => kept.has(each)), after: after.filter((each) => kept.has(each)), bytes };
}

export class History {
  /** Grows with every change. While it is 0, the chapter is a blank that stands in until the first pattern comes. */
  revision = 0;
  /** Told when steps have to be forgotten. */
  onForgotten: () => void = () => {};
  private open: Chapter;
  /** The chapters that Undo and Redo lead to, the oldest first. */
  private before: readonly PackedChapter[] = [];
  private after: readonly PackedChapter[] = [];
  /** What they take of the budget. */
  private claimed = 0;

  constructor(private readonly emptyUnder: (rule: RuleRecord) => Universe) {
    const rule = { name: "B3/S23", files: [] };
    this.open = Chapter.of({ pattern: 0, comments: [], rule, tables: [] }, emptyUnder(rule), { label: "new pattern" });
  }

  /** The chapter in view, for reading and for running its universe. */
  get chapter(): Pick<Chapter, "id" | "title" | "universe" | "store" | "step" | "link"> {
    return this.open;
  }

  get undoable(): StepNote | undefined {
    return this.open.previous || this.before.length > 0 ? this.open.step.note : undefined;
  }

  get redoable(): StepNote | undefined {
    return (this.open.next ?? this.after.at(0)?.steps[0])?.note;
  }

  /** Begins a chapter with another pattern, or another rule. */
  *begin(title: Title, universe: Universe, note: StepNote): Work<void> {
    const left = this.revision === 0 ? [] : [yield* this.open.pack(this.share(STEPS_SHARE), false)];
    this.enter(Chapter.of(title, universe, note), [...this.before, ...left], []);
  }

  *edit(note: StepNote, change: (tree: Tree) => Work<Tree>, gesture?: number): Work<void> {
    this.added(yield* this.open.edit(note, change, gesture));
  }

  *recordRun(label: string, gesture: number): Work<void> {
    this.added(yield* this.open.recordRun({ label, isRun: true }, gesture));
  }

  rewind(label: string, generation?: bigint, gesture?: number): void {
    this.added(this.open.rewind({ label, isRun: true }, generation, gesture));
  }

  /** Takes back the latest step for good, if it is this gesture's. */
  retract(gesture: number): void {
    if (this.open.step.gesture !== gesture || !this.open.previous) return;
    this.open.move(-1);
    this.open.cutShort();
    this.revision++;
  }

  *undo(): Work<void> {
    if (this.open.previous) this.move(-1);
    else if (this.before.length > 0) yield* this.turnTo(this.before.length - 1);
  }

  *redo(): Work<void> {
    if (this.open.next) this.move(1);
    else if (this.after.length > 0) yield* this.turnTo(this.before.length + 1);
  }

  /** Brings the steps in the store within their share of the budget. False if they were within it. */
  *trim(): Work<boolean> {
    const isTrimmed = yield* this.open.trim(this.share(STEPS_SHARE));
    if (isTrimmed) this.onForgotten();
    return isTrimmed;
  }

  /** The history as it is at the call, for storing. */
  *pack(): Work<Chapters> {
    const limits = { allowance: STORED_BYTES, forNearest: Number.POSITIVE_INFINITY };
    const { before, after } = nearest(this.before.slice(-MOST_STORED_CHAPTERS), this.after, limits);
    return { chapters: [...before, yield* this.open.pack(STORED_BYTES), ...after], at: before.length };
  }

  /** Takes up a stored history. If this one has begun, the stored steps up to the one in view go before it. */
  *restore({ chapters, at }: Chapters): Work<void> {
    if (this.revision === 0) return yield* this.unpack({ chapters, at });
    const last = { ...chapters[at], steps: chapters[at].steps.slice(0, chapters[at].at + 1) };
    this.enter(this.open, [...chapters.slice(0, at), last, ...this.before], this.after);
  }

  private *unpack({ chapters, at }: Chapters): Work<void> {
    const chapter = yield* Chapter.unpack(chapters[at], this.emptyUnder(chapters[at].title.rule));
    this.enter(chapter, chapters.slice(0, at), chapters.slice(at + 1));
  }

  private *turnTo(at: number): Work<void> {
    const chapters = [...this.before, yield* this.open.pack(this.share(STEPS_SHARE)), ...this.after];
    chapters[at] = { ...chapters[at], at: at < this.before.length ? chapters[at].steps.length - 1 : 0 };
    yield* this.unpack({ chapters, at });
  }

  private move(by: 1 | -1): void {
    this.open.move(by);
    this.revision++;
  }

  private added(isAdded: boolean): void {
    if (!isAdded) return;
    this.after = [];
    this.revision++;
  }

  private enter(chapter: Chapter, before: readonly PackedChapter[], after: readonly PackedChapter[]): void {
    const { budget } = chapter.store;
    if (chapter === this.open) budget.release(this.claimed);
    const within = (share: number): number => Math.min(budget.room, share * budget.limit);
    const kept = nearest(before, after, { allowance: within(CHAPTERS_SHARE), forNearest: within(NEAREST_SHARE) });
    budget.claim(kept.bytes);
    this.claimed = kept.bytes;
    if (kept.before.length + kept.after.length < before.length + after.length) this.onForgotten();
    [this.open, this.before, this.after] = [chapter, kept.before, kept.after];
    this.revision++;
  }

  private share(share: number): number {
    return share * this.open.store.budget.limit;
  }
}
