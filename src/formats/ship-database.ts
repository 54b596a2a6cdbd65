// The 5S database (Smallest Spaceships Supporting Specific Speeds), which has a ship on each line:
//
//   5, B3/S23, 1, 1, 4, bo$2bo$3o!
import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { quote } from "../base/wording.js";
import type { Pattern } from "./pattern.js";
import { placeBox } from "./placement.js";
import { readRuns } from "./rle-cells.js";
import type { Source } from "./source.js";
import { HEAD_LENGTH, headAt, lineEnd, search } from "./text.js";

/** The rule may hold commas, so it is whatever lies between the first field and the last four. */
const SHIP = /^[ \t]*\d+,[ \t]*([^\s,].*?)(?:,[ \t]*[-+]?\d+){3},[ \t]*[\d.$]*[a-zA-Z!]/m;
const ENTRY = /^[ \t]*[^\s#]/m;
const FIELDS = "least population, rule, dx, dy, period, cells";

export interface ShipLine {
  readonly rule: string;
  readonly dx: bigint;
  readonly dy: bigint;
  readonly period: bigint;
  /** The offset of the cells in the line. */
  readonly cells: number;
}

export function isShipLine(line: string): boolean {
  return SHIP.test(line.slice(0, HEAD_LENGTH));
}

export function* hasShipLine(text: string): Work<boolean> {
  return (yield* search(text, SHIP, { clues: [","] })) !== undefined;
}

/** The offset of the first line from `start` on that is neither blank nor a comment. */
export function* nextShipLine(text: string, start: number): Work<number | undefined> {
  return (yield* search(text, ENTRY, { start }))?.index;
}

function wholeNumber(field: string, meaning: string): bigint {
  if (/^[-+]?\d+$/.test(field.trim())) return BigInt(field.trim());
  throw badInput(`found ${quote(field.trim())} as ${meaning}: expected a whole number, in a line of "${FIELDS}"`);
}

/** The fields of a line, of which the head is enough. Throws `bad-input` if it is malformed. */
export function parseShipLine(head: string): ShipLine {
  const fields = head.split("!", 1)[0].split(",");
  if (fields.length < 6) throw badInput(`found ${quote(head.trim())}: expected a line of "${FIELDS}"`);
  const [dx, dy, period] = ["dx", "dy", "the period"].map((name, i) =>
    wholeNumber(fields[fields.length - 4 + i], name),
  );
  wholeNumber(fields[0], "the population");
  if (period < 1n) throw badInput(`found ${period} as the period: expected 1 or more`);
  return {
    rule: fields.slice(1, -4).join(",").trim(),
    dx,
    dy,
    period,
    cells: fields.slice(0, -1).join(",").length + 1,
  };
}

/** Reads the first ship of a database. */
export function* readShip(source: Source, start: number): Work<Pattern> {
  const first = (yield* nextShipLine(source.text, start)) ?? start;
  const end = lineEnd(source.text, first);
  let ship: ShipLine;
  try {
    ship = parseShipLine(headAt(source.text, first));
  } catch (error) {
    throw source.locate(error, first);
  }
  const store = source.openStore({ spec: ship.rule, offset: first });
  const runs = yield* readRuns(source.rewritten(source.text.slice(0, end)), first + ship.cells, store);
  if (runs.end === end) source.warn("cut", 'the cells end without a "!": the line may be cut short', first);
  const next = yield* nextShipLine(source.text, end + 1);
  if (next !== undefined) source.warnOfMore(next);
  const tree = placeBox(runs.tree, BigInt(runs.width), BigInt(runs.height));
  return { tree, generation: 0n, comments: [] };
}
