export { type ExplainOptions, type Explanation, explain, explainAsync } from "../../analysis/rules/explain.js";
