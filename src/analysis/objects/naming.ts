import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { complete } from "../../base/job.js";
import { wechsler } from "../../formats/apgcode.js";
import { bounds } from "../../pattern/bounds.js";
import { fingerprint } from "../../pattern/fingerprint.js";
import { population } from "../../pattern/population.js";
import { ORIENTATIONS, orient } from "../../pattern/transform.js";
import type { Rect, Tree } from "../../pattern/tree.js";
import type { Rule } from "../../rules/model/rule.js";
import type { Motion } from "../period/speed.js";
import { step, using } from "../period/worlds.js";
import { localCellsOf } from "./cell-lists.js";

/** Catagolue gives a code to what fits in a square of this side. */
const LARGEST_CODED = 40n;

/** Where each bit of a neighbourhood goes in a left-right and in a diagonal mirror, which generate all symmetries. */
const MIRRORS = [
  [2, 1, 0, 5, 4, 3, 8, 7, 6],
  [0, 3, 6, 1, 4, 7, 2, 5, 8],
];

const codedRules = new WeakMap<Rule, boolean>();

/** A code stands for all phases and orientations, so it needs two states, one table, the plane and full symmetry. */
function hasCodes(rule: Rule): boolean {
  const { kernel, grid } = rule;
  if (kernel.kind !== "bits" || kernel.odd || grid) return false;
  const mirrored = (cells: number, to: readonly number[]): number =>
    to.reduce((sum, place, bit) => sum | (((cells >> bit) & 1) << place), 0);
  const symmetric =
    codedRules.get(rule) ??
    MIRRORS.every((to) => kernel.even.every((next, cells) => next === kernel.even[mirrored(cells, to)]));
  codedRules.set(rule, symmetric);
  return symmetric;
}

/** Works out an object's apgcode as it is shown each phase. */
export class Coder {
  private best?: string;
  private cells = 0;
  private readonly coded: boolean;

  constructor(rule: Rule) {
    this.coded = hasCodes(rule);
  }

  add(tree: Tree, box: Rect): void {
    if (!this.coded || box.width > LARGEST_CODED || box.height > LARGEST_CODED) return;
    const localCells = localCellsOf(tree, box);
    this.cells = localCells.length;
    for (const { swap, mirrorX, mirrorY } of ORIENTATIONS) {
      const code = wechsler(
        localCells.map(({ x, y }) => [(swap ? y : x) * (mirrorX ? -1 : 1), (swap ? x : y) * (mirrorY ? -1 : 1)]),
      );
      const { best } = this;
      if (best === undefined || code.length < best.length || (code.length === best.length && code < best))
        this.best = code;
    }
  }

  code({ period, dx, dy }: Motion): string | undefined {
    if (this.best === undefined) return undefined;
    if (dx !== 0n || dy !== 0n) return `xq${period}_${this.best}`;
    return period === 1n ? `xs${this.cells}_${this.best}` : `xp${period}_${this.best}`;
  }
}

function leastFingerprint({ store, tree }: World): number {
  const values = ORIENTATIONS.map((orientation) => {
    const turned = store.retryAfterCollectingSync(() => complete(orient(tree, orientation)));
    return complete(fingerprint([turned], bounds(turned) as Rect));
  });
  return Math.min(...values);
}

/** What a census calls an object: its apgcode, or else its period, least population and a hash of a phase with that. */
export function* objectKey(object: World, motion: Motion): Work<string> {
  const coder = new Coder(object.store.rule);
  let fewest = complete(population(object.tree));
  yield* using(object.clone(), function* (world) {
    for (let time = 0n; time < motion.period; time++) {
      coder.add(world.tree, bounds(world.tree) as Rect);
      const cells = complete(population(world.tree));
      if (cells < fewest) fewest = cells;
      yield* step(world, 1n);
    }
  });
  const code = coder.code(motion);
  if (code) return code;

  let hash = Infinity;
  yield* using(object.clone(), function* (world) {
    for (let time = 0n; time < motion.period; time++) {
      if (complete(population(world.tree)) === fewest) hash = Math.min(hash, leastFingerprint(world));
      yield* step(world, 1n);
    }
  });
  return `p${motion.period}_${fewest}_${hash.toString(32).padStart(10, "0")}`;
}
