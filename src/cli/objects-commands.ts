import type { Command } from "commander";

export function addObjectsCommands(_program: Command): void {}
