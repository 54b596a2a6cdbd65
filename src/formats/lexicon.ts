// Stephen Silver's Life Lexicon, as text and as the web pages that come with Golly.
import type { Work } from "../base/job.js";
import { HEAD_LENGTH, scanLines, search } from "./text.js";

const HEADING = /<a name=[^>]{1,200}>:<\/a> ?<b>([^<]{1,200})<\/b>/im;
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"' };
/** Lines are joined this many at a time, since a list of them all could be many times the size of the text. */
const LINES_AT_ONCE = 1 << 12;

/** The name in the first line of an entry, which opens with `:name:` or `:name (`. */
export function entryName(line: string): string | undefined {
  return /^:([^:][^:(]*)[:(]/.exec(line)?.[1].trim();
}

export function isWebPage(opening: string): boolean {
  return /^<(?:!doctype|html|head|body|\?xml|!--|meta)/i.test(opening);
}

/** Turns the lines of a web page of the Lexicon into those of its text, one for one, with only the diagrams left. */
class PageStripper {
  private name = "";
  /** A `<pre>` may also hold a table, so it is a diagram only if it is marked as one, or its first line is a row. */
  private block: "none" | "undecided" | "diagram" = "none";

  strip(line: string): string {
    const head = line.slice(0, HEAD_LENGTH);
    const heading = HEADING.exec(head)?.[1];
    if (heading) this.name = heading.replace(/&(amp|lt|gt|quot);/g, (_, entity: string) => ENTITIES[entity]);
    if (/<pre\b/i.test(head)) {
      this.block = /<\/pre/i.test(head) ? "none" : head.includes("lexpatt:") ? "diagram" : "undecided";
      return `:${this.name}:`;
    }
    if (this.block === "none") return "";
    const row = line.split("<", 1)[0].trimEnd().replace(/\$$/, "");
    const isRow = this.block === "diagram" || /^\s*[.O*]+$/.test(row);
    this.block = isRow && !/<\/pre/i.test(head) ? "diagram" : "none";
    return isRow ? row : "";
  }
}

/** Of a web page of the Lexicon, the diagrams, each on its own lines and under `:name:`. Any other text as it is. */
export function* withoutLexiconMarkup(text: string): Work<string> {
  if (!isWebPage(text.slice(0, 500).trimStart()) || !(yield* search(text, HEADING))) return text;
  const stripper = new PageStripper();
  const parts: string[] = [];
  const lines: string[] = [];
  yield* scanLines(text, 0, text.length, (line) => {
    if (lines.push(`${stripper.strip(line)}\n`) === LINES_AT_ONCE) parts.push(lines.splice(0).join(""));
    return undefined;
  });
  return parts.join("") + lines.join("");
}
