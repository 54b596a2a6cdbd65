import type { Work } from "../base/job.js";
import { quote } from "../base/wording.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import { DiagramReader, LIVE, Survey, withDots } from "./diagram.js";
import { entryName } from "./lexicon.js";
import { commentText, Notes, ruleIn, unescaped } from "./notes.js";
import type { Pattern } from "./pattern.js";
import { drawsWithHashes, isComment, looksLikeRow } from "./rows.js";
import type { RuleMention } from "./rule-mention.js";
import { READS_ALL, type Source } from "./source.js";
import { HEAD_LENGTH, headAt, type Line, linesOf } from "./text.js";

/** The rows between two pieces of prose. Empty lines among them are rows too, and comments are not. */
interface Diagram {
  readonly start: number;
  end: number;
  readonly survey: Survey;
  hasLiveCell: boolean;
}

/** Sorts the lines of a text into rows of cells and everything else. */
class Page {
  readonly notes: Notes;
  /** The first diagram with a live cell, and the offset of the second. */
  diagram: Diagram | undefined;
  another: number | undefined;
  rule: RuleMention | undefined;
  firstProse: Line | undefined;
  /** The name of the entry of the Life Lexicon that the first diagram is in. */
  entry: string | undefined;

  constructor(
    private readonly source: Source,
    private readonly isCellsFile: boolean,
    private readonly hasHashRows: boolean,
  ) {
    this.notes = new Notes(source.accounts.lasting);
  }

  *read(): Work<void> {
    const pauses = new PauseCounter();
    let current: Diagram | undefined;
    let isFirst = true;
    const diagramAt = (start: number): Diagram => {
      isFirst = false;
      return { start, end: start, survey: new Survey(), hasLiveCell: false };
    };
    for (const { text, offset } of linesOf(this.source.text)) {
      const line = text.trim();
      if (isComment(line, this.hasHashRows)) {
        if (line.startsWith("!Name:") && current?.hasLiveCell) current = undefined;
        if (line.startsWith("!") && isFirst) current = diagramAt(offset);
        this.addCommentLine(text.trimStart(), offset);
      } else if (line !== "" && looksLikeRow(line.slice(0, HEAD_LENGTH), this.isCellsFile)) {
        current ??= diagramAt(offset);
        current.end = offset + text.length;
        if (!current.hasLiveCell && LIVE.test(line)) this.addDiagram(current);
        yield* current.survey.add({ text: withDots(text), offset }, pauses);
      } else if (line !== "") {
        current = undefined;
        this.addProse(line, offset);
      }
      if (pauses.isDueAfterText(text.length)) yield;
    }
  }

  private addDiagram(diagram: Diagram): void {
    diagram.hasLiveCell = true;
    if (this.diagram === undefined) this.diagram = diagram;
    else this.another ??= diagram.start;
  }

  private addCommentLine(line: string, offset: number): void {
    const { source, notes } = this;
    const escaped = unescaped(line.slice(1));
    if (escaped !== undefined) {
      notes.addComment(escaped);
      return;
    }
    const text = line.startsWith("!") ? line.slice(line[1] === " " ? 2 : 1) : commentText(line.trimEnd());
    const spec = ruleIn(text);
    if (spec !== undefined) this.rule ??= { spec, offset };
    notes.addNameOrComment(text);
    if (line.startsWith("!Name:")) source.isFormatCertain = true;
    // A heading in Markdown, where a line of stars is a rule across the page.
    else if (/^#+ /.test(line)) source.skipProse(line, offset);
  }

  private addProse(text: string, offset: number): void {
    const entry = this.diagram === undefined ? entryName(text) : undefined;
    if (entry !== undefined) {
      this.entry = entry;
      this.source.isFormatCertain = true;
    }
    this.notes.addNameOrComment(text);
    this.firstProse ??= { text, offset };
    if (!this.isCellsFile) this.source.skipProse(text, offset);
  }
}

/** Reads a `.cells` file, or a diagram with any prose around it. `start` is the first character that is not blank. */
export function* readPlaintext(source: Source, start: number): Work<Pattern> {
  const { text } = source;
  const isCellsFile = text[start] === "!";
  const hasHashRows = yield* drawsWithHashes(text);
  const page = new Page(source, isCellsFile, hasHashRows);
  yield* page.read();
  const { diagram, another, firstProse } = page;
  if (diagram === undefined && !isCellsFile) {
    const found = `found ${quote(headAt(text, start))} and no pattern`;
    throw source.error(`${found}: expected RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell or an apgcode`, start);
  }
  if (another !== undefined) source.warn("more", `only the diagram before this one was read${READS_ALL}`, another);
  if (isCellsFile && firstProse !== undefined) {
    const [line, expected] = [quote(firstProse.text), 'expected a row of "." and "O"'];
    if (diagram === undefined) throw source.error(`found ${line}: ${expected}`, firstProse.offset);
    source.warn("prose", `read ${line} as a comment in plaintext: ${expected}`, firstProse.offset);
  }
  // This is how an empty pattern with no name is written.
  if (text.trim() === "!") source.isFormatCertain = true;

  const { survey = new Survey(), start: top = 0, end = 0 } = diagram ?? {};
  const reader = new DiagramReader(source, source.openStore(page.rule), survey.blanks(source), survey.margin);
  const pauses = new PauseCounter();
  for (const { text: line, offset } of linesOf(text, top, end)) {
    if (!isComment(line.trim(), hasHashRows)) yield* reader.add({ text: withDots(line), offset });
    else if (pauses.isDueAfterText(line.length)) yield;
  }
  const { name = page.entry, comments } = page.notes.finish();
  // A lone "!" only marks the format.
  const hasComments = name !== undefined || comments.length !== 1 || comments[0] !== "";
  return { tree: yield* reader.finish(), generation: 0n, name, comments: hasComments ? comments : [] };
}
