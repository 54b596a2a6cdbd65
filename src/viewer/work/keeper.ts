// Storing the work after every change, and warning when that cannot be done.
import type { Figures } from "../shared/frame.js";
import type { TabRecord } from "../shared/stored-work.js";
import type { Changes } from "../tools/changes.js";
import type { Player } from "../tools/player.js";
import { setShown, setText } from "../ui/dom.js";
import { messageOf } from "../ui/notices.js";
import { linkInAddress } from "./address.js";
import type { Shelf } from "./shelf.js";

/** In milliseconds. A write that is quicker than this is followed at once by the next. */
const QUICK_WRITE = 100;
/** While playing, writes are at least this far apart, and take at most a tenth of the time. */
const PLAYING_REST = 1000;
const PLAYING_SHARE = 1 / 10;
/** How long after a move of the camera it is stored. */
const VIEW_DELAY = 200;
const MOST_CAMERAS = 100;

export interface Keeping {
  /** Or else why there is none. */
  readonly shelf: Shelf | Error;
  /** As in `TabRecord`. */
  readonly start: number;
  readonly changedAt: number;
}

export class Keeper {
  /** The moment of the history that the page began with, or has last stored. */
  private safe: Pick<Figures, "revision" | "origin">;
  private hasWritten = false;
  private hasFailed = false;
  private isWriting = false;
  private changedAt: number;
  /** When the latest write of the work ended, and how long it took. */
  private last = { end: 0, duration: 0 };
  private timer?: ReturnType<typeof setTimeout>;
  private viewTimer?: ReturnType<typeof setTimeout>;

  /** The first pattern must be in view. */
  constructor(
    private readonly changes: Changes,
    private readonly player: Player,
    private readonly keeping: Keeping,
  ) {
    this.safe = this.figures;
    this.changedAt = keeping.changedAt;
    window.addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault());
    const { shelf } = keeping;
    if (shelf instanceof Error) {
      this.showFailure(shelf);
      return;
    }
    changes.viewport.watchers.push(() => {
      this.schedule(shelf);
      this.viewTimer ??= setTimeout(() => this.writeView(shelf), VIEW_DELAY);
    });
    window.addEventListener("pagehide", () => this.writeView(shelf));
    // If the first pattern did not open there is nothing to keep, and a reload should try it again.
    if (this.safe.revision > 0) void this.write(shelf);
  }

  private get figures(): Figures {
    return this.changes.viewport.figures as Figures;
  }

  /** Whether closing would lose something. A run that is about to be stored can be run again, and does not count. */
  private get isAtRisk(): boolean {
    const { revision, origin } = this.figures;
    return revision > this.safe.revision && (this.hasFailed || origin !== this.safe.origin);
  }

  private schedule(shelf: Shelf): void {
    const isBehind = this.figures.revision > this.safe.revision;
    document.body.classList.toggle("unstored", isBehind || this.isWriting);
    if (!isBehind || this.isWriting) return;
    const { end, duration } = this.last;
    const isUnhurried = this.player.isPlaying || this.hasFailed;
    const rest = isUnhurried ? Math.max(PLAYING_REST, duration / PLAYING_SHARE) : duration - QUICK_WRITE;
    const wait = end + rest - performance.now();
    clearTimeout(this.timer);
    if (wait > 0) this.timer = setTimeout(() => this.write(shelf), wait);
    else void this.write(shelf);
  }

  private async write(shelf: Shelf): Promise<void> {
    const began = performance.now();
    const { revision, origin } = this.figures;
    if (revision > this.safe.revision) this.changedAt = Date.now();
    this.isWriting = true;
    document.body.classList.add("unstored");
    try {
      const work = await this.changes.worker.call("pack");
      await shelf.put(this.record(), work);
      [this.safe, this.hasWritten] = [{ revision, origin }, true];
      this.showFailure(undefined);
    } catch (error) {
      this.showFailure(error);
    }
    this.isWriting = false;
    this.last = { end: performance.now(), duration: performance.now() - began };
    if (!this.hasFailed || this.figures.revision > revision) this.schedule(shelf);
  }

  private writeView(shelf: Shelf): void {
    this.viewTimer = undefined;
    if (this.hasWritten) shelf.put(this.record()).catch(() => {});
  }

  private record(): Omit<TabRecord, "id"> {
    const { cameras, camera, info } = this.changes.viewport;
    const others = [...cameras].filter(([pattern]) => pattern !== info?.pattern).slice(-MOST_CAMERAS);
    const { changedAt, keeping } = this;
    return {
      changedAt,
      start: keeping.start,
      link: linkInAddress(),
      cameras: [...others, [info?.pattern ?? 0, camera]],
    };
  }

  private showFailure(error: unknown): void {
    this.hasFailed = error !== undefined;
    setShown("unkept", this.hasFailed);
    setText(
      "unkept",
      "This browser cannot store your work. Save it before you close the page.",
      messageOf(error ?? ""),
    );
  }
}
