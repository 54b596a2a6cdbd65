import { basename, dirname, join } from "node:path";
import { checkJump } from "../algorithms/jump.js";
import { badInput, HashLifeError } from "../base/errors.js";
import { host } from "../base/host.js";
import type { JobOptions, Progress } from "../base/job-options.js";
import { type Integer, toCount } from "../base/read-numbers.js";
import { unpack } from "../formats/archive.js";
import { decodeText } from "../formats/text.js";
import type { RuleSource } from "../rules/model/rule.js";
import type { UniverseOptions } from "../universe/open.js";
import { Universe } from "../universe/universe.js";
import { decodeCheckpoint, encodeCheckpoint } from "./checkpoint-format.js";
import { checkWritable, isFile, readBytes, writeAtomically } from "./files.js";
import { writeText } from "./write.js";

export interface CheckpointOptions extends JobOptions {
  /** Seconds between saves. Default: 60. */
  readonly every?: number;
  /** Told when a save fails. The run goes on, and the earlier checkpoint stays. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

export interface Checkpoint {
  readonly universe: Universe;
  /** The generation at which the job ends. */
  readonly target: bigint;
}

/** Saves are put off as far as it takes to keep them under this share of the time. */
const SAVING_SHARE = 0.1;

/**
 * Like `universe.advanceAsync`, but saves the state to `path` at the start, at intervals, on being stopped and at the
 * end. To resume, pass what `readCheckpoint` gives back to this function.
 */
export async function advanceWithCheckpoints(
  universe: Universe,
  generations: Integer,
  path: string,
  options: CheckpointOptions = {},
): Promise<void> {
  const { every = 60, onWarning = console.warn } = options;
  if (!(every > 0)) throw badInput(`the time between checkpoints must be above 0 seconds: found ${every}`);
  const count = toCount(generations, "the number of generations");
  checkJump(count);
  checkWritable(path);
  const target = universe.generation + count;
  let saved: bigint | undefined;
  let due = 0;

  function save(): void {
    const start = host.now();
    try {
      if (universe.generation === saved) return;
      const ruleText = universe.world.store.rule.source?.text;
      writeText(path, encodeCheckpoint({ macrocell: universe.write("mc"), target, ruleText }));
      saved = universe.generation;
    } finally {
      due = start + Math.max(1000 * every, (host.now() - start) / SAVING_SHARE);
    }
  }

  function trySave(): void {
    try {
      save();
    } catch (error) {
      if (!(error instanceof HashLifeError)) throw error;
      onWarning(`${error.message}; the checkpoint stays at generation ${saved}`);
    }
  }

  function onProgress(progress: Progress): void {
    if (host.now() >= due && universe.generation !== saved) trySave();
    options.onProgress?.(progress);
  }

  save();
  try {
    await universe.advanceAsync(count, { ...options, onProgress, pace: every });
  } finally {
    trySave();
  }
}

/**
 * If `path` holds a job that is under way, copies it to a free name beside it, and gives that name. Starting a job again
 * instead of resuming it is an easy slip, and would otherwise cost all of its progress.
 */
export function setAsideUnfinished(path: string, start: bigint): string | undefined {
  if (!isFile(path)) return undefined;
  try {
    const { universe, target } = readCheckpoint(path, { threads: 1 });
    if (universe.generation === target || universe.generation === start) return undefined;
  } catch (error) {
    if (error instanceof HashLifeError) return undefined;
    throw error;
  }
  for (let i = 1; ; i++) {
    const copy = join(dirname(path), `earlier-${i}-${basename(path)}`);
    if (isFile(copy)) continue;
    writeAtomically(copy, readBytes(path));
    return copy;
  }
}

/** Reads a checkpoint, and refuses one that is damaged. */
export function readCheckpoint(path: string, options: Pick<UniverseOptions, "memory" | "threads"> = {}): Checkpoint {
  const { macrocell, target, ruleText } = decodeCheckpoint(decodeText(unpack(readBytes(path), path).bytes), path);
  const inside: RuleSource = {
    place: "the checkpoint",
    find: (name) => (ruleText === undefined ? undefined : { file: `${name}.rule`, text: ruleText }),
  };
  const { memory, threads } = options;
  return { universe: Universe.parse(macrocell, { memory, threads, file: path, sources: [inside] }), target };
}
