import type { Work } from "../base/job.js";
import { formatInteger } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import { MAX_STATES, MAX_TREE_NODES } from "./model/limits.js";
import { inTreeOrder, MOORE, VON_NEUMANN } from "./model/neighborhood.js";
import type { TreeProgram } from "./model/program.js";
import type { Definition } from "./sections.js";
import { stateOutOfRange } from "./wording.js";

/** A line has up to 257 numbers. */
const LINES_PER_PAUSE = 256;

const SETTINGS: Record<string, { isValid(value: number): boolean; expected: string }> = {
  num_states: { isValid: (n) => n >= 2 && n <= MAX_STATES, expected: `a number from 2 to ${MAX_STATES}` },
  num_neighbors: { isValid: (n) => n === 4 || n === 8, expected: "4 or 8" },
  num_nodes: {
    isValid: (n) => n >= 1 && n <= MAX_TREE_NODES,
    expected: `a number from 1 to the limit of ${formatInteger(MAX_TREE_NODES)}`,
  },
};

export function* parseTree({ lines, fail }: Definition): Work<{ states: number; program: TreeProgram }> {
  const settings = new Map<string, number>();
  const setting = (key: string, found: string, index: number): number => {
    const value = settings.get(key);
    if (value === undefined) throw fail(`found ${found}, expected a line "${key}=" before it`, index);
    return value;
  };
  const levels: number[] = [];
  // An entry takes two characters at least. The system gives memory only to the part of this that is written.
  const children = new Int32Array(lines.reduce((sum, line) => sum + (line.length >> 1), 0));
  let lastIndex = -1;

  for (const [index, text] of lines.entries()) {
    if (index % LINES_PER_PAUSE === LINES_PER_PAUSE - 1) yield;
    const line = text.split("#", 1)[0].trimEnd();
    if (line === "") continue;
    const match = levels.length === 0 && /^(num_(?:states|neighbors|nodes))\s*=\s*(.*)/i.exec(line);
    if (match) {
      const key = match[1].toLowerCase();
      const value = Number.parseInt(match[2], 10);
      const { isValid, expected } = SETTINGS[key];
      if (!isValid(value)) throw fail(`found ${key} ${quote(match[2])}, expected ${expected}`, index);
      settings.set(key, value);
      continue;
    }

    if (/[^\d\s]/.test(line)) throw fail(`found ${quote(line)}, expected a setting or a node's numbers`, index);
    const states = setting("num_states", "a node", index);
    const top = setting("num_neighbors", "a node", index) + 1;
    const nodes = setting("num_nodes", "a node", index);
    if (levels.length === nodes) throw fail(`found more than the ${nodes} nodes that num_nodes gives`, index);
    const [level, ...entries] = line.split(/\s+/, MAX_STATES + 2).map(Number);
    if (level < 1 || level > top) throw fail(`found a node of level ${level}, expected 1 to ${top}`, index);
    if (entries.length !== states) {
      const found = entries.length > MAX_STATES ? `over ${MAX_STATES}` : entries.length;
      throw fail(`found ${found} numbers after the level, expected ${states}, one for each state`, index);
    }
    for (const entry of entries) {
      if (level === 1 && entry >= states) throw fail(stateOutOfRange(entry, states), index);
      if (level > 1 && levels[entry] !== level - 1) {
        const found = entry < levels.length ? `has level ${levels[entry]}` : "is not defined yet";
        throw fail(`node ${entry} ${found}, expected an earlier node of level ${level - 1}`, index);
      }
    }
    children.set(entries, levels.length * states);
    levels.push(level);
    lastIndex = index;
  }

  const [states, count, nodes] = Object.keys(SETTINGS).map((key) => setting(key, "the end of the tree", -1));
  if (levels.length !== nodes)
    throw fail(`found ${levels.length} nodes, expected the ${nodes} of num_nodes`, lastIndex);
  if (levels[nodes - 1] !== count + 1) {
    throw fail(`the last node has level ${levels[nodes - 1]}, expected the root, of level ${count + 1}`, lastIndex);
  }
  const neighbors = inTreeOrder(count === 4 ? VON_NEUMANN : MOORE);
  return {
    states,
    program: {
      kind: "tree",
      neighbors,
      levels: Uint8Array.from(levels),
      children: children.subarray(0, nodes * states),
    },
  };
}
