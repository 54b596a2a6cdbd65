// Von Neumann's 29-state automaton, and Nobili's and Hutton's extensions of it to 32 states.
//
// Signals run along arrows. An ordinary arrow destroys a special one that it fires into, and a special arrow destroys
// an ordinary one or a confluent cell. A signal into the ground state starts a sensitised cell, which the next few
// signals and gaps turn into an arrow or a confluent cell.
import { C, E, N, S, VON_NEUMANN, W } from "../model/neighborhood.js";
import type { VonNeumannProgram } from "../model/program.js";
import type { Residue, Unfolding } from "./unfolding.js";

const GROUND = 0;
// An arrow's state is one of these, plus its direction (0 to 3 for east, north, west and south), plus 4 if excited.
const ORDINARY = 9;
const SPECIAL = 17;
const EXCITED = 4;
/** A confluent cell's state is this, plus 1 if it will fire next, plus 2 if it fires now. */
const CONFLUENT = 25;
const FIRING = CONFLUENT + 2;
/** A crossing's state is this, plus 1 if it fires horizontally, plus 2 if it fires vertically. */
const CROSSING = 28;

/** The neighbours to the east, north, west and south: a side has the number of the direction that leads to it. */
type Sides = readonly number[];

const isArrow = (state: number): boolean => state >= ORDINARY && state < CONFLUENT;
const isSpecial = (arrow: number): boolean => arrow >= SPECIAL;
const isExcited = (arrow: number): boolean => ((arrow - ORDINARY) & EXCITED) !== 0;
const directionOf = (arrow: number): number => (arrow - ORDINARY) & 3;
const ordinary = (direction: number): number => ORDINARY + (direction & 3);
const special = (direction: number): number => SPECIAL + (direction & 3);

/** Whether a neighbour is an arrow that points at the cell. Any other arrow is an outlet. */
function isInput(state: number, side: number): boolean {
  return isArrow(state) && directionOf(state) === (side ^ 2);
}

/** Whether a neighbour is a confluent cell or a crossing that fires towards the cell. */
function firesAtCell(state: number, side: number): boolean {
  return state > CROSSING ? ((state - CROSSING) & (1 << (side & 1))) !== 0 : state >= FIRING;
}

/** The arrows around a cell, in the order of their directions if they are inputs. */
class Surroundings {
  readonly inputs: number[];
  readonly ordinaryInputs: number[];
  readonly outletSides: number[];
  /** 1 if an ordinary input is excited, and otherwise 0. */
  readonly ordinarySignal: number;
  readonly hasSpecialSignal: boolean;

  constructor(readonly sides: Sides) {
    this.inputs = [2, 3, 0, 1].filter((side) => isInput(sides[side], side)).map((side) => sides[side]);
    this.ordinaryInputs = this.inputs.filter((input) => !isSpecial(input));
    this.outletSides = [0, 1, 2, 3].filter((side) => isArrow(sides[side]) && !isInput(sides[side], side));
    this.ordinarySignal = Number(this.ordinaryInputs.some(isExcited));
    this.hasSpecialSignal = this.inputs.some((input) => isSpecial(input) && isExcited(input));
  }

  /** Whether an arrow gets a signal from any side but its front. */
  feeds(arrow: number): boolean {
    return this.sides.some(
      (state, side) =>
        side !== directionOf(arrow) && (isInput(state, side) ? isExcited(state) : firesAtCell(state, side)),
    );
  }
}

/** By sensitised state from 4 on: what a gap makes of it, and what a signal does. */
const CONSTRUCTED = [
  [8, 11],
  [12, 17],
  [18, 19],
  [20, 25],
  [9, 10],
];

function sensitised(state: number, around: Surroundings): number {
  const signal = around.ordinarySignal | Number(around.hasSpecialSignal);
  return state < 4 ? 2 * state + signal : CONSTRUCTED[state - 4][signal];
}

function transmitted(arrow: number, around: Surroundings): number {
  if (isSpecial(arrow) ? around.ordinarySignal : around.hasSpecialSignal) return GROUND;
  return (isExcited(arrow) ? arrow - EXCITED : arrow) + (around.feeds(arrow) ? EXCITED : 0);
}

/** A confluent cell takes in a signal if it has ordinary inputs, and all of them are excited. */
function takesSignal({ ordinarySignal, ordinaryInputs }: Surroundings): boolean {
  return ordinarySignal === 1 && ordinaryInputs.every(isExcited);
}

function confluent(state: number, around: Surroundings): number {
  const firesNext = state === CONFLUENT + 1 || state === FIRING + 1;
  return (firesNext ? FIRING : CONFLUENT) + Number(takesSignal(around));
}

function crossing({ ordinaryInputs }: Surroundings): number {
  const axes = ordinaryInputs.filter(isExcited).reduce((bits, input) => bits | (1 << (directionOf(input) & 1)), 0);
  return axes === 0 ? CONFLUENT : CROSSING + axes;
}

function vonNeumann(state: number, around: Surroundings): number {
  if (state < ORDINARY) return sensitised(state, around);
  if (state < CONFLUENT) return transmitted(state, around);
  return around.hasSpecialSignal ? GROUND : confluent(state, around);
}

