import { checkJump } from "../algorithms/jump.js";
import { checkOptions } from "../base/arguments.js";
import { badInput, HashLifeError } from "../base/errors.js";
import { host } from "../base/host.js";
import { checkJobOptions, completeUnstoppably, runSync, type Work, withStatus } from "../base/job.js";
import type { JobOptions, Progress } from "../base/job-options.js";
import { formatSize } from "../base/print-numbers.js";
import { type Integer, toCount } from "../base/read-numbers.js";
import { unpacking } from "../formats/archive.js";
import { decoding } from "../formats/text.js";
import type { RuleSource } from "../rules/model/rule.js";
import { budgetOf, checkUniverseOptions, type UniverseOptions } from "../universe/options.js";
import { checkUniverse, Universe } from "../universe/universe.js";
import { decodeCheckpoint, encodeCheckpoint } from "./checkpoint-format.js";
import { checkPath, readBytes } from "./files.js";
import { packedFor } from "./gzip.js";
import { withLock } from "./lock.js";
import { checkWritable, writingFile } from "./output.js";
import { patternContent } from "./write.js";

export interface CheckpointOptions extends JobOptions {
  /** Seconds between saves. Default: 60. */
  readonly every?: number;
  /** Told when a save fails. The run goes on, and the earlier checkpoint stays. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
  /** @internal Called once the job is sure to start, while `path` still holds what it held. */
  readonly beforeFirstSave?: () => void;
}

export interface Checkpoint {
  readonly universe: Universe;
  /** The generation at which the job ends. */
  readonly target: bigint;
}

export type ReadCheckpointOptions = Pick<UniverseOptions, "memory" | "threads" | "algorithm">;

const DEFAULT_SECONDS_BETWEEN_SAVES = 60;
/** Saves are put off as far as it takes to keep them under this share of the time. */
const SAVING_SHARE = 0.1;
/** How long the first save may go on past the time limit. */
const FIRST_SAVE_GRACE_SECONDS = 1;

/** Keeps the checkpoint of one job up to date. No limit or signal stops a save of new work: it is needed most then. */
class Saver {
  /** The generation that the file holds. */
  private saved?: bigint;
  /** The reading of `host.now` at which the next save is due. */
  private due = 0;

  constructor(
    private readonly universe: Universe,
    private readonly target: bigint,
    private readonly path: string,
    private readonly options: Required<Pick<CheckpointOptions, "every" | "onWarning">>,
  ) {}

  get isDue(): boolean {
    return host.now() >= this.due;
  }

  *saving(): Work<void> {
    const { universe, target, path } = this;
    const { generation } = universe;
    if (generation === this.saved) return;
    const start = host.now();
    try {
      const header = { target, ruleText: universe.world.store.rule.source?.text };
      yield* writingFile(path, packedFor(path, encodeCheckpoint(patternContent(universe, "mc"), header, path)));
      this.saved = generation;
    } finally {
      this.due = start + Math.max(1000 * this.options.every, (host.now() - start) / SAVING_SHARE);
    }
  }

  /** A save after the first, whose failure is no reason to give up the run. */
  *savingAgain(): Work<void> {
    try {
      yield* this.saving();
    } catch (error) {
      if (!(error instanceof HashLifeError)) throw error;
      this.options.onWarning(`${error.message}; the checkpoint stays at generation ${this.saved}`);
    }
  }
}

/**
 * Like `universe.advanceAsync`, but saves the state to `path` at the start, at intervals, on being stopped and at the
 * end. To resume, pass what `readCheckpoint` gives back to this function. A path that a running job uses is refused.
 */
export async function advanceWithCheckpoints(
  universe: Universe,
  generations: Integer,
  path: string,
  options: CheckpointOptions = {},
): Promise<void> {
  checkUniverse(universe);
  checkPath(path);
  checkJobOptions(options);
  checkOptions(options, { every: "number", onWarning: "function" });
  const every = Number(options.every ?? DEFAULT_SECONDS_BETWEEN_SAVES);
  if (!(every > 0)) throw badInput(`the time between checkpoints must be above 0 seconds: found ${every}`);
  const count = toCount(generations, "the number of generations");
  checkJump(count);
  checkWritable(path);
  const saver = new Saver(universe, universe.generation + count, path, {
    every,
    onWarning: options.onWarning ?? console.warn,
  });
  const job = { ...options, startedAt: options.startedAt ?? host.now(), pace: every };

  function onProgress(progress: Progress): void {
    if (saver.isDue) completeUnstoppably(saver.savingAgain());
    options.onProgress?.(progress);
  }

  await withLock(path, async () => {
    // A jump of nothing is refused whenever the real one would be, and leaves the file untouched.
    universe.advance(0);
    options.beforeFirstSave?.();
    // The first save holds no work yet, so unlike the later ones it gives way to the time limit.
    const timeLimit = job.timeLimit === undefined ? undefined : Number(job.timeLimit) + FIRST_SAVE_GRACE_SECONDS;
    runSync(
      withStatus(() => universe.world.status(), saver.saving()),
      { timeLimit, startedAt: job.startedAt },
    );
    try {
      await universe.advanceAsync(count, { ...job, onProgress });
    } finally {
      await universe.performAsync(saver.savingAgain(), {});
    }
  });
}

/**
 * The text of a pattern file may take a third of the budget. A checkpoint's may take all of it, since a job must resume
 * under the budget that it ran in, and its pattern may have filled most of that.
 */
function* checkpointText(path: string, memory: number, piped?: Uint8Array): Work<string> {
  try {
    return yield* decoding((yield* unpacking(piped ?? readBytes(path, 3 * memory), path, 3 * memory)).bytes);
  } catch (error) {
    if (!(error instanceof HashLifeError) || error.code !== "memory-limit") throw error;
    throw new HashLifeError(error.code, `the checkpoint does not fit in ${formatSize(memory)} of memory`, {
      file: path,
    });
  }
}

/** @internal `piped` is what `path` held, if that is a pipe which has been read. */
export function* readingCheckpoint(path: string, options: ReadCheckpointOptions, piped?: Uint8Array): Work<Checkpoint> {
  const { macrocell, target, ruleText } = decodeCheckpoint(yield* checkpointText(path, budgetOf(options), piped), path);
  const inside: RuleSource = {
    place: "the checkpoint",
    find: (name) => (ruleText === undefined ? undefined : { file: `${name}.rule`, text: ruleText }),
  };
  const { memory, threads, algorithm } = options;
  return {
    universe: yield* Universe.parsing(macrocell, { memory, threads, algorithm, file: path, sources: [inside] }),
    target,
  };
}

/** Reads a checkpoint, and refuses one that is damaged. */
export function readCheckpoint(path: string, options: ReadCheckpointOptions = {}): Checkpoint {
  checkPath(path);
  checkUniverseOptions(options);
  return runSync(readingCheckpoint(path, options));
}
