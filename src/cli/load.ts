import { constants, createReadStream, openSync } from "node:fs";
import { Socket } from "node:net";
import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { badInput, HashLifeError } from "../base/errors.js";
import { runSync, type Work } from "../base/job.js";
import { oneOf } from "../base/wording.js";
import { isApgcode } from "../formats/apgcode.js";
import { checkTextSize } from "../formats/limits.js";
import { fileError, isFolder, onFile, readBytes, statOf } from "../node/files.js";
import { InputBuffer } from "../node/input-buffer.js";
import { parseOptionsFor } from "../node/read.js";
import { bundledPatterns } from "../universe/bundled.js";
import { budgetOf } from "../universe/options.js";
import { Universe } from "../universe/universe.js";
import { UsageError } from "./failures.js";
import type { Flags } from "./flags.js";
import type { Limits } from "./job.js";
import { warn } from "./print.js";

const STANDARD_INPUT = "standard input";
/** How often a wait for input looks at its limits. */
const POLL_MILLISECONDS = 50;

interface Input {
  readonly data: string | Uint8Array;
  /** What to call it in messages. */
  readonly file: string;
  /** Where to look for its rule first. */
  readonly folder?: string;
}

/** Run as a job, this throws if the job's limits have been reached. */
function* onePause(): Work<void> {
  yield;
}

/** Reads a stream to its end, which may never come: the limits stop the wait too. */
async function readStream(stream: Readable, file: string, memory: number, limits: Limits): Promise<Uint8Array> {
  const input = new InputBuffer(file, memory);
  const poll = setInterval(() => {
    try {
      runSync(onePause(), limits);
    } catch (stop) {
      stream.destroy(stop as HashLifeError);
    }
  }, POLL_MILLISECONDS);
  try {
    for await (const chunk of stream) input.add(chunk);
    return input.bytes();
  } catch (error) {
    throw error instanceof HashLifeError ? error : fileError("read", file, error);
  } finally {
    clearInterval(poll);
  }
}

/** As a socket, since a blocking read of a pipe that nobody writes to could not be stopped. */
function openPipe(path: string): Readable {
  const fd = onFile("read", path, () => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
  return new Socket({ fd, writable: false });
}

/** What a `<pattern>` argument names. A file comes before a bundled pattern of the same name. */
async function inputOf(argument: string, memory: number, limits: Limits): Promise<Input> {
  if (argument === "-") {
    const stats = statOf(0);
    if (stats?.isFile()) checkTextSize(Number(stats.size), memory, STANDARD_INPUT);
    return { data: await readStream(process.stdin, STANDARD_INPUT, memory, limits), file: STANDARD_INPUT, folder: "." };
  }
  const stats = statOf(argument);
  if (stats && !stats.isDirectory()) {
    const place = { file: argument, folder: dirname(argument) };
    if (stats.isFile()) return { data: readBytes(argument, memory), ...place };
    const stream = stats.isFIFO() ? openPipe(argument) : createReadStream(argument);
    return { data: await readStream(stream, argument, memory, limits), ...place };
  }
  const name = argument.toLowerCase().replaceAll(" ", "-");
  const bundled = bundledPatterns.find((pattern) => pattern.name === name);
  if (bundled) return { data: bundled.rle, file: argument };
  if (isApgcode(argument)) return { data: argument, file: argument };
  const reason = isFolder(argument)
    ? "this is a folder: expected a pattern file"
    : "no such file, and it is neither an apgcode nor a bundled pattern (hashlife list shows those)";
  throw badInput(reason, { file: argument });
}

/** Errors in a pattern or a rule file name that file. Bad input that names none came from an option. */
export function blameOption(error: unknown, { rule, algorithm = "auto" }: Flags): unknown {
  if (!(error instanceof HashLifeError) || error.code !== "bad-input" || error.file !== undefined) return error;
  // Commander has checked the other options.
  const suspects = [...(rule === undefined ? [] : ["--rule"]), ...(algorithm === "auto" ? [] : ["--algorithm"])];
  return suspects.length === 0 ? error : new UsageError(`${oneOf(suspects)}: ${error.reason}`);
}

export async function loadPattern(argument: string, flags: Flags, limits: Limits): Promise<Universe> {
  const { rule, rules: ruleFolders, memory, threads, algorithm } = flags;
  const { data, file, folder } = await inputOf(argument, budgetOf({ memory }), limits);
  const options = parseOptionsFor(folder, { file, rule, ruleFolders, memory, threads, algorithm, onWarning: warn });
  try {
    return await Universe.parseAsync(data, { ...options, ...limits });
  } catch (error) {
    throw blameOption(error, flags);
  }
}
