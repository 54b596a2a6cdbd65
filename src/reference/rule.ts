import { generations, historyOrSuper, investigator, plain } from "./families.js";
import { type NaiveGrid, naiveGrid } from "./grid.js";
import { largerThanLife } from "./larger-than-life.js";
import { ruleFile } from "./rule-file.js";
import { birthSurvival, mapRule, type TwoState, wolfram } from "./two-state.js";
import { type Automaton, NEIGHBORHOOD_REACH, neighborhoodOf } from "./types.js";
import { vonNeumann } from "./von-neumann.js";

export interface NaiveRule {
  readonly states: number;
  /** How far away, in x or in y, a cell can affect another in one generation. */
  readonly reach: number;
  readonly grid?: NaiveGrid;
  /**
   * The next state of a cell, given all within reach in reading order. At a reach of 1: NW N NE W C E SW S SE. A cell
   * is odd if its x + y is, counted from the top-left cell of a grid. Only triangular rules ask.
   */
  next(cells: ArrayLike<number>, isOddGeneration?: boolean, isOddCell?: boolean): number;
}

/** Answers that are kept per rule, well below the number of entries at which a `Map` fails. */
const MAX_REMEMBERED = 1 << 20;

/**
 * Reads a rule in its canonical spelling, with any grid suffix. If `ruleFileText` is given, that file defines the rule
 * and only the suffix is read. Input is trusted: this is a check on the engine, and no parser for users.
 */
export function naiveRule(ruleString: string, ruleFileText?: string): NaiveRule {
  const [name, suffix] = ruleString.split(":");
  const grid = suffix === undefined ? undefined : naiveGrid(suffix);
  if (ruleFileText === undefined && /^R\d+,/.test(name)) return { ...largerThanLife(name), grid };
  const automaton = ruleFileText === undefined ? builtIn(name) : ruleFile(ruleFileText);
  const { states } = automaton;
  const area = (2 * NEIGHBORHOOD_REACH + 1) ** 2;
  const answers = new Map<number | string, number>();
  const fitsInNumber = 2 * states ** area <= Number.MAX_SAFE_INTEGER;
  return {
    states,
    reach: NEIGHBORHOOD_REACH,
    grid,
    next(cells, isOddGeneration = false) {
      let number = isOddGeneration ? 1 : 0;
      for (let i = 0; i < area; i++) number = number * states + cells[i];
      const key = fitsInNumber ? number : `${isOddGeneration} ${Array.from(cells)}`;
      let answer = answers.get(key);
      if (answer === undefined) {
        answer = automaton.next(neighborhoodOf(cells), isOddGeneration);
        if (answers.size < MAX_REMEMBERED) answers.set(key, answer);
      }
      return answer;
    },
  };
}

function builtIn(name: string): Automaton {
  if (/^(?:JvN29|Nobili32|Hutton32)$/.test(name)) return vonNeumann(name);
  const overlaid = /^(Life|B.*|MAP(?:.{6}|.{22}|.{86}))(History|Super|Investigator)$/.exec(name);
  if (overlaid) {
    const base = twoState(overlaid[1], false);
    return overlaid[2] === "Investigator" ? investigator(base) : historyOrSuper(base, overlaid[2] === "Super" ? 26 : 7);
  }
  const aging = /^([-\da-z]*)\/([-\da-z]*)\/(\d+)([HV]?)$/.exec(name);
  if (aging) return generations(birthSurvival(aging[2], aging[1], aging[4]), Number(aging[3]));
  const agingMap = /^MAP(.{6}|.{22}|.{86})\/(\d+)$/.exec(name);
  return agingMap ? generations(mapRule(agingMap[1], false), Number(agingMap[2])) : plain(twoState(name, true));
}

function twoState(name: string, isPlain: boolean): TwoState {
  if (name === "Life") return birthSurvival("3", "23", "");
  if (/^MAP(?:.{6}|.{22}|.{86})$/.test(name)) return mapRule(name.slice(3), isPlain);
  if (/^W\d+$/.test(name)) return wolfram(Number(name.slice(1)));
  const match = /^B([-\da-z]*)\/S([-\da-z]*)([HV]?)$/.exec(name);
  if (!match) throw new Error(`the naive stepper does not know the rule ${name}`);
  return birthSurvival(match[1], match[2], match[3]);
}
