// The range of isotropic rules in which a pattern evolves the same. A transition whose neighbourhood occurs in some phase
// must stay as the pattern's own rule has it. Every other one is free: off in the least rule, and on in the greatest.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { parseBirthSurvival } from "../../rules/birth-survival.js";
import { henselIndices, henselLetters } from "../../rules/hensel.js";
import { bitOf, C, MOORE, maskOf } from "../../rules/model/neighborhood.js";
import type { Rule } from "../../rules/model/rule.js";
import { isIsotropic } from "../objects/symmetries.js";
import { using } from "../period/worlds.js";
import { markNeighborhoods, withSurroundings } from "./neighborhoods.js";

/** The 51 shapes of a cell's neighbours, such as `3a`, each with its indices in a table when the cell is dead. */
const SHAPES = [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((count) => {
  if (count % 8 === 0) return [{ name: String(count), indices: [count === 0 ? 0 : maskOf(MOORE)] }];
  return henselLetters(count).map((letter) => ({ name: count + letter, indices: henselIndices(count, letter) }));
});

/** A kernel acts on the holes in a live background as it would on cells, so only the canonical name tells of B0. */
const HAS_B0 = /^B0|,B0|^MAP[g-z\d+/]/;

/** Finds `minRule` and `maxRule` as it is shown each phase. */
export class RuleRange {
  /** For each index of the table, whether some cell has had that neighbourhood. Empty space always has to stay empty. */
  private readonly occurs = new Uint8Array(512).fill(1, 0, 1);

  private constructor(
    private readonly table: Uint8Array,
    private readonly gridSuffix: string,
  ) {}

  /** There is a range only under an isotropic rule of two states and range 1, without B0. */
  static *under(rule: Rule): Work<RuleRange | undefined> {
    const { kernel, name, source, grid } = rule;
    if (kernel.kind !== "bits" || (!source && HAS_B0.test(name)) || !(yield* isIsotropic(rule))) return undefined;
    return new RuleRange(kernel.even, grid ? name.slice(name.lastIndexOf(":")) : "");
  }

  add(phase: World): Work<void> {
    const { occurs } = this;
    return using(phase.clone(), function* (world) {
      if (world.store.rule.grid) yield* world.update(withSurroundings);
      yield* markNeighborhoods(yield* world.toTree(), occurs);
    });
  }

  get ends(): { minRule: string; maxRule: string } {
    return { minRule: this.ruleWhereFreeAre(false), maxRule: this.ruleWhereFreeAre(true) };
  }

  private ruleWhereFreeAre(on: boolean): string {
    const conditions = (centre: number): string =>
      SHAPES.filter(({ indices }) => {
        const isUsed = indices.some((index) => this.occurs[index | centre] === 1);
        return isUsed ? this.table[indices[0] | centre] === 1 : on;
      })
        .map(({ name }) => name)
        .join("");
    const { birth, survival } = parseBirthSurvival(`b${conditions(0)}/s${conditions(bitOf(C))}`, "");
    return `B${birth}/S${survival}${this.gridSuffix}`;
  }
}
