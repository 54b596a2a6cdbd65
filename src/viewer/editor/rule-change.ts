// Putting the cells in view under another rule.
import type { Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import { placeBox } from "../../formats/placement.js";
import { bounds } from "../../pattern/bounds.js";
import { copyTo } from "../../pattern/copy.js";
import { gridRect } from "../../pattern/grid.js";
import { contains, shift, type Tree } from "../../pattern/tree.js";
import type { RuleFile } from "../../rules/model/rule.js";
import type { Store } from "../../store/store.js";
import { onGrid } from "../../universe/grid.js";
import { Universe } from "../../universe/universe.js";
import type { Outcome } from "../shared/protocol.js";
import { recordOf, sourcesOf } from "./user-rules.js";
import type { Workspace } from "./workspace.js";

export function countOfCells(count: bigint): string {
  return count === 1n ? "1 cell" : `${formatInteger(count)} cells`;
}

/** The cells in another store, without those in states that its rule lacks, and a sentence about those if it has any. */
export function* withStatesOf(store: Store, tree: Tree): Work<{ tree: Tree; loss?: string }> {
  const { name, states } = store.rule;
  const dropsMarks = tree.store.rule.base !== undefined && states === 2;
  const lacked = new Set<number>();
  const copy = yield* copyTo(store, tree, (state) => {
    if (dropsMarks) return state & 1;
    if (state < states) return state;
    lacked.add(state);
    return 0;
  });
  const which = lacked.size === 1 ? `state ${[...lacked]}` : `${lacked.size} states from ${Math.min(...lacked)} up`;
  const loss = `The pattern has cells in ${which}, and ${name} has only states 0 to ${states - 1}.`;
  return { tree: copy, loss: lacked.size > 0 ? loss : undefined };
}

/** The cells where they are if that is on their rule's grid, and otherwise centred on it. */
function centred(tree: Tree): Tree {
  const { grid } = tree.store.rule;
  const box = bounds(tree);
  if (!grid || !box || contains(gridRect(grid, box), box)) return tree;
  return placeBox(shift(tree, -box.x, -box.y), box.width, box.height);
}

/** `tables` are the pattern's own rule files. With `insist`, cells that the rule has no place for are dropped. */
export function* changeRule(
  space: Workspace,
  spec: string,
  tables: readonly RuleFile[],
  insist: boolean,
): Work<Outcome> {
  const { title, step } = space.history.chapter;
  const sources = [...sourcesOf(tables), ...space.rules.sources()];
  const universe = Universe.empty({ ...space.engine, rule: spec, sources });
  const { world } = universe;
  const rule = recordOf(world.store.rule);
  if (JSON.stringify(rule) === JSON.stringify(title.rule)) return {};

  const losses: string[] = [];
  yield* world.update(function* () {
    const { tree, loss } = yield* withStatesOf(world.store, step.present.tree);
    const { inside, lost } = yield* onGrid(centred(tree));
    const offGrid = `The pattern is larger than the grid of ${rule.name}, and ${countOfCells(lost)} would lie outside.`;
    losses.splice(0, losses.length, ...(loss ? [loss] : []), ...(lost > 0n ? [offGrid] : []));
    return inside;
  });
  if (losses.length > 0 && !insist) return { question: { text: losses.join(" "), answer: "Drop those cells" } };
  world.generation = step.present.generation;
  yield* space.history.begin({ ...title, link: undefined, rule, tables }, universe, { label: "change of rule" });
  return {};
}
