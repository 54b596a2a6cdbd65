import type { Tree } from "../pattern/tree.js";

/** What a pattern file holds. The rule is `tree.store.rule`. */
export interface Pattern {
  readonly tree: Tree;
  readonly generation: bigint;
  readonly name?: string;
  /** One entry a line, without the format's comment marker. */
  readonly comments: readonly string[];
}

/** What a writer has to say of its file: an entry for each check, which is undefined if the check found nothing. */
export type Warnings = ReadonlyArray<string | undefined>;
