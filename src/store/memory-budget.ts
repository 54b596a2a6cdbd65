import { HashLifeError } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { formatSize } from "../base/print-numbers.js";

/** The arena leaves this share of the budget to all else, however much it could use. */
const SHARE_BESIDE_ARENA = 1 / 16;
/** Tables and lists may always take this much, so that a pattern that fills a small arena can be counted and saved. */
const LEAST_BESIDE_ARENA = 16 * 2 ** 20;

/** Memory that can be given back at any time, at some cost in speed. */
export interface Cache {
  readonly bytes: number;
  clear(): void;
}

/**
 * Accounts for all the memory that grows with a pattern: its store's arena, and beside that tables, lists of cells and
 * the arenas of stores that a job makes for a while.
 */
export class MemoryBudget {
  readonly caches = new Set<Cache>();
  /** The size of the arena of the store that this is the budget of. An arena never shrinks. */
  arenaBytes = 0;
  private claimed = 0;
  private mostInUse = 0;

  /** `arenaInUse` gives the bytes of the arena that hold something. */
  constructor(
    readonly limit: number,
    private readonly arenaInUse = (): number => 0,
  ) {}

  /** The most bytes that have been in use at once, in the arena and beside it. */
  get peak(): number {
    this.notePeak();
    return this.mostInUse;
  }

  /** To be called just before the use of memory falls, since only there can a peak be. */
  notePeak(): void {
    this.mostInUse = Math.max(this.mostInUse, Math.round(this.arenaInUse() + this.claimed));
  }

  /** Bytes that could be claimed, were the caches cleared. */
  get room(): number {
    return this.free + this.cachedBytes;
  }

  /** The size that the arena may grow to. */
  get roomForArena(): number {
    return this.limit - Math.max(SHARE_BESIDE_ARENA * this.limit, this.claimed - this.cachedBytes);
  }

  /** Counts `bytes` as in use until they are released. False, and nothing is counted, if they do not fit. */
  tryClaim(bytes: number, asker?: Cache): boolean {
    if (bytes > this.free && bytes <= this.room - (asker?.bytes ?? 0)) this.clearCaches(asker);
    if (bytes > this.free) return false;
    this.claimed += bytes;
    return true;
  }

  /** Like `tryClaim`, but throws `memory-limit`. */
  claim(bytes: number): void {
    if (!this.tryClaim(bytes)) throw this.outOfMemory();
  }

  release(bytes: number): void {
    this.notePeak();
    this.claimed -= bytes;
  }

  /** Does `work` with a way to claim memory, all of which is released when it ends. */
  *claiming<T>(work: (claim: (bytes: number) => void) => Work<T>): Work<T> {
    let held = 0;
    try {
      return yield* work((bytes) => {
        this.claim(bytes);
        held += bytes;
      });
    } finally {
      this.release(held);
    }
  }

  /** Clears the caches if they have more than their share, or if the arena has grown into their room. */
  trimCaches(): void {
    const share = Math.max(LEAST_BESIDE_ARENA, SHARE_BESIDE_ARENA * this.limit);
    if (this.free < 0 || this.cachedBytes > share) this.clearCaches();
  }

  outOfMemory(): HashLifeError {
    return new HashLifeError("memory-limit", `the pattern does not fit in ${formatSize(this.limit)} of memory`);
  }

  private get free(): number {
    return Math.max(LEAST_BESIDE_ARENA, this.limit - this.arenaBytes) - this.claimed;
  }

  private get cachedBytes(): number {
    let bytes = 0;
    for (const cache of this.caches) bytes += cache.bytes;
    return bytes;
  }

  private clearCaches(except?: Cache): void {
    for (const cache of this.caches) if (cache !== except) cache.clear();
  }
}

export function isOutOfMemory(error: unknown): error is HashLifeError {
  return error instanceof HashLifeError && error.code === "memory-limit";
}
