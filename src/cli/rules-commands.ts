import type { Command } from "commander";
import { addExplain } from "./explain.js";
import { addRule } from "./rule.js";

export function addRulesCommands(program: Command): void {
  addRule(program);
  addExplain(program);
}
