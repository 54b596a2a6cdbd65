import { quote } from "../base/wording.js";
import { bounds } from "../pattern/bounds.js";
import { shift, type Tree } from "../pattern/tree.js";
import { commentText, Notes } from "./notes.js";
import type { Pattern } from "./pattern.js";
import { readRuns } from "./rle-cells.js";
import type { RuleMention, Source } from "./source.js";
import { linesOf } from "./text.js";

/** The first value given for each keyword. */
type Settings = Map<string, { readonly value: string; readonly offset: number }>;

function ruleOf(source: Source, settings: Settings): RuleMention | undefined {
  const game = settings.get("GAME");
  const rule = settings.get("GOLLY") ?? settings.get("RULE");
  if (!settings.has("GOLLY") && game !== undefined && !/^(?:Life|Generations|Larger than Life)$/i.test(game.value)) {
    const expected = 'expected Life or Generations, or a "#GOLLY name" line that names a rule file';
    throw source.error(`MCell's game ${quote(game.value)} is not supported: ${expected}`, game.offset);
  }
  const mention = rule && { spec: rule.value, offset: rule.offset };
  const board = settings.get("BOARD");
  if (board === undefined || mention?.spec.includes(":")) return mention;
  const size = /^(\d+)\s*x\s*(\d+)$/i.exec(board.value);
  if (size === null) throw source.error(`found ${quote(board.value)} as the board: expected WxH`, board.offset);
  const shape = settings.get("WRAP")?.value === "1" ? "T" : "P";
  return { spec: `${mention?.spec ?? "B3/S23"}:${shape}${size[1]},${size[2]}`, offset: (rule ?? board).offset };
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
export function readMCell(source: Source, start: number): Pattern {
  const notes = new Notes();
  const settings: Settings = new Map();
  const cellLines: string[] = [];
  for (const { text, offset } of linesOf(source.text)) {
    const line = offset + text.length < start ? "" : text.trim();
    const keyword = /^#([a-z]*)/i.exec(line)?.[1].toUpperCase();
    const value = line.slice(1 + (keyword?.length ?? 0)).trim();
    cellLines.push(keyword === "L" ? asRle(source, value, offset) : "");
    if (keyword === "D") notes.addComment(commentText(line));
    else if (keyword === "N") notes.addHashLine(line);
    else if (keyword !== undefined && !settings.has(keyword)) settings.set(keyword, { value, offset });
    else if (keyword === undefined && line !== "") {
      source.warn("line", `skipped ${quote(line)}: expected a line that starts with #`, offset);
    }
  }
  if (!settings.has("L")) source.warn("cut", "there is no #L line of cells: the file may be cut short");
  const store = source.openStore(ruleOf(source, settings));
  const { tree } = readRuns(source.rewritten(cellLines.join("\n")), 0, store, { foldStates: true });
  return { tree: centreOnBoard(tree), generation: 0n, ...notes.finish() };
}
