import type { Work } from "../base/job.js";
import { quote } from "../base/wording.js";
import { bounds } from "../pattern/bounds.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import { shift, type Tree } from "../pattern/tree.js";
import { commentText, Notes } from "./notes.js";
import type { Pattern } from "./pattern.js";
import { readRuns } from "./rle-cells.js";
import { leadingRule, type RuleMention, startsAsRuleString } from "./rule-mention.js";
import { opensPattern } from "./signature.js";
import type { Source } from "./source.js";
import { countLines, HEAD_LENGTH, linesOf, piecesOf } from "./text.js";

/** The first value given for each keyword. */
type Settings = Map<string, { readonly value: string; readonly offset: number }>;

const KEYWORDS = ["GAME", "GOLLY", "RULE", "BOARD", "WRAP", "L"];
/** What a string and its place in a list take besides the characters. */
const PIECE_BYTES = 48;

/**
 * MCell's HistoricalLife, as a "Rules table": three settings, and then for each state its next state by the number of
 * live neighbours. Like Golly, this looks no further than the first three states.
 */
const HISTORICAL_LIFE = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

function ruleOf(source: Source, settings: Settings): RuleMention | undefined {
  const game = settings.get("GAME");
  const table = settings.get("RULE");
  const historical = table?.value.startsWith(HISTORICAL_LIFE) ? { ...table, value: "LifeHistory" } : undefined;
  const named = settings.get("GOLLY") ?? historical;
  const rule = named ?? table;
  if (named === undefined && game !== undefined && !/^(?:Life|Generations|Larger than Life)$/i.test(game.value)) {
    const expected = 'expected Life, Generations or Larger than Life, or a "#GOLLY name" line that names a rule file';
    throw source.error(`MCell's game ${quote(game.value)} is not supported: ${expected}`, game.offset);
  }
  const mention = rule && { spec: rule.value, offset: rule.offset };
  const board = settings.get("BOARD");
  if (board === undefined || mention?.spec.includes(":")) return mention;
  const size = /^(\d+)\s*x\s*(\d+)$/i.exec(board.value);
  if (size === null) throw source.error(`found ${quote(board.value)} as the board: expected WxH`, board.offset);
  const shape = settings.get("WRAP")?.value === "1" ? "T" : "P";
  const spec = mention?.spec ?? "B3/S23";
  const end = startsAsRuleString(spec) ? leadingRule(spec).length : spec.length;
  return {
    spec: `${spec.slice(0, end)}:${shape}${size[1]},${size[2]}${spec.slice(end)}`,
    offset: (rule ?? board).offset,
  };
}

/** Moves cells that start at (0, 0) to the middle of the board, rounding as MCell does. */
function centreOnBoard(tree: Tree): Tree {
  const { grid } = tree.store.rule;
  const box = bounds(tree);
  if (grid === undefined || box === null) return tree;
  const move = (room: number, size: bigint): bigint => ((BigInt(room) + 1n - size) >> 1n) - BigInt(room) / 2n;
  return shift(tree, move(grid.width, box.width), move(grid.height, box.height));
}

/** MCell's state prefixes are a to j, where those of RLE are p to y. */
function asRle(source: Source, cells: string, offset: number): string {
  const stray = /[^\s\d.$A-Xa-j]/.exec(cells);
  if (stray !== null) {
    throw source.error(`found ${quote(stray[0])} among the cells: expected a count, a dot, a state or $`, offset);
  }
  return cells.replace(/[a-j]/g, (prefix) => String.fromCharCode(prefix.charCodeAt(0) + 15));
}

/** Reads an MCell file whose `#MCell` is at `start`. */
export function* readMCell(source: Source, start: number): Work<Pattern> {
  const notes = new Notes(source.accounts.lasting);
  const settings: Settings = new Map();
  const pauses = new PauseCounter();
  /** The text as an RLE's cells, with every line where it was. */
  const cells = ["\n".repeat(yield* countLines(source.text.slice(0, start)))];
  for (const { text, offset } of linesOf(source.text, start)) {
    const line = text.trim();
    if (offset > start && settings.has("L") && opensPattern(line)) {
      source.warnOfMore(offset);
      break;
    }
    const keyword = /^#([a-z]*)/i.exec(line.slice(0, HEAD_LENGTH))?.[1].toUpperCase();
    const value = line.slice(1 + (keyword?.length ?? 0)).trim();
    if (keyword === "L") {
      for (const piece of piecesOf(value)) {
        source.accounts.passing.add(PIECE_BYTES + 2 * piece.length);
        cells.push(asRle(source, piece, offset));
        if (pauses.isDue(piece.length)) yield;
      }
    }
    source.accounts.passing.add(PIECE_BYTES);
    cells.push("\n");
    if (keyword === "D") notes.addNameOrComment(commentText(line));
    else if (keyword === "N") notes.addHashLine(line);
    else if (keyword === undefined) {
      if (line !== "") source.warn("line", `skipped ${quote(line)}: expected a line that starts with #`, offset);
    } else if (KEYWORDS.includes(keyword) && !settings.has(keyword)) settings.set(keyword, { value, offset });
    if (pauses.isDueAfterText(text.length)) yield;
  }
  if (!settings.has("L")) source.warn("cut", "there is no #L line of cells: the file may be cut short");
  const store = source.openStore(ruleOf(source, settings));
  const { tree } = yield* readRuns(source.rewritten(cells.join("")), 0, store, { foldStates: true });
  return { tree: centreOnBoard(tree), generation: 0n, ...notes.finish() };
}
