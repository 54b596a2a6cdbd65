// The symmetries of a rule, by name and in the order in which a search prefers them.
import type { Work } from "../../base/job.js";
import { ORIENTATIONS } from "../../pattern/transform.js";
import { writtenTable } from "../../rules/check/written-table.js";
import { HEXAGONAL } from "../../rules/model/neighborhood.js";
import type { Rule } from "../../rules/model/rule.js";
import { ringVariants } from "../../rules/symmetry.js";
import type { Table } from "../../rules/table-parser.js";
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

/** Whether a symmetry rearranges the neighbours as one of those does that a table's `symmetries` line names. */
function isDeclared([a, b, c, d]: Symmetry, { ring, symmetry }: Table): boolean {
  const places = ring.map((position) => {
    const [x, y] = [(position % 3) - 1, Math.floor(position / 3) - 1];
    return ring.indexOf(3 * (c * x + d * y + 1) + a * x + b * y + 1);
  });
  if (symmetry === "permute") return !places.includes(-1);
  return ringVariants(symmetry, ring.length).some((variant) => variant.every((place, i) => place === places[i]));
}

function* symmetriesToTry(rule: Rule): Work<readonly Symmetry[]> {
  // These are isotropic by their notation, and checking that would take longer than many a search.
  if ((rule.family === "lifelike" || rule.family === "isotropic") && rule.neighbors?.length !== HEXAGONAL.length) {
    return NAMED.slice(0, ORIENTATIONS.length).map(([, symmetry]) => symmetry);
  }
  const { candidates, areProved } = yield* symmetriesOf(rule);
  if (areProved) return candidates;
  const written = yield* writtenTable(rule);
  return written ? candidates.filter((each) => isDeclared(each, written.table)) : [AS_GIVEN.symmetry];
}

/** Those that the rule is proved to have, or for a table that is too large for that, those that it declares. */
export function* namedSymmetriesOf(rule: Rule): Work<NamedSymmetry[]> {
  const found = new Set((yield* symmetriesToTry(rule)).map(String));
  return NAMED.filter(([, symmetry]) => found.has(String(symmetry))).map(([name, symmetry]) => ({ name, symmetry }));
}
