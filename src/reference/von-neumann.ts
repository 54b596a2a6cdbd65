import type { Automaton, Neighborhood } from "./types.js";

/** An arrow beside a cell. Directions 0 to 3 are east, north, west and south. */
interface Arrow {
  readonly kind: "ordinary" | "special";
  readonly direction: number;
  readonly isExcited: boolean;
}

function arrowOf(state: number): Arrow | undefined {
  if (state < 9 || state > 24) return undefined;
  const isExcited = (state >= 13 && state <= 16) || state >= 21;
  return { kind: state < 17 ? "ordinary" : "special", direction: (state - 1) % 4, isExcited };
}

function nextState(name: string, { c: s, e, n, w, s: south }: Neighborhood): number {
  // Each neighbour, with the direction in which it would have to point to be an input.
  const around = [w, south, e, n].map((state, inward) => ({ state, inward, arrow: arrowOf(state) }));
  const inputs = around.flatMap(({ arrow, inward }) => (arrow?.direction === inward ? [arrow] : []));
  const outlets = around.filter(({ arrow, inward }) => arrow !== undefined && arrow.direction !== inward);
  const plain = inputs.filter(({ kind }) => kind === "ordinary");
  const O = plain.some(({ isExcited }) => isExcited);
  const X = inputs.some(({ kind, isExcited }) => kind === "special" && isExcited);
  const isHutton = name === "Hutton32";

  if (s <= 8 && !isHutton) return (O || X ? [1, 3, 5, 7, 11, 17, 19, 25, 10] : [0, 2, 4, 6, 8, 12, 18, 20, 9])[s];
  if (s <= 8) {
    const first = inputs.find(({ isExcited }) => isExcited);
    if (!first) return [0, 2, 4, 6, 8, 7, 17, 15, 8][s];
    const ord = (turns: number): number => 9 + ((first.direction + turns) % 4);
    const spe = (turns: number): number => 17 + ((first.direction + turns) % 4);
    if (!O) return [ord(0), 2, 4, 6, 8, ord(3), spe(1), spe(3), ord(0)][s];
    return [1, 3, 5, 7, ord(2), first.kind === "special" ? 25 + first.direction : spe(0), spe(2), 25, ord(1)][s];
  }

  const own = arrowOf(s);
  if (own) {
    const front = around[(own.direction + 2) % 4];
    const f = front.state;
    const isFed = around.some(({ state, inward, arrow }) => {
      const fires = [27, 28, 31, inward % 2 === 0 ? 29 : 30].includes(state);
      return inward !== front.inward && (fires || (arrow?.direction === inward && arrow.isExcited));
    });
    if (own.kind === "ordinary") {
      if (X) return 0;
      if (isHutton && own.isExcited && f === 7) return isFed ? 1 : 0;
      if (isHutton && isFed && [8, 17, 18, 19, 20, own.isExcited ? 4 : 5].includes(f)) return 0;
      if (isHutton && own.isExcited && !isFed && f <= 3) return s + 8;
      return (isFed ? 13 : 9) + own.direction;
    }
    if (isHutton && own.isExcited && f === 0) return X ? s : s - 4;
    if (isHutton && own.isExcited && f <= 8 && plain.length > 0) return (f <= 4 ? [s, s - 8] : [s - 12, 0])[O ? 1 : 0];
    return O ? 0 : (isFed ? 21 : 17) + own.direction;
  }

  if (X) return 0;
  const [across, upright] = [0, 1].map((axis) => plain.filter(({ direction }) => direction % 2 === axis));
  const [firesAcross, firesUpright] = [across, upright].map((arrows) => arrows.some(({ isExcited }) => isExcited));
  const cross = firesAcross ? (firesUpright ? 31 : 29) : firesUpright ? 30 : 25;
  const a = O && plain.every(({ isExcited }) => isExcited);
  if (isHutton && (s >= 29 || (s === 25 && inputs.length === 2 && outlets.length === 2))) return cross;
  if (name === "Nobili32") {
    const outletAxes = new Set(outlets.map(({ inward }) => inward % 2));
    if (across.length > 0 && upright.length > 0 && outletAxes.size === 2) return cross;
    if (!a && outlets.length === 0) return s >= 26 && s <= 28 ? s : 25;
  }
  return 25 + (a ? 1 : 0) + (s === 26 || s === 28 ? 2 : 0);
}

/** `name` is JvN29, Nobili32 or Hutton32. */
export function vonNeumann(name: string): Automaton {
  return { states: name === "JvN29" ? 29 : 32, next: (cells) => nextState(name, cells) };
}
