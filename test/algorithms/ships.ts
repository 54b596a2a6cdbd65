// Ships that the streams algorithm can put in layers, and scenes in which they pass each other.

import fc from "fast-check";
import { Universe } from "../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveRun } from "../../src/reference/index.js";
import { bundled, cellsOf, moved } from "../support/universes.js";

/** After four generations `cells` have moved by (dx, dy). The rule is the same when turned by half. */
export interface Ship {
  readonly rule: string;
  readonly cells: readonly NaiveCell[];
  readonly dx: number;
  readonly dy: number;
}

const halfTurned = (cells: readonly NaiveCell[]) => cells.map(({ x, y, state }) => ({ x: -x, y: -y, state }));

/** The glider and the lightweight spaceship, each along both of its axes. */
export function lifeShips(rule: string): Ship[] {
  return [
    { cells: cellsOf(bundled("glider").rotate(180)), dx: 1, dy: 1 },
    { cells: cellsOf(bundled("glider").rotate(90)), dx: 1, dy: -1 },
    { cells: cellsOf(bundled("lwss").rotate(180)), dx: 2, dy: 0 },
    { cells: cellsOf(bundled("lwss").rotate(-90)), dx: 0, dy: 2 },
  ].map((ship) => ({ ...ship, rule }));
}

/**
 * Ships under rules that were made up around them: three generations were chosen at random, and the fourth is whatever
 * brings the ship back. Of a few hundred, these throw their sparks widest of their lanes, far wider than any in Life.
 */
export const SPARKY_SHIPS: Ship[] = [
  {
    rule: "MAPBxgqhxzQug1Qy5S2nQgDwSQmwpYiAQ5glGKk6H4SqBBJQiEEXpAWeLLLCmEgAfiBD8sIxIHCKEPQGUAIHSWEnA",
    rle: "bo$2o!",
    dx: 1,
    dy: 1,
  },
  {
    rule: "MAPFUzwlQJMhdhEUVMCgNgWoBYggkFgEBAoNpUpCERRWAAIIogDmIokkboCANiTgIAEtkWJKgo6hMCBBRqAGwLgQA",
    rle: "o$2o!",
    dx: 1,
    dy: -1,
  },
  {
    rule: "MAPFgAIAAUKScJEBcLQBIkkUDAUBBkBA0cwgEAIIRCgAMANAAnhAgFdysyNJWgsEREQsBIARDAEKS1AoET0DGxiEA",
    rle: "obo2$2bo!",
    dx: 2,
    dy: 0,
  },
  {
    rule: "MAPAjFJMSihAlgMrOQACEMkgBL2CEiopoAmpEQBhWArAWQUB4gRMwwgwk4RCBh6YBIncEQAFKUQ1YABUIISxIrCBA",
    rle: "bo$2o!",
    dx: 0,
    dy: 2,
  },
].map(({ rle, ...ship }) => ({ ...ship, cells: cellsOf(Universe.parse(`x = 3, y = 3\n${rle}`)) }));

/** Where a ship starts: so many periods before the middle of the scene, so many cells to one side, and in which phase. */
export interface Start {
  readonly periods: number;
  readonly aside: number;
  readonly phase: number;
}

export function starts(widest: number) {
  return fc.record<Start>({
    periods: fc.integer({ min: 36, max: 56 }),
    aside: fc.integer({ min: -widest, max: widest }),
    phase: fc.nat(3),
  });
}

/** Ships that fly towards the origin, some forward and some backward. */
export function scene({ rule, cells, dx, dy }: Ship, forward: readonly Start[], backward: readonly Start[]) {
  const naive = naiveRule(rule);
  const place = ({ periods, aside, phase }: Start) =>
    moved(
      naiveRun(cells, naive, phase),
      -periods * dx + (dy === 0 ? 0 : aside),
      -periods * dy + (dy === 0 ? aside : 0),
    );
  return [...forward.flatMap(place), ...halfTurned(backward.flatMap(place))];
}
