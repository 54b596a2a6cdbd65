// The symmetries of a rule, by name and in the order in which a search prefers them.
import type { Work } from "../../base/job.js";
import type { Rule } from "../../rules/model/rule.js";
import { type Symmetry, symmetriesOf } from "../objects/symmetries.js";
import type { MatchOrientation } from "./match-fields.js";

export interface NamedSymmetry {
  readonly name: MatchOrientation;
  readonly symmetry: Symmetry;
}

const NAMED: ReadonlyArray<readonly [MatchOrientation, Symmetry]> = [
  ["none", [1, 0, 0, 1]],
  ["rotate-90", [0, -1, 1, 0]],
  ["rotate-180", [-1, 0, 0, -1]],
  ["rotate-270", [0, 1, -1, 0]],
  ["left-right", [-1, 0, 0, 1]],
  ["top-bottom", [1, 0, 0, -1]],
  ["diagonal", [0, 1, 1, 0]],
  ["antidiagonal", [0, -1, -1, 0]],
  // Each of these is given for Golly's hexagonal neighbourhood, which lacks NE and SW, and then for its mirror image.
  ["rotate-60", [1, -1, 1, 0]],
  ["rotate-60", [0, -1, 1, 1]],
  ["rotate-120", [0, -1, 1, -1]],
  ["rotate-120", [-1, -1, 1, 0]],
  ["rotate-240", [-1, 1, -1, 0]],
  ["rotate-240", [0, 1, -1, -1]],
  ["rotate-300", [0, 1, -1, 1]],
  ["rotate-300", [1, 1, -1, 0]],
  ["diagonal-rotate-60", [-1, 1, 0, 1]],
  ["diagonal-rotate-60", [-1, 0, 1, 1]],
  ["diagonal-rotate-120", [-1, 0, -1, 1]],
  ["diagonal-rotate-120", [-1, -1, 0, 1]],
  ["diagonal-rotate-240", [1, -1, 0, -1]],
  ["diagonal-rotate-240", [1, 0, -1, -1]],
  ["diagonal-rotate-300", [1, 0, 1, -1]],
  ["diagonal-rotate-300", [1, 1, 0, -1]],
];

export const AS_GIVEN: NamedSymmetry = { name: NAMED[0][0], symmetry: NAMED[0][1] };

/** Those that the rule may have. `holdsFor` says whether one of them may be applied to a pattern. */
export function* namedSymmetriesOf(rule: Rule): Work<NamedSymmetry[]> {
  const { candidates } = yield* symmetriesOf(rule);
  const isCandidate = (symmetry: Symmetry): boolean =>
    candidates.some((candidate) => candidate.every((entry, i) => entry === symmetry[i]));
  return NAMED.filter(([, symmetry]) => isCandidate(symmetry)).map(([name, symmetry]) => ({ name, symmetry }));
}
