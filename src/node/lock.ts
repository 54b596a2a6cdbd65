// Keeps two jobs off one checkpoint. Node cannot lock a file, so a job leaves a lock file beside its checkpoint that says
// which process it is. A job that is killed leaves its lock behind, and the next takes it over at once.
import { createHash } from "node:crypto";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { badInput } from "../base/errors.js";
import { destinationOf, onFile, statOf } from "./files.js";
import { claim, removeTransient, transientFiles } from "./output.js";

/** A process on another machine cannot be looked for, so a job also touches its lock this often. */
const TOUCH_MILLISECONDS = 5_000;
/** Another machine's lock is abandoned once it has gone untouched for this long. */
const ABANDONED_MILLISECONDS = 120_000;

/** Hashed, so that any name that fits the file system has a lock that does. */
function lockPathFor(path: string): string {
  const destination = onFile("write", path, () => destinationOf(path));
  const digest = createHash("sha256").update(basename(destination)).digest("hex");
  return join(dirname(destination), `.hashlife-${digest.slice(0, 16)}.lock`);
}

function textOf(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}

/** When a process started, which tells it from a later one with the same id. Only Linux says, and not of a dead one. */
function startTimeOf(pid: number): string {
  const [state, ...fields] = /\) ([^)]*)$/.exec(textOf(`/proc/${pid}/stat`) ?? "")?.[1].split(" ") ?? [];
  return state === "Z" ? "dead" : (fields[18] ?? "");
}

function isRunning(pid: number, startTime: string): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
  return startTimeOf(pid) === startTime;
}

function checkAbandoned(lock: string, path: string): void {
  const [, pid, startTime, machine] = /^(\d+) (\d*) (.*)\n$/.exec(textOf(lock) ?? "") ?? [];
  const untouched = Date.now() - Number(statOf(lock)?.mtimeMs ?? 0);
  const isHeld = machine === hostname() ? isRunning(Number(pid), startTime) : untouched < ABANDONED_MILLISECONDS;
  if (!isHeld) return;
  const holder = pid === undefined ? "" : ` (process ${pid} on ${machine})`;
  throw badInput(`a running job${holder} is using this checkpoint: stop it, or if it has ended remove ${lock}`, {
    file: path,
  });
}

/** Throws if `path` is the checkpoint of a running job. */
export function checkNotInUse(path: string): void {
  checkAbandoned(lockPathFor(path), path);
}

/** Does `job` as the only one to use the checkpoint at `path`, or refuses. The job begins before this returns. */
export async function withLock<T>(path: string, job: () => Promise<T>): Promise<T> {
  const lock = lockPathFor(path);
  if (!onFile("write", path, () => claim(lock))) {
    checkAbandoned(lock, path);
    removeTransient(lock);
    if (!onFile("write", path, () => claim(lock))) checkAbandoned(lock, path);
  }
  transientFiles.add(lock);
  const touching = setInterval(() => {
    try {
      utimesSync(lock, new Date(), new Date());
    } catch {
      // A job is worth more than its lock.
    }
  }, TOUCH_MILLISECONDS).unref();
  try {
    onFile("write", path, () => writeFileSync(lock, `${process.pid} ${startTimeOf(process.pid)} ${hostname()}\n`));
    return await job();
  } finally {
    clearInterval(touching);
    removeTransient(lock);
  }
}
