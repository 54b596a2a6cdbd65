// Finds templates in a tree. What fits in a square depends only on the window of that square and its neighbours to the
// east and south, so each distinct window is searched once, however many copies of it there are:
// 1. One walk tries all the heads, and notes for each window which of them fit in it.
// 2. For each head that fits anywhere, a walk through only those windows builds the tree of its places.
// 3. Where a template is more than its head, the rest of it is slid over those places.
import { countBits, greatest, lowestBit } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { NodeTable } from "../../store/node-table.js";
import type { Store } from "../../store/store.js";
import { alignTo } from "../align.js";
import { bounds } from "../bounds.js";
import { crop } from "../crop.js";
import { asQuadrant, covering, type Rect, shift, squareOf, type Tree, trimmed } from "../tree.js";
import { type Key, type Recipe, walk } from "../walk.js";
import { Heads } from "./heads.js";
import { Bitmap, innerWindow, PATCH_LEVEL, PATCH_SIDE, raisedTo } from "./patch.js";
import { type Slider, slide } from "./slide.js";
import type { Template } from "./template.js";

/** A live cell at the top-left corner of each match of the template that has this index. */
export interface Places {
  readonly index: number;
  readonly corners: Tree;
}

/** Keeps the places at which a template's cells and halo fit. */
function checker(store: Store): Slider {
  const [places, cells, cared, window] = [0, 1, 2, 3].map(() => new Bitmap(store));
  const fitsAt = (x: number, y: number): boolean => {
    for (let row = 0; row < PATCH_SIDE; row++) {
      if (((window.live[y + row] >>> x) & cared.live[row]) !== cells.live[row]) return false;
    }
    return window.changedStates(cells, x, y, 1) === 0;
  };
  return {
    looksBack: false,
    isFinal: (result) => result === 0,
    ofEmptyWindow: (key) => (key[1] === 0 ? key[0] : 0),
    base: (key) => {
      const { live } = places.load(key[0]);
      cells.load(key[1]);
      cared.load(key[2]);
      window.loadQuadrants(key[3]);
      for (let y = 0; y < PATCH_SIDE; y++) {
        for (let rest = live[y]; rest !== 0; rest &= rest - 1) if (!fitsAt(lowestBit(rest), y)) live[y] ^= rest & -rest;
      }
      return places.toNode(true);
    },
  };
}

/** It remembers what it has seen from one tree to the next, until the store is collected. It must be disposed of. */
export class Matcher {
  private readonly heads: Heads;
  private readonly window: Bitmap;
  private readonly checker: Slider;
  /** For each step, and for the second step each head. */
  private readonly memos = new Map<"heads" | "rest" | number, NodeTable>();
  private collectionsSeen = -1;
  /** The heads that have fitted in any window so far. */
  private readonly fitted = new Set<number>();

  /**
   * The templates are in `store`, and stay pinned. A caller that wants only rare ones gives `mostPlaces`: a template is
   * then given up, as if it had no match, once its head is seen to fit in more places than that.
   */
  constructor(
    private readonly store: Store,
    private readonly templates: readonly Template[],
    private readonly mostPlaces = Infinity,
  ) {
    this.heads = new Heads(templates.map(({ head }) => head));
    this.window = new Bitmap(store);
    this.checker = checker(store);
  }

  /** The templates that match, in their order. It must be called within `retryAfterCollecting`. */
  *placesIn(tree: Tree): Work<Places[]> {
    const { collectionsBegun } = this.store.collector;
    if (collectionsBegun !== this.collectionsSeen) this.dispose();
    this.collectionsSeen = collectionsBegun;
    // A head may start above the root, or left of it.
    const padded = asQuadrant(raisedTo(tree, PATCH_LEVEL), 3);
    const fitting = yield* this.tryHeads(padded);
    const found: Places[] = [];
    let box: Rect | undefined;
    for (const index of [...this.fitted].sort((a, b) => a - b)) {
      if ((fitting & bitOf(index)) === 0) continue;
      const template = this.templates[index];
      let corners = shift(yield* this.placesOfHead(padded, index), -template.headBox.x, -template.headBox.y);
      if (corners.node !== 0 && !template.isAllHead) {
        box ??= bounds(tree) as Rect;
        corners = yield* this.checkRest(padded, template, yield* crop(corners, roomFor(template, box)));
      }
      if (corners.node !== 0) found.push({ index, corners });
      yield;
    }
    return found;
  }

