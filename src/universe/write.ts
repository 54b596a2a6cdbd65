import { checkKind, checkOptions, wrongArgument } from "../base/arguments.js";
import type { Work } from "../base/job.js";
import type { Pattern } from "../formats/pattern.js";
import type { WriteOptions } from "../formats/write-options.js";
import type { SharedWorld } from "./shared-world.js";

/** What a file keeps beside the cells. A program may have set these fields to anything. */
export interface Labels {
  readonly name?: string;
  readonly comments: readonly string[];
}

export function checkedLabels({ name, comments }: Labels): Labels {
  if (name !== undefined && name !== null) checkKind(name, "string", "the universe's name");
  if (!Array.isArray(comments)) throw wrongArgument("the universe's comments", comments, "an array of strings");
  for (const comment of comments) checkKind(comment, "string", "each of the universe's comments");
  return { name: name ?? undefined, comments: [...comments] };
}

/** Does `write` on the pattern as it is when the work begins, whatever becomes of its universe meanwhile. */
export function* writeSnapshot<T>(
  shared: SharedWorld,
  labels: Labels,
  options: WriteOptions,
  write: (pattern: Pattern) => Work<T>,
): Work<T> {
  checkOptions(options, { embedRule: "boolean", onWarning: "function" });
  const { name, comments } = checkedLabels(labels);
  const snapshot = shared.snapshot();
  try {
    // A job that has been stopped already stops here, however small the pattern.
    yield;
    const { world } = snapshot;
    return yield* write({ tree: yield* world.toTreeAtAnyCost(), generation: world.generation, name, comments });
  } finally {
    snapshot.release();
  }
}
