import type { Pattern } from "./pattern.js";

/** Collects a pattern's name and comments. */
export class Notes {
  private name: string | undefined;
  private readonly comments: string[] = [];
  private readonly authors: string[] = [];

  /** Takes a line that starts with `#`, as in RLE and macrocell. */
  addHashLine(line: string): void {
    const name = /^#N[ \t]+(\S.*)/is.exec(line);
    if (name !== null && this.name === undefined) this.name = name[1].trimEnd();
    else if (/^#O[ \t]/i.test(line)) this.authors.push(`Author: ${line.slice(3).trim()}`);
    else this.comments.push(commentText(line));
  }

  /** Takes a comment of a format in which `Name: ...` gives the name. */
  addComment(text: string): void {
    const name = /^Name:[ \t]*(\S.*)/is.exec(text);
    if (name !== null && this.name === undefined) this.name = name[1].trimEnd();
    else this.comments.push(text);
  }

  finish(): Pick<Pattern, "name" | "comments"> {
    return { name: this.name, comments: this.comments.concat(this.authors) };
  }
}

/** A `#` line without its marker and the one blank that follows. The C of `#Conway` is no marker. */
export function commentText(line: string): string {
  return line.replace(/^#(?:[CD](?![a-z]))? ?/i, "");
}

/** The name and comments as lines, each behind its format's marker. */
export function noteLines({ name, comments }: Pattern, nameMarker: string, commentMarker: string): string {
  const title = name?.replace(/[\r\n]+/g, " ").trim();
  const lines = comments
    .flatMap((comment) => comment.split(/\r\n?|\n/))
    .map((line) => (line === "" ? `${commentMarker.trimEnd()}\n` : `${commentMarker}${line}\n`));
  return (title ? `${nameMarker}${title}\n` : "") + lines.join("");
}
