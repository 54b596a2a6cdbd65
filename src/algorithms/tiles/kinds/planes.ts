// The rules whose tiles are planes of bits: a two-state rule's circuit, and a little logic for any further states.
import type { OverlayProgram } from "../../../rules/model/program.js";
import type { BitKernel } from "../../../rules/model/rule.js";
import { moduleOf, type Value } from "./assembler.js";
import { type Circuit, evaluate } from "./circuit.js";
import type { PlaneKind } from "./kind.js";
import { type Cells, type Logic, planeKernel } from "./plane-kernel.js";
import { circuitFor } from "./synthesis.js";

/** In new nodes: stepping a tile whatever the rule, and more for each plane and for each gate of the rule's circuit. */
const COST = { tile: 0.15, plane: 0.07, gate: 0.006 };
const FEW_GATES = 30;

/** A two-state rule, which acts on the first plane. */
class BaseRule {
  private known?: Circuit;
  private isMirrored?: boolean;

  constructor(private readonly table: Uint8Array) {}

  get circuit(): Circuit {
    this.known ??= circuitFor(this.table);
    return this.known;
  }

  /** The cells that it makes alive. */
  verdict({ code, isLower, around }: Cells): Value {
    const { table } = this;
    this.isMirrored ??= table.every((next, row) => next === table[((row & 7) << 6) | (row & 0o70) | (row >> 6)]);
    // A circuit adds its middle and lower rows first. If the next vector sees itself upside down, it adds the same two.
    const cells = around(0);
    const inputs = isLower && this.isMirrored ? [6, 7, 8, 3, 4, 5, 0, 1, 2].map((position) => cells[position]) : cells;
    return evaluate(this.circuit, [...inputs, code.zeros], (operation, a, b) => code.gate(operation, a, b));
  }
}

/** `tables` are the two-state rules of even and, if that differs, odd generations. */
function planeKind(
  tables: readonly Uint8Array[],
  { codes, seenPlanes }: Pick<PlaneKind, "codes" | "seenPlanes">,
  logic: (cells: Cells, verdict: Value) => Value[],
): PlaneKind {
  const bases = tables.map((table) => new BaseRule(table));
  const planes = 32 - Math.clz32(Math.max(...codes));
  const logicOf =
    (base: BaseRule): Logic =>
    (cells) =>
      logic(cells, base.verdict(cells));
  const modules = new Map<string, WebAssembly.Module>();
  return {
    cells: "planes",
    level: 5,
    planes,
    seenPlanes,
    codes,
    cost: COST.tile + COST.plane * planes + COST.gate * FEW_GATES,
    exactCost: () => COST.tile + COST.plane * planes + COST.gate * bases[0].circuit.gates.length,
    kernel(place) {
      const key = `${place.isShared} ${place.isBounded} ${place.tiles} ${place.tileBytes}`;
      const bodies = (): number[][] => bases.map((base) => planeKernel({ planes, seenPlanes }, place, logicOf(base)));
      const module = modules.get(key) ?? moduleOf(bodies(), place.isShared);
      modules.set(key, module);
      const { step } = new WebAssembly.Instance(module, { env: { memory: place.memory } }).exports;
      return step as ReturnType<PlaneKind["kernel"]>;
    },
  };
}

export function twoStateKind({ even, odd }: BitKernel): PlaneKind {
  return planeKind(odd ? [even, odd] : [even], { codes: [0, 1], seenPlanes: 1 }, (_, verdict) => [verdict]);
}

/** The first plane has state 1. The others count in binary how long a cell has been dying: 1 for state 2, and so on. */
export function generationsKind({ base }: OverlayProgram, states: number): PlaneKind {
  const codes = Array.from({ length: states }, (_, state) => (state < 2 ? state : 2 * (state - 1)));
  const oldest = states - 2;
  return planeKind([base], { codes, seenPlanes: 1 }, ({ code, own: [alive, ...age] }, verdict) => {
    const dying = age.reduce((a, b) => code.gate("or", a, b));
    // No count is greater than the oldest, so only that has all of its bits.
    const isOldest = age.filter((_, bit) => (oldest >> bit) & 1).reduce((a, b) => code.gate("and", a, b));
    let carry = code.gate("or", dying, code.gate("andNot", alive, verdict));
    const older = age.map((bit) => {
      const sum = code.gate("xor", bit, carry);
      carry = code.gate("and", bit, carry);
      return code.gate("andNot", sum, isOldest);
    });
    return [code.gate("andNot", verdict, dying), ...older];
  });
}

const ALIVE = 1;
const BOUNDARY = 2;
const MARKED = 4;
/** State 2, a cell that has been alive, and state 5, a marked one that has been alive from the start. */
const FORMER = 8;
const HISTORY_CODES = [0, ALIVE, FORMER, ALIVE | MARKED, MARKED, ALIVE | MARKED | FORMER, BOUNDARY];

export function historyKind({ base, neighbors }: OverlayProgram): PlaneKind {
  return planeKind([base], { codes: HISTORY_CODES, seenPlanes: 2 }, ({ code, own, around }, verdict) => {
    const [alive, boundary, marked, former] = own;
    const boundaries = around(1);
    const atBoundary = neighbors.map((position) => boundaries[position]).reduce((a, b) => code.gate("or", a, b));
    const lives = code.gate("andNot", verdict, code.gate("or", boundary, code.gate("and", alive, atBoundary)));
    const isTrail = code.gate("andNot", code.gate("or", alive, former), code.gate("or", lives, marked));
    const isStart = code.gate("and", code.gate("and", marked, former), lives);
    return [lives, boundary, marked, code.gate("or", isTrail, isStart)];
  });
}
