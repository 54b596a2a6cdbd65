import { host } from "../../base/host.js";
import type { JobOptions } from "../../base/job-options.js";
import { checkStandardOutput, reportFailure } from "./failures.js";
import type { Flags } from "./flags.js";
import { freeLeftovers } from "./leftovers.js";
import { catchingSignals } from "./signals.js";
import { standardError, standardOutput } from "./streams.js";

/** What stops a command's work on one pattern. Loading it, running it and writing the result share one time limit. */
export interface Limits extends JobOptions {
  readonly signal: AbortSignal;
  readonly startedAt: number;
  /** How much of the time since then has gone on reading patterns and their rules. */
  readonly loading: { milliseconds: number };
}

/** Limits that count from now. */
export function startLimits(signal: AbortSignal, { timeLimit }: Flags): Limits {
  return { signal, timeLimit, startedAt: host.now(), loading: { milliseconds: 0 } };
}

/** A result may take this long past the time limit to be written as asked: a second, or this share of a long limit. */
const GRACE_SECONDS = 1;
const GRACE_SHARE = 0.02;

/** What may stop the writing of a result that took work to reach: no signal, and the time limit only after a grace. */
export function withGrace({ timeLimit, startedAt }: Limits): JobOptions {
  if (timeLimit === undefined) return {};
  const now = host.now();
  const left = Math.max(0, timeLimit - (now - startedAt) / 1000);
  return { timeLimit: left + Math.max(GRACE_SECONDS, GRACE_SHARE * timeLimit), startedAt: now };
}

/** Does a command's work for each of its inputs. A failure is reported, and only an interruption ends the batch. */
export function forEachInput<File extends string | undefined, F extends Flags>(
  files: readonly File[],
  flags: F,
  work: (file: File, flags: F, limits: Limits) => Promise<void> | void,
): Promise<void> {
  return catchingSignals(async (signal) => {
    for (const [index, file] of files.entries()) {
      if (index > 0 && standardOutput.isClosed) break;
      await freeLeftovers();
      try {
        await work(file, flags, startLimits(signal, flags));
      } catch (error) {
        reportFailure(error, file, flags);
        if (signal.aborted) break;
      }
      await standardOutput.flushed();
    }
    await checkStandardOutput();
    await standardError.flushed();
  });
}

/** The action of a command that takes one input. */
export function action<F extends Flags, File extends string | undefined = string>(
  work: (file: File, flags: F, limits: Limits) => Promise<void>,
): (file: File, flags: F) => Promise<void> {
  return (file, flags) => forEachInput([file], flags, work);
}

/** Runs a job of the library's, with a progress bar if standard error is a terminal. */
export async function withProgressBar<T>(limits: Limits, job: (options: JobOptions) => Promise<T>): Promise<T> {
  const bar = standardError.stream.isTTY ? new (await import("./progress-bar.js")).ProgressBar() : undefined;
  try {
    return await job({ ...limits, onProgress: bar?.show });
  } finally {
    bar?.clear();
  }
}
