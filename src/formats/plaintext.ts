import type { Work } from "../base/job.js";
import { quote } from "../base/wording.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import { DiagramReader, LIVE, Survey, withDots } from "./diagram.js";
import { commentText, Notes, ruleIn, unescaped } from "./notes.js";
import type { Pattern } from "./pattern.js";
import type { RuleMention } from "./rule-mention.js";
import type { Source } from "./source.js";
import { HEAD_LENGTH, headAt, type Line, linesOf, search } from "./text.js";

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

  /** Only a `.cells` file, which opens with `!`, may have run counts in its rows. */
  constructor(
    private readonly source: Source,
    private readonly isCellsFile: boolean,
    private readonly drawsWithHashes: boolean,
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
      if (this.isComment(line)) {
        if (line.startsWith("!Name:") && current?.hasLiveCell) current = undefined;
        if (line.startsWith("!") && isFirst) current = diagramAt(offset);
        this.addCommentLine(text.trimStart(), offset);
      } else if (line !== "" && this.looksLikeRow(line.slice(0, HEAD_LENGTH))) {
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

  /** Takes a line without its indentation. */
  isComment(line: string): boolean {
    return line.startsWith("!") || (line.startsWith("#") && !(this.drawsWithHashes && !/[^.#]/.test(line)));
  }

  private addDiagram(diagram: Diagram): void {
    diagram.hasLiveCell = true;
    if (this.diagram === undefined) this.diagram = diagram;
    else this.another ??= diagram.start;
  }

  /** A damaged row counts, so that it is refused and not skipped as prose. */
  private looksLikeRow(line: string): boolean {
    if (!/[^.O]/.test(line)) return true;
    const marks = line.replace(/\s/g, "");
    const strays = marks.replace(this.isCellsFile ? /[.,·□…Oo*Xx#@■█\d]/g : /[.,·□…Oo*Xx#@■█]/g, "").length;
    const hasWord = /[a-np-wyz]{2}/i.test(marks) || /^[A-NP-WYZ][a-z]|^O[a-np-wyz]/.test(marks);
    return strays === 0 || (2 * strays < marks.length && /[.O*]/.test(marks) && !hasWord);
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

  /** An entry of the Life Lexicon opens with `:name:` or `:name (`. */
  private addProse(text: string, offset: number): void {
    const entry = this.firstProse === undefined ? /^:([^:(]+)[:(]/.exec(text) : null;
    if (entry !== null) {
      this.notes.addNameOrComment(`Name: ${entry[1]}`);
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
  const hashRow = yield* search(text, /^[ \t]*(?:\.+#|#+\.)[.#]*[ \t]*$/m, { clues: ["#"] });
  const page = new Page(source, isCellsFile, hashRow !== undefined);
  yield* page.read();
  const { diagram, another, firstProse } = page;
  if (diagram === undefined && !isCellsFile) {
    const found = `found ${quote(headAt(text, start))} and no pattern`;
    throw source.error(`${found}: expected RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell or an apgcode`, start);
  }
  if (another !== undefined) source.warn("more", "only the diagram before this one was read", another);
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
    if (!page.isComment(line.trim())) yield* reader.add({ text: withDots(line), offset });
    else if (pauses.isDueAfterText(line.length)) yield;
  }
  const { name, comments } = page.notes.finish();
  // A lone "!" only marks the format.
  const hasComments = name !== undefined || comments.length !== 1 || comments[0] !== "";
  return { tree: yield* reader.finish(), generation: 0n, name, comments: hasComments ? comments : [] };
}
