/**
 * A stepper that looks at every cell in every generation, against which the engine is tested. It imports nothing from
 * the rest of the project, so that a fault in reading or compiling a rule cannot appear on both sides.
 */
export { type NaiveRule, naiveRule } from "./rule.js";
export { naiveRun, naiveStep } from "./stepper.js";
export type { NaiveCell } from "./types.js";
