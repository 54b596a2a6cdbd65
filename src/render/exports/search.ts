export { type Difference, type DiffOptions, diff, diffAsync } from "../../analysis/diff.js";
export { type EditOperation, edit, editAsync, type Placement, type Tiling } from "../../analysis/edit.js";
export { type FindOptions, type Found, find, findAsync } from "../../analysis/find.js";
export { type Replaced, type ReplaceOptions, replace, replaceAsync } from "../../analysis/replace.js";
export type { Match, MatchOptions, MatchOrientation } from "../../analysis/search/match-fields.js";
