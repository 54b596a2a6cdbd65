import type { Command } from "commander";

export function addBatchesCommands(_program: Command): void {}
