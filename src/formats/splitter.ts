// Finds the patterns in a text, one after another, without reading their cells. So one that is damaged is found like
// any other, and costs only itself.
import type { Work } from "../base/job.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import { looseHeaderIn } from "./detect.js";
import { entryName } from "./lexicon.js";
import { blockEnd, diagramExtent, rleEnd, unmarkedEnd } from "./pattern-ends.js";
import { drawsWithHashes, isComment, looksLikeRow } from "./rows.js";
import { hasShipLine, isShipLine, nextShipLine } from "./ship-database.js";
import { findSignature, type InputFormat, signedFormat } from "./signature.js";
import { headAt, lineEnd } from "./text.js";

/** The stretch of a text that holds one pattern. */
export interface Span {
  /** Where its comments begin. */
  readonly start: number;
  /** Where its header or its first row is. */
  readonly anchor: number;
  readonly end: number;
  /** Set where the span alone would not show it. */
  readonly format?: InputFormat;
  /** That of the Lexicon's entry which it is in. */
  readonly name?: string;
}

/** Whether a line is the cells of an RLE, damaged or not, and no word of prose. */
function isRuns(line: string): boolean {
  if (/^[^\s$]*\$\S*!/.test(line)) return true;
  const runs = /^(?:[\dboxy$]+|[\d.$A-Xp-y]+)(?=!|$)/.exec(line)?.[0] ?? "";
  return /\d[bo]|[bo]\$|[A-X]\$\d*[.A-X]/.test(runs) || (runs !== line && /^(?:o+|A+|\d+A)$/.test(runs));
}

export class Splitter {
  private at = 0;
  private name?: string;
  private readonly pauses = new PauseCounter();

  private constructor(
    private readonly text: string,
    /** Whether some pattern has a header. A line of stars among such patterns is no diagram. */
    private readonly isSigned: boolean,
    /** In a 5S database every line is an entry, however damaged. */
    private readonly isDatabase: boolean,
    private readonly hasHashRows: boolean,
  ) {}

  static *of(text: string): Work<Splitter> {
    const isSigned = (yield* findSignature(text)) !== undefined;
    const isDatabase = !isSigned && (yield* hasShipLine(text));
    return new Splitter(text, isSigned, isDatabase, !isSigned && (yield* drawsWithHashes(text)));
  }

  *next(): Work<Span | undefined> {
    const span = yield* this.isDatabase ? this.nextShip() : this.nextAmongProse();
    this.at = span?.end ?? this.text.length;
    return span;
  }

  private lineAt(anchor: number, format?: InputFormat): Span {
    return { start: anchor, anchor, end: lineEnd(this.text, anchor), format };
  }

  private *nextShip(): Work<Span | undefined> {
    const start = yield* nextShipLine(this.text, this.at);
    return start === undefined ? undefined : this.lineAt(start, "sss");
  }

  private *nextAmongProse(): Work<Span | undefined> {
    const { text } = this;
    /** The first comment since the last pattern. */
    let comments: number | undefined;
    for (; this.at < text.length; this.at = lineEnd(text, this.at) + 1) {
      const line = headAt(text, this.at).trim();
      if (this.pauses.isDueAfterText(8 * line.length)) yield;
      if (line === "") continue;
      const span = yield* this.patternAt(line, comments ?? this.at);
      if (span) return { ...span, name: this.name };
      const name = entryName(line);
      if (name !== undefined) [this.name, comments] = [name, undefined];
      else if (isComment(line, this.hasHashRows)) comments ??= this.at;
    }
    return undefined;
  }

  /** The pattern whose first line this is, if it is one's. Its comments begin at `start`. */
  private *patternAt(line: string, start: number): Work<Span | undefined> {
    const { text, at: anchor } = this;
    const signed = signedFormat(line);
    if (signed === "cells") return yield* this.diagramAt(text[start] === "!" ? start : anchor, true);
    if (signed !== undefined && signed !== "rle") {
      return { start: anchor, anchor, end: yield* (this.name === undefined ? unmarkedEnd : blockEnd)(text, anchor) };
    }
    if (isComment(line, this.hasHashRows)) return undefined;
    if (isShipLine(line)) return this.lineAt(anchor, "sss");
    if (/^x[spq]\d+_\S*$/i.test(line)) return this.lineAt(anchor, "apgcode");
    const isCellsRow = text[start] === "!" && /^[\d.O]+$/.test(line);
    if (signed || (isRuns(line) && !isCellsRow) || this.isLooseHeader(line)) {
      return { start, anchor, end: yield* rleEnd(text, anchor) };
    }
    return looksLikeRow(line, text[start] === "!") ? yield* this.diagramAt(start, false) : undefined;
  }

  /** A damaged header must not pass for prose, or its cells would be run under another rule. */
  private isLooseHeader(line: string): boolean {
    if (looseHeaderIn(line) === undefined) return false;
    const nextLine = headAt(this.text, lineEnd(this.text, this.at) + 1).trim();
    return /\brule\s*=|\$\S*!/i.test(line) || isRuns(nextLine);
  }

  /** If the rows that begin here are no pattern, this skips them. */
  private *diagramAt(start: number, isNamed: boolean): Work<Span | undefined> {
    const { text, at: anchor, name } = this;
    const isCellsFile = isNamed || text[start] === "!";
    const { end, hasLiveCell, isClear } = yield* diagramExtent(text, anchor, isCellsFile, this.hasHashRows);
    const isPattern = isNamed || (hasLiveCell && (isClear || isCellsFile || name !== undefined || !this.isSigned));
    if (isPattern) return { start, anchor, end, format: "cells" };
    this.at = end;
    return undefined;
  }
}
