import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ruleTree, Universe } from "../../src/node/library.js";
import { scratchFolder } from "./cli.js";

export const hasGolly = spawnSync("bgolly").error === undefined;

/** The cells that Golly reaches under the tree of the universe's rule, in their places. */
export function runTreeInGolly(universe: Universe, generations: number) {
  const cwd = scratchFolder();
  const rule = ruleTree(universe, { name: "Exported" });
  writeFileSync(join(cwd, "Exported.rule"), rule);
  writeFileSync(join(cwd, "in.mc"), Universe.empty({ rule }).setCells(universe.cells()).write("mc"));
  const options = ["-q", "-q", "-a", "RuleLoader", "-s", "./", "-m", `${generations}`, "-o", "out.mc"];
  execFileSync("bgolly", [...options, "in.mc"], { cwd, stdio: "pipe" });
  return [...Universe.parse(readFileSync(join(cwd, "out.mc")), { rule }).cells()];
}
