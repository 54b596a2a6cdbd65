import type { Command } from "commander";

export function addRulesCommands(_program: Command): void {}