/** Nobili lets two wires cross in a confluent cell, and has one with no outlet keep its signal. */
function nobili(state: number, around: Surroundings): number {
  if (state < CONFLUENT || around.hasSpecialSignal) return vonNeumann(state, around);
  const { ordinaryInputs, outletSides } = around;
  const carries = (axis: number): boolean =>
    ordinaryInputs.some((input) => (directionOf(input) & 1) === axis) &&
    outletSides.some((side) => (side & 1) === axis);
  if (carries(0) && carries(1)) return crossing(around);
  if (outletSides.length === 0 && !takesSignal(around)) return state > CROSSING ? CONFLUENT : state;
  return confluent(state, around);
}

/** Hutton builds an arrow whose direction counts from that of the signal, so a construction works in any rotation. */
function huttonSensitised(state: number, { inputs, ordinarySignal }: Surroundings): number {
  const first = inputs.find(isExcited);
  if (first === undefined) return state < 4 ? 2 * state : [8, 7, 17, 15, 8][state - 4];
  const d = directionOf(first);
  if (state < 4) return state === GROUND && !ordinarySignal ? ordinary(d) : 2 * state + ordinarySignal;
  return [
    [8, ordinary(d + 2)],
    [ordinary(d + 3), isSpecial(first) ? CONFLUENT + d : special(d)],
    [special(d + 1), special(d + 2)],
    [special(d + 3), CONFLUENT],
    [ordinary(d), ordinary(d + 1)],
  ][state - 4][ordinarySignal];
}

/** The tip of Hutton's arm takes part in what it builds, and then withdraws. */
function huttonOrdinary(arrow: number, around: Surroundings): number {
  if (around.hasSpecialSignal) return GROUND;
  const front = around.sides[directionOf(arrow)];
  const isFed = around.feeds(arrow);
  if (isExcited(arrow) && front === 7) return isFed ? 1 : GROUND;
  const isQuietSpecial = front >= SPECIAL && front < SPECIAL + EXCITED;
  if (isFed && (front === 8 || isQuietSpecial || front === (isExcited(arrow) ? 4 : 5))) return GROUND;
  return isExcited(arrow) && !isFed && front <= 3 ? arrow + SPECIAL - ORDINARY : transmitted(arrow, around);
}

function huttonSpecial(arrow: number, around: Surroundings): number {
  const front = around.sides[directionOf(arrow)];
  if (!isExcited(arrow) || front >= ORDINARY) return transmitted(arrow, around);
  if (front === GROUND) return around.hasSpecialSignal ? arrow : arrow - EXCITED;
  if (around.ordinaryInputs.length === 0) return transmitted(arrow, around);
  const quiet = ordinary(directionOf(arrow));
  if (front <= 4) return around.ordinarySignal ? quiet + EXCITED : arrow;
  return around.ordinarySignal ? GROUND : quiet;
}

function hutton(state: number, around: Surroundings): number {
  if (state < ORDINARY) return huttonSensitised(state, around);
  if (state < CONFLUENT) return isSpecial(state) ? huttonSpecial(state, around) : huttonOrdinary(state, around);
  if (around.hasSpecialSignal) return GROUND;
  const isJunction = state === CONFLUENT && around.inputs.length === 2 && around.outletSides.length === 2;
  return state > CROSSING || isJunction ? crossing(around) : confluent(state, around);
}

const AUTOMATA = { JvN29: vonNeumann, Nobili32: nobili, Hutton32: hutton };
/** By side: the neighbour's position. */
const POSITIONS = [E, N, W, S];

/** A residue is the centre and the neighbours so far, each replaced by one state that stands for all that act alike. */
export class VonNeumannUnfolding implements Unfolding {
  readonly order: readonly number[];
  readonly start: Residue = [];
  /** The sides in the order that they are read. */
  private readonly sides: readonly number[];

  constructor(
    private readonly program: VonNeumannProgram,
    neighbors = VON_NEUMANN,
  ) {
    this.order = [C, ...neighbors];
    this.sides = neighbors.map((position) => POSITIONS.indexOf(position));
  }

  read(residue: Residue, depth: number, state: number): Residue | number {
    if (depth === 0) return [state];
    const [centre, ...before] = Array.from(residue);
    const neighbors = [...before, this.standIn(centre, state, this.sides[depth - 1])];
    if (neighbors.length < this.sides.length) return [centre, ...neighbors];
    const sides = this.sides.map((_, side) => neighbors[this.sides.indexOf(side)]);
    return AUTOMATA[this.program.name](centre, new Surroundings(sides));
  }

  private standIn(centre: number, state: number, side: number): number {
    const { name } = this.program;
    if (isInput(state, side) || (name === "Hutton32" && isArrow(centre) && directionOf(centre) === side)) return state;
    if (isArrow(centre)) return firesAtCell(state, side) ? FIRING : GROUND;
    return name !== "JvN29" && centre >= CONFLUENT && isArrow(state) ? ordinary(side) : GROUND;
  }
}
