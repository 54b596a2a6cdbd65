// What the browser keeps of a tab's work. Later releases must go on opening it: a change here needs a new format
// number, and code that reads the old one. test/viewer/stored-work-1.json pins format 1.
import type { Rect } from "../../pattern/tree.js";
import type { RuleFile } from "../../rules/model/rule.js";
import type { Camera } from "./camera.js";

export const WORK_FORMAT = 1;

/** A rule as plain data: its name, with any grid, and the files that define and colour it. */
export interface RuleRecord {
  readonly name: string;
  readonly files: readonly RuleFile[];
}

/** What stays the same through all the steps of a chapter: one pattern under one rule. */
export interface Title {
  /** Identifies the pattern that was opened. A change of rule begins a new chapter, and keeps this. */
  readonly pattern: number;
  readonly name?: string;
  readonly comments: readonly string[];
  /** What follows `#` in the address that opens this pattern, if one does. */
  readonly link?: string;
  readonly rule: RuleRecord;
  /** The rule files that the pattern was opened with. They serve no other pattern. */
  readonly tables: readonly RuleFile[];
}

/** What is known of a step besides its cells. */
export interface StepNote {
  /** Completes "Undo ...". */
  readonly label: string;
  /** Whether it only moved in time, so that running again would give it back. */
  readonly isRun?: boolean;
  /** The selection that it was done to, and the one that it left. */
  readonly before?: Rect;
  readonly after?: Rect;
}

export interface PackedSnapshot {
  readonly id: number;
  readonly generation: bigint;
  /** The root: its number among the chapter's nodes, its level, and its top-left cell. */
  readonly node: number;
  readonly level: number;
  readonly x: bigint;
  readonly y: bigint;
  /** The index of the origin before this one, which is lower than its own. */
  readonly earlier?: number;
}

export interface PackedChapter {
  readonly title: Title;
  /**
   * Each distinct node once, children first, numbered from 1. The empty node is 0. A node is its level, followed by
   * its quadrants' numbers (nw, ne, sw, se) or by a leaf's words: eight of 16x16 bits, or four of 4x4 bytes.
   */
  readonly nodes: Int32Array;
  readonly snapshots: readonly PackedSnapshot[];
  /** `present` and `origin` are indices of snapshots. */
  readonly steps: ReadonlyArray<{ readonly note: StepNote; readonly present: number; readonly origin: number }>;
  /** The index of the step in view. */
  readonly at: number;
}

export interface StoredWork {
  readonly format: typeof WORK_FORMAT;
  /** The oldest first. */
  readonly chapters: readonly PackedChapter[];
  /** The index of the chapter in view. */
  readonly at: number;
  /** The rule files that the user has opened, the latest first. */
  readonly rules: readonly RuleFile[];
}

/** What is kept beside a tab's work. It is small, and is written whenever the view moves. */
export interface TabRecord {
  readonly id: string;
  /** When the history last changed, in milliseconds since 1970. */
  readonly changedAt: number;
  /** A checksum of the pattern and rules in start.json, and what followed `#` in the address. */
  readonly start: number;
  readonly link: string;
  /** Where the camera last was, for each `Title.pattern`. */
  readonly cameras: ReadonlyArray<readonly [pattern: number, camera: Camera]>;
}
