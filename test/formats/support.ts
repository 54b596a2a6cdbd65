import fc from "fast-check";
import { HashLifeError, Universe } from "../../src/index.js";

export const GLIDER = ["1,0,1", "2,1,1", "0,2,1", "1,2,1", "2,2,1"];

/** A two-state table under which a lone cell moves east. */
export const DRIFT =
  "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,1\n1,0,0,0,0,0\n";

/** Each live cell as `x,y,state`, in reading order. */
export function cellsOf(universe) {
  return Array.from(universe.cells(), ({ x, y, state }) => `${x},${y},${state}`);
}

export function open(input, options = {}) {
  const warnings = [];
  const universe = Universe.parse(input, { ...options, onWarning: (message) => warnings.push(message) });
  return { universe, warnings };
}

/** Parses an input that must load without a warning. */
export function parse(input, options = {}) {
  const { universe, warnings } = open(input, options);
  if (warnings.length > 0) throw new Error(`unexpected warning: ${warnings[0]}`);
  return universe;
}

/** The input error that `action` must throw. */
export function refusal(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof HashLifeError && error.code === "bad-input") return error;
    throw error;
  }
  throw new Error("expected a refusal");
}

/** A universe whose cells were set one by one, so that no reader had a hand in them. */
export function universeOf(rule, cells, { generation = 0n, after = "" } = {}) {
  const universe = parse(`#CXRLE Gen=${generation}\nx = 0, y = 0, rule = ${rule}\n!\n${after}`);
  universe.setCells(cells);
  return universe;
}

/** Cells in runs, in up to three clumps that lie within `reach` of the origin. */
export function arbitraryCells(states, reach) {
  const coordinate = fc.bigInt({ min: -reach, max: reach });
  const run = fc.tuple(
    fc.nat(40),
    fc.nat(40),
    fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 70 })),
    fc.integer({ min: 1, max: states - 1 }),
  );
  const clump = fc.tuple(coordinate, coordinate, fc.array(run, { maxLength: 40, size: "max" }));
  return fc
    .array(clump, { maxLength: 3 })
    .map((clumps) =>
      clumps.flatMap(([left, top, runs]) =>
        runs.flatMap(([x, y, length, state]) =>
          Array.from({ length }, (_, i) => ({ x: left + BigInt(x + i), y: top + BigInt(y), state })),
        ),
      ),
    );
}

/** A macrocell file in which every node above the leaf has the one below it in the given quadrants. */
export function tower(leaf, level, quadrants) {
  const lines = ["[M2]", leaf];
  for (let at = 4; at <= level; at++) lines.push(`${at} ${quadrants.map((used) => used * (at - 3)).join(" ")}`);
  return `${lines.join("\n")}\n`;
}
