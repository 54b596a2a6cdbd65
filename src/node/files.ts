import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { badInput, type HashLifeError } from "../base/errors.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "part of the path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be too large",
  ENAMETOOLONG: "the name is too long",
};

function failure(action: string, file: string, error: unknown): HashLifeError {
  const { code, message } = error as NodeJS.ErrnoException;
  return badInput(`cannot ${action}: ${CAUSES[code ?? ""] ?? message}`, { file });
}

function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path);
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** Anything that can be read, a pipe too. */
export function isFile(path: string): boolean {
  return statOf(path)?.isDirectory() === false;
}

export function readBytes(path: string): Uint8Array {
  try {
    return fs.readFileSync(path);
  } catch (error) {
    throw failure("read", path, error);
  }
}

/** Opens a new file beside the real `path`, and removes it afterwards unless `use` has renamed it. */
function withTemporary(path: string, use: (descriptor: number, temporary: string, target: string) => void): void {
  const existing = statOf(path);
  if (existing?.isDirectory()) throw failure("write", path, { code: "EISDIR" });
  if (existing && !existing.isFile()) throw badInput("cannot write: it is not a regular file", { file: path });
  try {
    const target = existing ? fs.realpathSync(path) : path;
    if (existing) fs.accessSync(target, fs.constants.W_OK);
    const temporary = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
    const descriptor = fs.openSync(temporary, "w", existing?.mode);
    try {
      use(descriptor, temporary, target);
    } finally {
      fs.closeSync(descriptor);
      fs.rmSync(temporary, { force: true });
    }
  } catch (error) {
    throw failure("write", path, error);
  }
}

/** Throws now if `writeAtomically(path)` would have nowhere to write. It changes nothing. */
export function checkWritable(path: string): void {
  withTemporary(path, () => {});
}

/** Replaces a file whole or not at all, whether the disk fills, the process is killed or the power fails. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  withTemporary(path, (descriptor, temporary, target) => {
    fs.writeFileSync(descriptor, data);
    fs.fsyncSync(descriptor);
    fs.renameSync(temporary, target);
  });
}
