export { type ExplainOptions, type Explanation, explain, explainAsync } from "../../analysis/rules/explain.js";
export { unusedLines, unusedLinesAsync } from "../../analysis/rules/unused-lines.js";
