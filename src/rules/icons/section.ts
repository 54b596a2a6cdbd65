// Reads the `@ICONS` section of a rule file: sets of bitmaps in XPM, or the name of a shape.
import { badInput, type HashLifeError } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import type { RuleFile } from "../model/rule.js";
import { type Bitmap, type Shape, SIDES } from "./icon.js";

export interface IconSection {
  /** Smallest first. Each has an icon for state 1, state 2 and so on, and its last serves all later states. */
  readonly sets: ReadonlyArray<readonly Bitmap[]>;
  /** For every state, if there is no set. */
  readonly shape?: Shape;
}

/** What a line holds between its first two quotes, or nothing at the end of a set. */
interface Quoted {
  readonly text?: string;
  fail(reason: string): HashLifeError;
}

const SHAPES = new Map<string, Shape>([
  ["circles", (x, y) => Math.hypot(x, y) < 1],
  ["diamonds", (x, y) => Math.abs(x) + Math.abs(y) < 1.05],
  // A hexagonal rule runs on a slanted grid, in which a cell has no neighbour to the north-east or the south-west.
  ["hexagons", (x, y) => Math.abs(x - y) < 1.05],
  ["triangles", (x, y) => Math.abs(x) < (y + 1) / 2],
]);

/** A colour is `#` and two or four hexadecimal digits for each channel, or `None`, which shows the background. */
function readColor({ text = "", fail }: Quoted, keyLength: number): [key: string, rgb: number] {
  const match = /^\s+c\s+(?:#([\da-f]{6}|[\da-f]{12})|none)\s*$/i.exec(text.slice(keyLength));
  if (!match) throw fail(`found ${text ? quote(text) : "no more lines"}, expected a colour such as ". c #000000"`);
  const digits = match[1]?.length === 12 ? match[1].replace(/(..)../g, "$1") : (match[1] ?? "0");
  return [text.slice(0, keyLength), Number.parseInt(digits, 16)];
}

/** Reads one set, for no more than so many states. A set of another width than Golly's three is skipped. */
function readSet(next: () => Quoted, mostIcons: number): Bitmap[] {
  const header = next();
  const numbers = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\d+)/.exec(header.text ?? "");
  if (!numbers) throw header.fail('expected "width height colours characters-per-pixel" after XPM');
  const [side, height, colorCount, keyLength] = numbers.slice(1).map(Number);
  if (!SIDES.includes(side)) return [];
  if (height === 0 || height % side !== 0) throw header.fail(`the height is ${height}, expected a multiple of ${side}`);
  if (keyLength < 1 || keyLength > 2) throw header.fail(`a pixel has ${keyLength} characters, expected 1 or 2`);

  const colors = new Map<string, number>();
  for (let i = 0; i < colorCount; i++) colors.set(...readColor(next(), keyLength));
  const isGrey = [...colors.values()].every((rgb) => rgb === 0x010101 * (rgb & 255));
  return Array.from({ length: Math.min(mostIcons, height / side) }, () => {
    const pixels = new Int32Array(side * side);
    for (let y = 0; y < side; y++) {
      const { text, fail } = next();
      if (text === undefined) throw fail(`the icons end too soon: expected ${height} rows`);
      if (text.length !== side * keyLength)
        throw fail(`the row has ${text.length} characters, expected ${side * keyLength}`);
      for (let x = 0; x < side; x++) {
        const key = text.slice(x * keyLength, (x + 1) * keyLength);
        const rgb = colors.get(key);
        if (rgb === undefined) throw fail(`the pixel ${quote(key)} is not one of the colours`);
        pixels[y * side + x] = rgb;
      }
    }
    return { side, pixels, isGrey };
  });
}

/** Throws `bad-input`, with the file and the line, if the section is damaged. */
export function readIconSection({ file, text, firstLine = 1 }: RuleFile, states: number): IconSection {
  const lines = text.split("\n");
  const sets = new Map<number, Bitmap[]>();
  let shape: Shape | undefined;
  let index = 0;

  /** At the end of a set, the line to blame is the last one that was read. */
  function nextQuoted(): Quoted {
    const failAt = (at: number): Quoted["fail"] => {
      return (reason) => badInput(`in @ICONS, ${reason}`, { file, line: firstLine + at });
    };
    const last = index;
    while (index + 1 < lines.length && lines[index + 1] !== "XPM") {
      if (lines[++index].startsWith('"')) return { text: lines[index].split('"', 2)[1], fail: failAt(index) };
    }
    return { fail: failAt(last) };
  }

  for (; index < lines.length; index++) {
    shape = SHAPES.get(lines[index]) ?? shape;
    const set = lines[index] === "XPM" ? readSet(nextQuoted, states - 1) : [];
    if (set.length > 0) sets.set(set[0].side, set);
  }
  return { sets: SIDES.flatMap((side) => (sets.has(side) ? [sets.get(side) as Bitmap[]] : [])), shape };
}
