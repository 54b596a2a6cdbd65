// A target that has been made ready once, to be looked for in any number of patterns or generations.
import type { World } from "../../algorithms/seam/world.js";
import { checkOptions } from "../../base/arguments.js";
import { badInput } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { toCount } from "../../base/read-numbers.js";
import { onCheckerboard } from "../../pattern/matching/checkerboard.js";
import { hasSeams } from "../../pattern/matching/grid-copies.js";
import { Matcher, type Places } from "../../pattern/matching/matcher.js";
import { type Template, templateOf } from "../../pattern/matching/template.js";
import { MemoryAccount } from "../../pattern/memory-account.js";
import type { Tree } from "../../pattern/tree.js";
import { isTriangular } from "../../rules/model/rule.js";
import type { Store } from "../../store/store.js";
import { parityAt } from "../objects/parity.js";
import { using } from "../period/worlds.js";
import type { MatchOptions } from "./match-fields.js";
import { Matches } from "./matches.js";
import { aloneOnPlane } from "./phases.js";
import { Seams } from "./seams.js";
import { eachVariant, PinnedTrees, type Variant } from "./variants.js";

/** What a variant takes outside the store: its head, its share of the tree of tests, and its memo while that is small. */
const VARIANT_BYTES = 8192;

/** Throws if a search could not be made with these options. Gives the halo. */
export function checkMatchOptions(options: MatchOptions): bigint {
  checkOptions(options, { exact: "boolean", onWarning: "function" });
  return toCount(options.halo ?? 1, "the halo");
}

/** It must be disposed of. */
export class Search {
  private readonly variants: Variant[] = [];
  /** By halo. A grid whose edges are joined may need one without a halo too. */
  private readonly matchers = new Map<bigint, Matcher>();
  private seams?: Seams;
  private readonly pinned: PinnedTrees;
  private readonly account: MemoryAccount;

  constructor(
    private readonly store: Store,
    private readonly halo: bigint,
  ) {
    this.pinned = new PinnedTrees(store);
    this.account = new MemoryAccount(store.budget);
  }

  /** `target` is on the plane. */
  *prepare(target: World, { exact, onWarning }: MatchOptions): Work<void> {
    const { store, halo, pinned, variants } = this;
    if (target.isEmpty) throw badInput("the target is empty: expected at least one live cell to look for");
    yield* eachVariant(target, { exact: exact ?? false, warn: onWarning ?? console.warn }, pinned, (variant) => {
      this.account.add(VARIANT_BYTES);
      variants.push(variant);
    });
    const { grid } = store.rule;
    this.seams = hasSeams(grid) ? new Seams(grid, variants, halo) : undefined;
    for (const each of this.seams?.halos ?? [halo]) {
      const templates: Template[] = [];
      for (const { shape } of variants) {
        const template = yield* store.retryAfterCollecting(() => templateOf(shape, each));
        pinned.add(template.cells, template.cared);
        templates.push(template);
        yield;
      }
      this.matchers.set(each, new Matcher(store, templates));
    }
  }

  /** `world` is in the store that the search was prepared for. The caller disposes of the result. */
  *matchesIn(world: World): Work<Matches> {
    const { store, seams, halo } = this;
    const tree = yield* world.toTree();
    const places = yield* store.retryAfterCollecting(() =>
      seams ? seams.placesIn(tree, (plane, each) => this.placesOnPlane(plane, each)) : this.placesOnPlane(tree, halo),
    );
    return new Matches(store, this.variants, places);
  }

  *countIn(world: World): Work<bigint> {
    return yield* using(yield* this.matchesIn(world), (matches) => matches.count());
  }

  *isFoundIn(world: World): Work<boolean> {
    const matches = yield* this.matchesIn(world);
    matches.dispose();
    return matches.places.length > 0;
  }

  dispose(): void {
    for (const matcher of this.matchers.values()) matcher.dispose();
    this.pinned.dispose();
    this.account.close();
  }

  private *placesOnPlane(tree: Tree, halo: bigint): Work<Places[]> {
    const { rule } = this.store;
    const places = yield* (this.matchers.get(halo) as Matcher).placesIn(tree);
    if (!isTriangular(rule)) return places;
    // At the other places, each triangle points the wrong way.
    const kept: Places[] = [];
    for (const { index, corners: all } of places) {
      const corners = yield* onCheckerboard(all, parityAt(rule, all.x, all.y) !== this.variants[index].parity);
      if (corners.node !== 0) kept.push({ index, corners });
    }
    return kept;
  }
}

/** A search for the cells of `target`, whatever its own rule, in the worlds of `store`. The caller disposes of it. */
export function* prepareSearch(store: Store, target: World, options: MatchOptions): Work<Search> {
  const search = new Search(store, checkMatchOptions(options));
  try {
    yield* aloneOnPlane(store, target, (alone) => search.prepare(alone, options));
    return search;
  } catch (error) {
    search.dispose();
    throw error;
  }
}
