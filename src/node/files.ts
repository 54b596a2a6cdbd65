// What is at a path, and reading it. Writing is in output.ts.
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { wrongArgument } from "../base/arguments.js";
import { badInput, type HashLifeError } from "../base/errors.js";
import { checkTextSize } from "../formats/limits.js";
import { InputBuffer } from "./input-buffer.js";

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
  ELOOP: "its links go round in a circle",
};

/** The size of one read from a file that is not read whole. */
const CHUNK_BYTES = 1 << 20;

/** A refusal by the operating system, in a user's words. */
export function fileError(action: "read" | "write", file: string, error: unknown): HashLifeError {
  const { code, message } = error as NodeJS.ErrnoException;
  return badInput(`cannot ${action}: ${CAUSES[code ?? ""] ?? message}`, { file });
}

/** Makes calls on the file system, and reports their failure as a failure to read or write `file`. */
export function onFile<T>(action: "read" | "write", file: string, calls: () => T): T {
  try {
    return calls();
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? fileError(action, file, error) : error;
  }
}

/** The type says string, but a caller in plain JavaScript may pass anything, and Node takes a number for an open file. */
export function checkPath(path: string): void {
  if (typeof path !== "string" || path === "" || path.includes("\0"))
    throw wrongArgument("the path", path, "a file's name");
}

/** What a path or a file descriptor leads to, if anything. */
export function statOf(file: string | number): fs.BigIntStats | undefined {
  try {
    return typeof file === "number" ? fs.fstatSync(file, { bigint: true }) : fs.statSync(file, { bigint: true });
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

/** Where a write to `path` lands once every link is followed. That file need not exist yet, but its folder must. */
export function destinationOf(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || /[/\\]$|^$/.test(path)) throw error;
  }
  const folder = fs.realpathSync.native(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destinationOf(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}

/** Whether a path that is to be written leads to the same file as another path, or a file descriptor. */
export function isSameFile(written: string, other: string | number): boolean {
  const [a, b] = [statOf(written), statOf(other)];
  if (a || b || typeof other === "number") return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
  const [here, there] = [written, other].map((path) => onFile("write", path, () => destinationOf(path)));
  // Neither exists, so the file system cannot be asked whether it ignores case. On macOS and Windows it usually does.
  return process.platform === "linux" ? here === there : here.toLowerCase() === there.toLowerCase();
}

/** The bytes of an open file, from `position` or else from where it stands. */
export function* chunksOf(descriptor: number, position: number | null = null): Generator<Uint8Array> {
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = fs.readSync(descriptor, chunk, 0, chunk.length, position);
    if (length === 0) return;
    if (position !== null) position += length;
    yield chunk.subarray(0, length);
  }
}

/** Reads a file whole. One that is too large for any pattern, or for a budget of `memory` bytes, is refused. */
export function readBytes(path: string, memory = Number.POSITIVE_INFINITY): Uint8Array {
  return onFile("read", path, () => {
    const descriptor = fs.openSync(path, "r");
    try {
      const stats = fs.fstatSync(descriptor);
      if (stats.isFile()) {
        checkTextSize(stats.size, memory, path);
        return fs.readFileSync(descriptor);
      }
      const input = new InputBuffer(path, memory);
      for (const chunk of chunksOf(descriptor)) input.add(chunk);
      return input.bytes();
    } finally {
      fs.closeSync(descriptor);
    }
  });
}
