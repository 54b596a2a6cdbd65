// Input that may never end or never come. A blocking read of it would keep the time limit and Ctrl-C from being seen.
import { constants, createReadStream, openSync } from "node:fs";
import { Socket } from "node:net";
import type { Readable } from "node:stream";
import { HashLifeError } from "../../base/errors.js";
import { runSync, type Work } from "../../base/job.js";
import { fileError, onFile, statOf } from "../../node/files.js";
import type { Limits } from "./job.js";

/** How often a wait for input looks at its limits. */
const POLL_MILLISECONDS = 50;

/** Run as a job, this throws if the job's limits have been reached. */
function* onePause(): Work<void> {
  yield;
}

/** Hands all of a stream to `take`, unless the limits stop that first. `file` is what to call it in messages. */
export async function drain(
  stream: Readable,
  file: string,
  limits: Limits,
  take: (chunk: Uint8Array) => void,
): Promise<void> {
  const poll = setInterval(() => {
    try {
      runSync(onePause(), limits);
    } catch (stop) {
      stream.destroy(stop as HashLifeError);
    }
  }, POLL_MILLISECONDS);
  try {
    for await (const chunk of stream) take(chunk);
  } catch (error) {
    throw error instanceof HashLifeError ? error : fileError("read", file, error);
  } finally {
    clearInterval(poll);
  }
}

/** Opens `path` if it is a pipe or a device, and not a file or a folder. */
export function streamAt(path: string): Readable | undefined {
  const stats = statOf(path);
  if (!stats || stats.isFile() || stats.isDirectory()) return undefined;
  if (!stats.isFIFO()) return createReadStream(path);
  // As a socket, since a file stream would leave a thread waiting for a writer, and the process could not end.
  const fd = onFile("read", path, () => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
  return new Socket({ fd, writable: false });
}
