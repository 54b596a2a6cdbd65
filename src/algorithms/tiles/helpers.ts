import type { Board } from "./board.js";

export function runWithHelp(board: Board, until: number, effort: number): number {
  return board.engine.run(until, effort, false);
}
