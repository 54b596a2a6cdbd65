/** A rule of any range, without its grid. `NaiveRule` describes the fields. */
export interface RangeAutomaton {
  readonly states: number;
  readonly reach: number;
  next(cells: ArrayLike<number>, isOddGeneration?: boolean, isOddCell?: boolean): number;
}

/** Whether a cell sees the one at (dx, dy), for the neighbourhoods that have neither weights nor digits. */
function sees(letter: string, r: number, dx: number, dy: number): boolean {
  const [across, down] = [Math.abs(dx), Math.abs(dy)];
  const isCross = across === 0 || down === 0;
  switch (letter) {
    case "M":
      return true;
    case "N":
      return across + down <= r;
    case "C":
      return Math.hypot(dx, dy) < r + 0.5;
    case "2":
      return across ** 2 + down ** 2 <= r ** 2;
    case "B":
      return across % 2 !== down % 2;
    case "D":
      return across % 2 === down % 2;
    case "+":
      return isCross;
    case "X":
      return across === down;
    case "*":
      return isCross || across === down;
    case "#":
      return across === 1 || down === 1;
    case "H":
      return dx * dy >= 0 || across + down <= r;
    case "A":
      return isCross || dx === dy;
    case "3":
      return isCross ? dx + dy < 0 : dx === dy && dy > 0;
    case "L":
      return across + down <= 2 * r + (dy < 0 ? 1 : 0);
    default:
      throw new Error(`the naive stepper does not know the neighbourhood N${letter}`);
  }
}

/** What an even cell adds to its count for a live cell at (dx, dy). */
function weight(letter: string, digits: string, r: number, dx: number, dy: number): number {
  if (Math.abs(dy) > r) return 0;
  if (letter === "G") return (r + 1 - Math.abs(dx)) * (r + 1 - Math.abs(dy));
  const place = (dy + r) * (2 * r + 1) + dx + r;
  if (letter === "W") {
    const length = digits.length / (2 * r + 1) ** 2;
    const bits = Number.parseInt(digits.substring(place * length, (place + 1) * length), 16)
      .toString(2)
      .padStart(4 * length, "0");
    return (bits[0] === "1" ? -1 : 1) * Number.parseInt(bits.slice(1), 2);
  }
  if (dx === 0 && dy === 0) return 0;
  if (letter !== "@") return sees(letter, r, dx, dy) ? 1 : 0;
  const bit = dy > 0 || (dy === 0 && dx > 0) ? place - 1 : place;
  return Number(
    Number.parseInt(digits[Math.floor(bit / 4)], 16)
      .toString(2)
      .padStart(4, "0")[bit % 4],
  );
}

/** Whether a count is in a list such as `3,5-9` or `34..58`. */
function listOf(text: string): (count: number) => boolean {
  const items = text === "" ? [] : text.split(",").map((item) => item.split(/-|\.\./).map(Number));
  return (count) => items.some(([low, high = low]) => count >= low && count <= high);
}

export function largerThanLife(name: string): RangeAutomaton {
  const match = /^R(\d+),C(\d+),(?:M([01]),)?S([-.,\d]*),B([-.,\d]*?)(?:,N(.)([\dA-F]*)(?:,([\dA-F]+))?([HL]?))?$/.exec(
    name,
  );
  if (!match) throw new Error(`the naive stepper does not know the rule ${name}`);
  const [, range, count, middle = "0", s, b, letter = "M", digits = "", stateDigits = "01", lattice] = match;
  const r = Number(range);
  const states = Math.max(Number(count), 2);
  const reach = letter === "L" ? 2 * r : r;
  const side = 2 * reach + 1;
  const [survives, isBorn] = [listOf(s), listOf(b)];
  const stateWeights = Array.from({ length: states }, (_, state) => Number.parseInt(stateDigits[state] ?? "0", 16));
  const weightsOf = (flip: number): Int32Array =>
    new Int32Array(side * side).map((_, i) =>
      weight(letter, digits, r, (i % side) - reach, flip * (Math.floor(i / side) - reach)),
    );
  const evenWeights = weightsOf(1);
  const oddWeights = letter === "L" || lattice === "L" ? weightsOf(-1) : evenWeights;

  /** The rule as it is written. If `isInverted`, it is given the cells of two states with 0 and 1 exchanged. */
  function trueNext(cells: ArrayLike<number>, isInverted: boolean, weights: Int32Array): number {
    const flip = isInverted ? 1 : 0;
    let n = 0;
    for (let i = 0; i < weights.length; i++) n += weights[i] * stateWeights[cells[i] ^ flip];
    const state = cells[(weights.length - 1) / 2] ^ flip;
    if (state === 0) return isBorn(n) ? 1 : 0;
    return state === 1 && survives(letter === "W" ? n : n + Number(middle)) ? 1 : (state + 1) % states;
  }

  const empty = new Uint8Array(side * side);
  const hasB0 = trueNext(empty, false, evenWeights) === 1;
  const staysAlive = hasB0 && trueNext(empty, true, evenWeights) === 1;
  const isBackgroundAlive = (isOddGeneration: boolean): boolean => staysAlive || (hasB0 && isOddGeneration);
  return {
    states,
    reach,
    next(cells, isOddGeneration = false, isOddCell = false) {
      const state = trueNext(cells, isBackgroundAlive(isOddGeneration), isOddCell ? oddWeights : evenWeights);
      return isBackgroundAlive(!isOddGeneration) ? 1 - state : state;
    },
  };
}
