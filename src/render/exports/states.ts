export {
  type Populations,
  type PopulationsOptions,
  populations,
  populationsAsync,
} from "../../analysis/populations.js";
export type { Color } from "../../rules/model/rule.js";
export { type StateStyle, type StateStylesOptions, stateStyles } from "../states.js";
