import type { Work } from "../base/job.js";
import { quote } from "../base/wording.js";
import { FileNodes, startsNode } from "./macrocell-nodes.js";
import { Notes } from "./notes.js";
import type { Pattern } from "./pattern.js";
import type { RuleMention } from "./rule-mention.js";
import { findSignature, opensPattern } from "./signature.js";
import type { Source } from "./source.js";
import { headAt, isBlank, lineEnd, search } from "./text.js";

/** How much is read between two pauses. */
const CHARACTERS_AT_ONCE = 1 << 17;

/** Golly's record of a run. The nodes of all its frames are in the file, and `#G` need not be that of the last node. */
interface Timeline {
  readonly offset: number;
  /** The generation of frame 0, and the number of its root. */
  generation?: bigint;
  root?: number;
}

/** What the `#` lines say. */
interface Settings {
  rule?: RuleMention;
  generation: bigint;
  timeline?: Timeline;
}

/** Reads `#FRAMES count generation step` or `#FRAME index node`. */
function readTimelineLine(source: Source, line: string, offset: number, timeline: Timeline): void {
  const [keyword, first = "", second = ""] = line.split(/\s+/, 3);
  if (/^#FRAMES$/i.test(keyword)) timeline.generation = source.generation(second, offset);
  else if (first === "0") timeline.root = Number(source.integer(second, "the node of frame 0", offset));
}

/** Ends the reading at a line that is neither a node nor a `#` line, unless nodes follow it. */
function* endAt(source: Source, offset: number, hasNodes: boolean): Work<void> {
  const { text } = source;
  const line = quote(headAt(text, offset));
  const other = (yield* findSignature(text, offset))?.start;
  const node = yield* search(text, /^[ \t]*(?:[.*$]+|\d+(?: \d+){4})[ \t]*$/m, { start: offset, end: other });
  if (node !== undefined || (!hasNodes && other === undefined)) {
    throw source.error(`found ${line}: expected a node or a # line`, offset);
  }
  if (other !== undefined) source.warnOfMore(other);
  else source.warn("trailer", `skipped the text from ${line} on: expected a node or a # line`, offset);
}

/** The last node, or as in Golly the first frame of a timeline. */
function chooseRoot(source: Source, nodes: FileNodes, settings: Settings): Pick<Pattern, "tree" | "generation"> {
  const { timeline } = settings;
  if (timeline === undefined) {
    if (nodes.unused > 0) {
      const reason = `the last node leaves out ${nodes.unused} of those before it: the file may be cut short`;
      source.warn("cut", reason, source.text.length - 1);
    }
    return { tree: nodes.tree(nodes.count), generation: settings.generation };
  }
  const { root, generation, offset } = timeline;
  if (generation === undefined || root === undefined || root < 0 || root > nodes.count) {
    const expected = `expected "#FRAMES count generation step", and "#FRAME 0" with one of the ${nodes.count} nodes`;
    throw source.error(`this timeline has no first frame: ${expected}`, offset);
  }
  source.warn("timeline", `this is a timeline: only its frame 0, at generation ${generation}, was read`, offset);
  return { tree: nodes.tree(root), generation };
}

/** Reads a macrocell file whose `[M2]` is at `start`. */
export function* readMacrocell(source: Source, start: number): Work<Pattern> {
  const { text } = source;
  const notes = new Notes(source.accounts.lasting);
  const settings: Settings = { generation: 0n };
  let nodes: FileNodes | undefined;

  for (let at = lineEnd(text, start), pauseAt = CHARACTERS_AT_ONCE; at < text.length; at++) {
    if (at >= pauseAt) {
      pauseAt = at + CHARACTERS_AT_ONCE;
      yield;
    }
    const code = text.charCodeAt(at);
    if (isBlank(code)) continue;
    if (startsNode(code)) {
      nodes ??= new FileNodes(source, source.openStore(settings.rule));
      at = nodes.readLines(at, pauseAt);
      continue;
    }
    const line = text.slice(at, lineEnd(text, at));
    if (opensPattern(line)) {
      source.warnOfMore(at);
      break;
    }
    if (!line.startsWith("#")) {
      yield* endAt(source, at, nodes !== undefined);
      break;
    }
    if (/^#(?:R|r\s)/.test(line)) {
      if (nodes !== undefined) throw nodes.lineError(at, "the rule before the first node");
      settings.rule = { spec: line.slice(2).trim(), offset: at };
    } else if (/^#G(?![a-z])/i.test(line)) settings.generation = source.generation(line.slice(2).trim(), at);
    else if (/^#FRAME/i.test(line)) {
      settings.timeline ??= { offset: at };
      readTimelineLine(source, line, at, settings.timeline);
    } else notes.addHashLine(line);
    at += line.length;
  }

  nodes ??= new FileNodes(source, source.openStore(settings.rule));
  return { ...chooseRoot(source, nodes, settings), ...notes.finish() };
}
