// The one way in which a file is written: to a temporary file beside it, which takes its place once all of it is on disk.
// So a reader finds the old file or the new one, whether the disk fills, the process is killed or the power fails.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { badInput } from "../base/errors.js";
import { completeUnstoppably, type Work } from "../base/job.js";
import { destinationOf, fileError, onFile, statOf } from "./files.js";

/** Takes the next bytes of an output, and may keep them. */
export type Sink = (chunk: Uint8Array) => void;

/** An output, as work that hands it to a sink. It need never be in memory whole. */
export type Content = (sink: Sink) => Work<void>;

/** This thread's temporary files and locks. */
export const transientFiles: Set<string> = new Set();

export function removeTransient(path: string): void {
  transientFiles.delete(path);
  try {
    fs.unlinkSync(path);
  } catch {
    // It is gone already, or its folder is. Neither should hide the outcome of the work.
  }
}

export function contentOfChunks(chunks: Iterable<Uint8Array>): Content {
  return function* (sink): Work<void> {
    for (const chunk of chunks) {
      sink(chunk);
      yield;
    }
  };
}

/** Writes every byte or throws. A bare `writeSync` may stop short, and only the next call would say why. */
export function writeAll(descriptor: number, bytes: Uint8Array, file: string): void {
  onFile("write", file, () => fs.writeFileSync(descriptor, bytes));
}

/** Makes an empty file, under a name that no other thread, process or machine is using. */
export function openTemporary(folder: string, mode?: number): { path: string; descriptor: number } {
  const path = join(folder, `.hashlife-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const descriptor = fs.openSync(path, "wx+", mode);
  transientFiles.add(path);
  return { path, descriptor };
}

/** Gives a new file the owner, group and mode of an old one, as far as this user and this file system allow. */
function inherit(descriptor: number, { uid, gid, mode }: fs.BigIntStats): void {
  const changes = [
    () => fs.fchownSync(descriptor, -1, Number(gid)),
    () => fs.fchownSync(descriptor, Number(uid), -1),
    () => fs.fchmodSync(descriptor, Number(mode) & 0o7777),
  ];
  for (const change of changes) {
    try {
      change();
    } catch {
      // The contents matter more.
    }
  }
}

interface Placement<T> {
  /** What to call the output in messages. */
  readonly file: string;
  readonly folder: string;
  /** The file whose owner and mode the output is to have. */
  readonly model?: fs.BigIntStats;
  /** Moves the finished temporary file to its place. */
  publish(temporary: string): T;
}

function* writingBeside<T>({ file, folder, model, publish }: Placement<T>, content: Content): Work<T> {
  const { path, descriptor } = onFile("write", file, () => openTemporary(folder, model && 0o600));
  try {
    try {
      if (model) inherit(descriptor, model);
      yield* content((chunk) => writeAll(descriptor, chunk, file));
      onFile("write", file, () => fs.fsyncSync(descriptor));
    } finally {
      onFile("write", file, () => fs.closeSync(descriptor));
    }
    return onFile("write", file, () => publish(path));
  } finally {
    removeTransient(path);
  }
}

function replacement(file: string): Placement<void> {
  const model = statOf(file);
  if (model?.isDirectory()) throw fileError("write", file, { code: "EISDIR" });
  if (model && !model.isFile()) throw badInput("cannot write: it is not a regular file", { file });
  const destination = onFile("write", file, () => destinationOf(file));
  if (model) onFile("write", file, () => fs.accessSync(destination, fs.constants.W_OK));
  return { file, folder: dirname(destination), model, publish: (temporary) => fs.renameSync(temporary, destination) };
}

/** Throws now if `path` could not be written later. It changes nothing. */
export function checkWritable(path: string): void {
  const { folder } = replacement(path);
  const temporary = onFile("write", path, () => openTemporary(folder));
  fs.closeSync(temporary.descriptor);
  removeTransient(temporary.path);
}

/** Writes a file, in place of any that is there. A link is followed, and the mode stays. */
export function* writingFile(path: string, content: Content): Work<void> {
  yield* writingBeside(replacement(path), content);
}

export function writeAtomically(path: string, data: string | Uint8Array): void {
  completeUnstoppably(writingFile(path, contentOfChunks([typeof data === "string" ? Buffer.from(data) : data])));
}

/** Creates an empty file, unless anything has that name. Of several threads or processes, only one can succeed. */
export function claim(path: string): boolean {
  try {
    fs.closeSync(fs.openSync(path, "wx"));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** Writes a file under the first free one of `pathFor(1)`, `pathFor(2)` and so on, all in one folder, and gives its path. */
export function writingNewFile(
  pathFor: (attempt: number) => string,
  content: Content,
  model?: fs.BigIntStats,
): Work<string> {
  function publish(temporary: string): string {
    let attempt = 1;
    while (!claim(pathFor(attempt))) attempt++;
    fs.renameSync(temporary, pathFor(attempt));
    return pathFor(attempt);
  }
  return writingBeside({ file: pathFor(1), folder: dirname(pathFor(1)), model, publish }, content);
}
