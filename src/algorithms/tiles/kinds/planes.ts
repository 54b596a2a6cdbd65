// The rules whose tiles are planes of bits: a two-state rule's circuit, and a little logic for any further states.
import type { OverlayProgram } from "../../../rules/model/program.js";
import type { BitKernel } from "../../../rules/model/rule.js";
import { choosing, moduleOf, type Value } from "../../../store/circuits/assembler.js";
import { vectorRuleFor } from "../../../store/circuits/vector-rule.js";
import type { PlaneKind } from "./kind.js";
import { type Cells, type Logic, planeKernel } from "./plane-kernel.js";

/** In new nodes: stepping a tile whatever the rule, and more for each plane and for each gate of the rule's circuit. */
const COST = { tile: 0.06, plane: 0.07, gate: 0.005 };
const FEW_GATES = 30;

/** `tables` are the two-state rules of the first plane: at even and, if that differs, odd generations. */
function planeKind(
  tables: readonly Uint8Array[],
  { codes, seenPlanes }: Pick<PlaneKind, "codes" | "seenPlanes">,
  logic: (cells: Cells, verdict: Value) => Value[],
): PlaneKind {
  const planes = 32 - Math.clz32(Math.max(...codes));
  const logicOf =
    (table: Uint8Array): Logic =>
    (cells) =>
      logic(cells, vectorRuleFor(table).next(cells.code, cells.around(0), cells.vector));
  const modules = new Map<string, WebAssembly.Module>();
  return {
    cells: "planes",
    level: 5,
    planes,
    seenPlanes,
    codes,
    cost: COST.tile + COST.plane * planes + COST.gate * FEW_GATES,
    exactCost: () => COST.tile + COST.plane * planes + COST.gate * vectorRuleFor(tables[0]).circuit.gates.length,
    kernel(place) {
      const key = `${place.isShared} ${place.isBounded} ${place.tiles} ${place.tileBytes}`;
      const compiled = (): WebAssembly.Module => {
        const bodies = tables.map((table) => planeKernel({ planes, seenPlanes }, place, logicOf(table)));
        return moduleOf(bodies.length === 1 ? bodies : [...bodies, choosing()], place.isShared);
      };
      const module = modules.get(key) ?? compiled();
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
