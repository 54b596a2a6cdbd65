import type { World } from "../../algorithms/seam/world.js";
import { least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { wechsler } from "../../formats/apgcode.js";
import { cellsIn } from "../../pattern/list-cells.js";
import { ORIENTATIONS } from "../../pattern/transform.js";
import type { Rect } from "../../pattern/tree.js";
import type { Rule } from "../../rules/model/rule.js";
import type { Motion } from "../period/speed.js";
import { step, using } from "../period/worlds.js";
import { parityAt } from "./parity.js";
import { holdsFor, isIsotropic, type Symmetry, symmetriesOf, withImage } from "./symmetries.js";

/** Catagolue's limits: on (width + 2) * (height + 2) of a phase, and on the characters after the underscore. */
const MOST_CODED_AREA = 10_000n;
const MOST_CODE_LENGTH = 1280;

/** Chooses an object's apgcode as it is shown each phase: the shortest, and of those the first in ASCII order. */
export class ApgcodeChooser {
  private best?: string;
  private population = 0;

  /** A code stands for all phases and orientations, so it needs two states, one table, the plane and full symmetry. */
  static *under(rule: Rule): Work<ApgcodeChooser | undefined> {
    const { kernel, grid } = rule;
    const hasCodes = rule.states === 2 && !("odd" in kernel && kernel.odd) && !grid && (yield* isIsotropic(rule));
    return hasCodes ? new ApgcodeChooser() : undefined;
  }

  *add(phase: World): Work<void> {
    const box = phase.bounds() as Rect;
    if ((box.width + 2n) * (box.height + 2n) > MOST_CODED_AREA) return;
    const cells = Array.from(cellsIn(yield* phase.toTree()), ({ x, y }) => [Number(x - box.x), Number(y - box.y)]);
    this.population = cells.length;
    for (const { swap, mirrorX, mirrorY } of ORIENTATIONS) {
      const [signX, signY] = [mirrorX ? -1 : 1, mirrorY ? -1 : 1];
      const code = wechsler(cells.map((cell) => [signX * cell[swap ? 1 : 0], signY * cell[swap ? 0 : 1]]));
      const { best = code } = this;
      if (code.length < best.length || (code.length === best.length && code <= best)) this.best = code;
    }
  }

  code({ period, dx, dy }: Motion): string | undefined {
    if (this.best === undefined || this.best.length > MOST_CODE_LENGTH) return undefined;
    if (dx !== 0n || dy !== 0n) return `xq${period}_${this.best}`;
    return period === 1n ? `xs${this.population}_${this.best}` : `xp${period}_${this.best}`;
  }
}

function hashOf(world: World): Work<number> {
  const box = world.bounds() as Rect;
  return world.fingerprint({ ...box, x: box.x - parityAt(world.store.rule, box.x, box.y) });
}

function eachPhase(first: World, period: bigint, use: (phase: World) => Work<void>): Work<void> {
  return using(first.clone(), function* (world) {
    for (let time = 0n; time < period; time++) {
      yield* use(world);
      yield* step(world);
    }
  });
}

/**
 * What a census calls an object: its apgcode, or else its period, its least population, and the least hash of a phase
 * with that population under any symmetry of the rule.
 */
export function* objectKey(object: World, motion: Motion): Work<string> {
  const { rule } = object.store;
  const chooser = yield* ApgcodeChooser.under(rule);
  let fewest = yield* object.population();
  yield* eachPhase(object, motion.period, function* (phase) {
    if (chooser) yield* chooser.add(phase);
    fewest = least(fewest, yield* phase.population());
  });
  const code = chooser?.code(motion);
  if (code) return code;

  const symmetries: Symmetry[] = [];
  for (const symmetry of (yield* symmetriesOf(rule)).candidates) {
    if (yield* holdsFor(symmetry, object, motion.period)) symmetries.push(symmetry);
  }
  let hash = Infinity;
  yield* eachPhase(object, motion.period, function* (phase) {
    if ((yield* phase.population()) !== fewest) return;
    for (const symmetry of symmetries) {
      hash = Math.min(hash, yield* withImage(phase, symmetry, hashOf));
    }
  });
  return `p${motion.period}_${fewest}_${hash.toString(32).padStart(10, "0")}`;
}
