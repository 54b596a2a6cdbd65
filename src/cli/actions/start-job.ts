// How `run --checkpoint` begins.
import { closeSync, openSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { completeUnstoppably } from "../../base/job.js";
import type { JobOptions } from "../../base/job-options.js";
import { advanceWithCheckpoints } from "../../node/checkpoint.js";
import { chunksOf, onFile, statOf } from "../../node/files.js";
import { contentOfChunks, writingNewFile } from "../../node/output.js";
import type { Universe } from "../../universe/universe.js";
import { warn } from "../shared/print.js";

/**
 * Copies whatever `path` holds to a free name beside it. Starting a job again instead of resuming it is an easy slip,
 * and so is naming the wrong file. Neither should cost anything.
 */
function setAside(path: string): void {
  const stats = statOf(path);
  if (!stats?.size) return;
  const pathFor = (attempt: number): string => join(dirname(path), `earlier-${attempt}-${basename(path)}`);
  const copy = onFile("read", path, () => {
    const descriptor = openSync(path, "r");
    try {
      return completeUnstoppably(writingNewFile(pathFor, contentOfChunks(chunksOf(descriptor)), stats));
    } finally {
      closeSync(descriptor);
    }
  });
  warn(`what ${path} held is now in ${copy}; if that is an unfinished job, hashlife resume goes on with it`);
}

/** Starts a new job, whose checkpoint is `path`. */
export function startJob(
  universe: Universe,
  generations: bigint,
  path: string,
  options: JobOptions & { readonly every?: number },
): Promise<void> {
  const beforeFirstSave = (): void => setAside(path);
  return advanceWithCheckpoints(universe, generations, path, { ...options, onWarning: warn, beforeFirstSave });
}
