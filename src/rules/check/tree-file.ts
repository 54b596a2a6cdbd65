import { badInput } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { isJvn, jvnIconLines } from "../icons/jvn.js";
import { inTreeOrder, MOORE, ringAround, VON_NEUMANN } from "../model/neighborhood.js";
import { alternates, type Rule } from "../model/rule.js";
import type { Claim } from "./residues.js";
import { treeLines } from "./rule-tree.js";
import { orderedRule, ringOf } from "./tree-order.js";

/** The rule's ring of neighbours, if a tree can stand for the rule. */
export function ringForTree(rule: Rule): readonly number[] {
  const ring = ringOf(rule, "written as a tree");
  if (!alternates(rule)) return ring;
  throw badInput(`${rule.name} has B0 and a background that flashes, and no tree can do that`);
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${heading}\n${lines.join("\n")}\n`];
}

function iconLinesOf(rule: Rule): string[] {
  const own = rule.icons?.text.trim();
  return own ? [own] : isJvn(rule) ? jvnIconLines(rule.states) : [];
}

/** The text of a rule file called `name` that has the rule as a `@TREE`, with its colours, names and icons. */
export function* treeFile(rule: Rule, name: string, claim: Claim): Work<string> {
  const ring = ringForTree(rule);
  const neighbors = inTreeOrder(ringAround(ring) === VON_NEUMANN ? VON_NEUMANN : MOORE);
  const nodes = yield* treeLines(yield* orderedRule(rule, ring), neighbors, claim);
  const settings = `num_states=${rule.states}\nnum_neighbors=${neighbors.length}\nnum_nodes=${nodes.length}`;
  const colors = rule.colors.flatMap((color, state) => (color ? [`${state} ${color.join(" ")}`] : []));
  const names = rule.stateNames.flatMap((text, state) => (text === undefined ? [] : [`${state} ${text}`]));
  return [
    `@RULE ${name}\n`,
    `The rule ${rule.name.split(":", 1)[0]}, as a tree.\n`,
    `@TREE\n${settings}\n${nodes.join("\n")}\n`,
    ...section("@COLORS", colors),
    ...section("@NAMES", names),
    ...section("@ICONS", iconLinesOf(rule)),
  ].join("\n");
}
