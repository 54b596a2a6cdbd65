export { type Census, type CensusOptions, census, censusAsync } from "./analysis/census.js";
export { circuit, circuitAsync } from "./analysis/circuit.js";
export type { Circuit, DestroyedCircuit, WorkingCircuit } from "./analysis/circuits/fields.js";
export { type Difference, type DiffOptions, diff, diffAsync } from "./analysis/diff.js";
export { type EditOperation, edit, editAsync, type Placement, type Tiling } from "./analysis/edit.js";
export { type FindOptions, type Found, find, findAsync } from "./analysis/find.js";
export { type GrowthOptions, type GrowthSample, growth, growthAsync } from "./analysis/growth.js";
export { type Identification, type IdentifyOptions, identify, identifyAsync } from "./analysis/identify.js";
export type { FoundObject, ObjectInventory, ObjectsOptions } from "./analysis/inventory/fields.js";
export type { Output } from "./analysis/objects/output-fields.js";
export { countObjects, countObjectsAsync, listObjects, listObjectsAsync } from "./analysis/objects.js";
export { type AdvancePeriodicOptions, advancePeriodic, advancePeriodicAsync } from "./analysis/periodic.js";
export {
  type Populations,
  type PopulationsOptions,
  populations,
  populationsAsync,
} from "./analysis/populations.js";
export { type ProbedCell, type ProbeOptions, type ProbeSample, probe, probeAsync } from "./analysis/probe.js";
export { type Replaced, type ReplaceOptions, replace, replaceAsync } from "./analysis/replace.js";
export { checkRule, checkRuleAsync, type RuleCheck } from "./analysis/rules/check.js";
export { compareRules, compareRulesAsync, type RuleComparison } from "./analysis/rules/compare.js";
export { type ExplainOptions, type Explanation, explain, explainAsync } from "./analysis/rules/explain.js";
export type { RuleInput, RuleJobOptions } from "./analysis/rules/rule-job.js";
export { type RuleTreeOptions, ruleTree, ruleTreeAsync } from "./analysis/rules/tree.js";
export { unusedLines, unusedLinesAsync } from "./analysis/rules/unused-lines.js";
export type { Match, MatchOptions, MatchOrientation } from "./analysis/search/match-fields.js";
export type { Statistics } from "./analysis/statistics-fields.js";
export {
  type AdvanceUntilOptions,
  advanceUntil,
  advanceUntilAsync,
  type UntilCondition,
} from "./analysis/until.js";
export { type Verification, type VerifyOptions, verify, verifyAsync } from "./analysis/verify.js";
export { type ErrorCode, type ErrorDetails, HashLifeError } from "./base/errors.js";
export type { JobOptions, Progress } from "./base/job-options.js";
export type { Integer } from "./base/read-numbers.js";
export type { Format, WriteOptions } from "./formats/write-options.js";
export type { Cell } from "./pattern/cells.js";
export type { Rect } from "./pattern/tree.js";
export type { AnimationOptions } from "./render/animation.js";
export { type GifOptions, renderGif, renderGifAsync } from "./render/gif.js";
export type { RenderOptions } from "./render/layout.js";
export type { Theme } from "./render/palette.js";
export { type Picture, render } from "./render/pixels.js";
export { type PlotOptions, plotGrowth } from "./render/plot.js";
export { renderPng } from "./render/png.js";
export { type StateStyle, type StateStylesOptions, stateStyles } from "./render/states.js";
export { renderSvg } from "./render/svg.js";
export { renderText, type TextOptions } from "./render/text.js";
export type { Counterexample } from "./rules/check/difference.js";
export type { RuleFinding } from "./rules/check/findings.js";
export type { Color } from "./rules/model/rule.js";
export { type BundledPattern, bundledPatterns } from "./universe/bundled.js";
export {
  type CollectionEntry,
  parseCollection,
  parseCollectionAsync,
  type StatedMotion,
} from "./universe/collection.js";
export type { AdvanceOptions, ComponentsOptions, EqualsOptions, Mirror, Stats } from "./universe/method-types.js";
export type { ParseOptions, RuleOptions, UniverseOptions } from "./universe/options.js";
export type { CellInput, Region } from "./universe/region.js";
export { type SoupOptions, soup, soupAsync } from "./universe/soup.js";
export { Universe } from "./universe/universe.js";
