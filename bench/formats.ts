// Shows that reading takes time in proportion to the length of the text, on texts that are one thing over and over. Those
// are the ones on which a regular expression can turn quadratic.
//
//   npx tsx bench/formats.ts
import { HashLifeError, Universe } from "../src/index.js";

const UNITS = [" ", "\n", "#", "x", "x=", "1", "1 ", "$", ".", ". ", "o", "p", "!", ",", "@RULE ", "> ", "\u2028", "`"];
const LEADS = [
  "",
  "a",
  "!",
  "x = 1, y = 1",
  "x = 1, y = 1, rule = B3/S23",
  "x = 1, y = 1\no!\n",
  "#CXRLE ",
  "[M2]\n",
  "#Life 1.06\n1",
  "#MCell\n#L ",
  "[code]\n@RULE a\n@TABLE\n",
];
/** Below and above the length at which a line is judged by its head. */
const LENGTHS = [15_000, 60_000, 2_000_000];
/** Linear reading stays far below this, and quadratic reading far above. */
const MOST_MICROSECONDS_A_CHARACTER = 5;

function microseconds(text: string): number {
  const before = process.cpuUsage();
  try {
    Universe.parse(text, { onWarning: () => {} }).dispose();
  } catch (error) {
    if (!(error instanceof HashLifeError)) throw error;
  }
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

const rows = UNITS.map((unit) => {
  const row: Record<string, string | number> = { unit: JSON.stringify(unit) };
  for (const length of LENGTHS) {
    const body = unit.repeat(length / unit.length);
    const costs = LEADS.map((lead) => microseconds(`${lead}${body}?`) / length);
    const worst = Math.max(...costs);
    row[length] = Number(worst.toFixed(2));
    if (worst > MOST_MICROSECONDS_A_CHARACTER && length > LENGTHS[0]) {
      row.slow = JSON.stringify(LEADS[costs.indexOf(worst)]);
      process.exitCode = 1;
    }
  }
  return row;
});
console.log("Microseconds of CPU time a character, for the worst opening, by the length of the text:");
console.table(rows);
