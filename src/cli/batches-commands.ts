import type { Command } from "commander";
import { addBench } from "./bench.js";

export function addBatchesCommands(program: Command): void {
  addBench(program);
}
