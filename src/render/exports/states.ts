export {
  type Populations,
  type PopulationsOptions,
  populations,
  populationsAsync,
} from "../../analysis/populations.js";
export { type ProbedCell, type ProbeOptions, type ProbeSample, probe, probeAsync } from "../../analysis/probe.js";
export {
  type AdvanceUntilOptions,
  advanceUntil,
  advanceUntilAsync,
  type UntilCondition,
} from "../../analysis/until.js";
export type { Color } from "../../rules/model/rule.js";
export { type StateStyle, type StateStylesOptions, stateStyles } from "../states.js";
