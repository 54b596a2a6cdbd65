// Names and comments. In plaintext and in Life 1.06 a comment can have a meaning: `Name: ...` gives the name, and in
// plaintext `Rule: ...` the rule. A comment that only looks like one of those is written with ESCAPE after its marker.
import type { Work } from "../base/job.js";
import type { MemoryAccount } from "../pattern/memory-account.js";
import type { Output } from "./output.js";
import type { Pattern } from "./pattern.js";
import { isRuleSpec } from "./rule-mention.js";

const ESCAPE = "!";
/** What a string and its place in a list take besides the characters. */
const COMMENT_BYTES = 64;

function nameIn(comment: string): string | undefined {
  return /^Name:[ \t]*(\S.*)/is.exec(comment)?.[1].trimEnd();
}

/** The rule that a comment such as `Rule: B36/S23` gives. */
export function ruleIn(comment: string): string | undefined {
  const spec = /^rule\s*[:=](.*)/is.exec(comment)?.[1].trim();
  return spec !== undefined && isRuleSpec(spec) ? spec : undefined;
}

function hasMeaning(comment: string): boolean {
  return nameIn(comment) !== undefined || ruleIn(comment) !== undefined;
}

/** The comment that an escaped line holds, given the line after its marker. */
export function unescaped(afterMarker: string): string | undefined {
  const comment = afterMarker.slice(ESCAPE.length + 1);
  return afterMarker.startsWith(`${ESCAPE} `) && hasMeaning(comment) ? comment : undefined;
}

/** A `#` line without its marker and the one blank that follows. The C of `#Conway` is no marker. */
export function commentText(line: string): string {
  return line.slice(/^#(?:[CD](?![a-z]))? ?/i.exec(line)?.[0].length);
}

/** Collects a pattern's name and comments. */
export class Notes {
  private name: string | undefined;
  private readonly comments: string[] = [];
  private readonly authors: string[] = [];

  constructor(private readonly account: MemoryAccount) {}

  /** Takes a line that starts with `#`, as in RLE and macrocell. */
  addHashLine(line: string): void {
    const name = /^#N[ \t]+(\S.*)/is.exec(line);
    if (name !== null && this.name === undefined) this.name = this.kept(name[1].trimEnd());
    else if (/^#O[ \t]/i.test(line)) this.authors.push(this.kept(`Author: ${line.slice(3).trim()}`));
    else this.addComment(commentText(line));
  }

  addComment(text: string): void {
    this.comments.push(this.kept(text));
  }

  addNameOrComment(text: string): void {
    const name = this.name === undefined ? nameIn(text) : undefined;
    if (name === undefined) this.addComment(text);
    else this.name = this.kept(name);
  }

  finish(): Pick<Pattern, "name" | "comments"> {
    return { name: this.name, comments: this.comments.concat(this.authors) };
  }

  /** A copy, since in V8 a slice of a string keeps all of that string alive, here the whole file. */
  private kept(text: string): string {
    this.account.add(COMMENT_BYTES + 2 * text.length);
    return ` ${text}`.slice(1);
  }
}

/** How a format begins the line of a name and that of a comment. */
export interface Markers {
  readonly name: string;
  readonly comment: string;
  readonly needsEscapes: boolean;
}

export const HASH_MARKERS: Markers = { name: "#N ", comment: "#C", needsEscapes: false };

/** Writes the name and the comments, and returns the length in bytes of the longest line: 0 if there is none. */
export function* writeNotes(output: Output, { name, comments, tree }: Pattern, markers: Markers): Work<number> {
  let longest = 0;
  const writeLine = function* (marker: string, text: string): Work<void> {
    const start = output.size;
    output.ascii(marker);
    yield* output.text(text);
    longest = Math.max(longest, output.size - start);
    output.ascii("\n");
  };
  const title = name?.replace(/[\r\n]+/g, " ").trim();
  if (title) yield* writeLine(markers.name, title);
  for (const comment of comments) {
    for (const line of comment.split(/\r\n?|\n/)) {
      const isTrue = ruleIn(line)?.toUpperCase() === tree.store.rule.name.toUpperCase();
      const isEscaped = markers.needsEscapes && hasMeaning(line) && !isTrue;
      yield* writeLine(`${markers.comment}${isEscaped ? ESCAPE : ""}${line === "" ? "" : " "}`, line);
    }
  }
  return longest;
}