  dispose(): void {
    for (const memo of this.memos.values()) {
      memo.clear();
      this.store.budget.caches.delete(memo);
    }
    this.memos.clear();
  }

  private memo(step: "heads" | "rest" | number): NodeTable {
    const memo = this.memos.get(step) ?? new NodeTable(this.store.budget, 4);
    this.memos.set(step, memo);
    this.store.budget.caches.add(memo);
    return memo;
  }

  private walkWindows(tree: Tree, memo: NodeTable, { shortcut, base, join }: Recipe): Work<number> {
    const { store } = this;
    const split: Recipe["split"] = (window, _level, q, child) => innerWindow(store, window, q & 1, q >> 1, child);
    return walk(store, [tree.node, 0, 0, 0], tree.level, { shortcut, split, baseLevel: PATCH_LEVEL, base, join }, memo);
  }

  /** The bits of all the heads that fit. */
  private tryHeads(tree: Tree): Work<number> {
    let fitting = 0;
    const note = (head: number): void => {
      fitting |= bitOf(head);
      this.fitted.add(head);
    };
    return this.walkWindows(tree, this.memo("heads"), {
      base: (window) => {
        fitting = 0;
        this.heads.scan(this.window.load(...window), note);
        return fitting;
      },
      join: (nw, ne, sw, se) => nw | ne | sw | se,
    });
  }

  private *placesOfHead(tree: Tree, index: number): Work<Tree> {
    const { store } = this;
    const fitting = this.memo("heads");
    const places = new Bitmap(store);
    let seen = 0;
    const note = (head: number, y: number, columns: number): void => {
      if (head !== index) return;
      places.live[y] = columns;
      seen += countBits(columns);
    };
    const node = yield* this.walkWindows(tree, this.memo(index), {
      shortcut: (window) => (seen <= this.mostPlaces && (fitting.get(...window) ?? -1) & bitOf(index) ? undefined : 0),
      base: (window) => {
        places.load(0);
        this.heads.scan(this.window.load(...window), note);
        return places.toNode(true);
      },
      join: (nw, ne, sw, se) => store.join(nw, ne, sw, se),
    });
    if (seen <= this.mostPlaces) return { ...tree, node: node | 0 };
    // What it has remembered since it gave up is incomplete.
    this.memo(index).clear();
    return { ...tree, node: 0 };
  }

  /** Those of the corners at which the whole template fits. */
  private *checkRest(tree: Tree, { cells, cared }: Template, corners: Tree): Work<Tree> {
    if (corners.node === 0) return corners;
    const starts = trimmed(shift(corners, cells.x, cells.y));
    const pattern = raisedTo(covering(tree, squareOf(starts)), cells.level);
    const { x, y, level } = pattern;
    const places = yield* alignTo(starts, x, y, level);
    const window = asQuadrant(pattern, 0);
    const root: Key = [places.node, raisedTo(cells, level).node, raisedTo(cared, level).node, window.node];
    const node = yield* slide(this.store, root, level, this.checker, this.memo("rest"));
    return shift({ ...places, node }, -cells.x, -cells.y);
  }
}

/** Heads share the bits of one word, so a bit says only that one of its heads fits. */
function bitOf(head: number): number {
  return 1 << (head % 31);
}

/** The corners at which a template's box lies within `box`. */
function roomFor({ width, height }: Template, box: Rect): Rect {
  return { ...box, width: greatest(0n, box.width - width + 1n), height: greatest(0n, box.height - height + 1n) };
}
