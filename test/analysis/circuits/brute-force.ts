// A circuit's figures by their definitions: trains of ships are built cell by cell, and run in the naive stepper.
import { type NaiveCell, type NaiveRule, naiveRun, naiveStep } from "../../../src/reference/index.js";
import { listed, moved } from "../../support/universes.js";
import { boxOf, phasesOf, sorted } from "../search/brute-force.js";

export interface Setting {
  readonly rule: NaiveRule;
  readonly circuit: readonly NaiveCell[];
  readonly ship: readonly NaiveCell[];
  /** This long before time 0 the ship is clear of the circuit. It is a multiple of every period. */
  readonly lead: number;
  /** This long after time 0, its outputs are further than `margin` from the circuit. It is such a multiple too. */
  readonly wait: number;
  readonly margin: number;
  /** 2 under a rule that alternates. */
  readonly stride?: number;
}

/** A periodic pattern's cells at any time. */
function flight(cells: readonly NaiveCell[], { rule, stride }: Setting) {
  const phases = phasesOf(cells, rule, 60, stride) as NaiveCell[][];
  const period = phases.length;
  const [first, again] = [boxOf(cells), boxOf(naiveRun(cells, rule, period))];
  const at = (time: number) => {
    const laps = Math.floor(time / period);
    return moved(phases[time - laps * period], laps * (again.x - first.x), laps * (again.y - first.y));
  };
  return { period, at };
}

/** What each ship of a cycle has sent out by the time `wait`. Undefined if `most` ships do not restore the circuit. */
export function outputsOfCycle(setting: Setting, most: number) {
  const { rule, circuit, lead, wait, margin } = setting;
  const box = boxOf(circuit);
  const isNear = ({ x, y }: NaiveCell) =>
    Math.max(box.x - x, x - box.x - box.width, box.y - y, y - box.y - box.height) <= margin;
  const ship = flight(setting.ship, setting).at(-lead);
  const outputs: NaiveCell[][] = [];
  for (let state = circuit; outputs.length < most; ) {
    const result = naiveRun([...state, ...ship], rule, lead + wait);
    state = result.filter(isNear);
    outputs.push(result.filter((cell) => !isNear(cell)));
    if (listed(state) === listed(sorted(circuit))) return outputs;
  }
  return undefined;
}

/** The spacings up to `longest` at which trains of each of these numbers of cycles work. */
export function workingSpacings(setting: Setting, outputs: NaiveCell[][], longest: number, lengths: number[]) {
  const { rule, lead, wait } = setting;
  const [circuit, ship] = [flight(setting.circuit, setting), flight(setting.ship, setting)];
  const flown = outputs.map((cells) => [cells]);
  const outputAfter = (input: number, generations: number) => {
    const states = flown[input % outputs.length];
    while (states.length <= generations) states.push(naiveStep(states[states.length - 1], rule, states.length - 1));
    return states[generations];
  };
  const works = (spacing: number, cycles: number) => {
    const delays = Array.from({ length: cycles * outputs.length }, (_, i) => i * spacing);
    const shipsAt = (time: number) => sorted(delays.flatMap((delay) => ship.at(time - delay)));
    for (let time = 0; time < ship.period; time++) {
      if (listed(naiveStep(shipsAt(time), rule, time)) !== listed(shipsAt(time + 1))) return false;
    }
    const end = delays[delays.length - 1] + wait;
    const expected = delays.flatMap((delay, i) => outputAfter(i, end - delay - wait));
    const result = naiveRun([...circuit.at(-lead), ...shipsAt(-lead)], rule, lead + end);
    return listed(result) === listed(sorted([...circuit.at(end), ...expected]));
  };
  const spacings = Array.from({ length: Math.floor(longest / circuit.period) }, (_, i) => (i + 1) * circuit.period);
  return spacings.filter((spacing) => lengths.every((cycles) => works(spacing, cycles)));
}

export function recoveryTime(setting: Setting) {
  const { rule, lead, wait } = setting;
  const [circuit, ship] = [flight(setting.circuit, setting), flight(setting.ship, setting)];
  let undisturbed = -lead;
  for (let time = -lead, cells = sorted([...circuit.at(time), ...ship.at(time)]); time <= wait; time++) {
    if (listed(cells) === listed(circuit.at(time))) return time - undisturbed;
    if (listed(cells) === listed(sorted([...circuit.at(time), ...ship.at(time)]))) undisturbed = time;
    cells = naiveStep(cells, rule, time);
  }
  return undefined;
}
