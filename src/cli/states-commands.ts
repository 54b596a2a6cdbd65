import type { Command } from "commander";

export function addStatesCommands(_program: Command): void {}
