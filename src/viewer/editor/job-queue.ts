import type { JobOptions, Progress } from "../../base/job-options.js";

export type Task<T> = (options: JobOptions) => T | Promise<T>;

/** Does the worker's jobs one after another. Frames are drawn in their pauses. */
export class JobQueue {
  private last: Promise<unknown> = Promise.resolve();
  private lastEdit: Promise<unknown> = Promise.resolve();
  private runs = new AbortController();
  private edits = new AbortController();

  constructor(private readonly onProgress: (progress: Progress) => void) {}

  /** A job that only `cancel` stops, since the user means the next to build on it. */
  edit<T>(task: Task<T>): Promise<T> {
    this.stopRuns();
    const result = this.enqueue(task, this.edits.signal);
    this.lastEdit = this.last;
    return result;
  }

  /** A job that may never end, which the next one stops. With `waits`, it does not itself stop those before it. */
  run<T>(task: Task<T>, waits = false): Promise<T> {
    if (!waits) this.stopRuns();
    return this.enqueue(task, this.runs.signal);
  }

  /** A job that changes no step. It comes after the edits so far, and goes on beside a run. */
  look<T>(task: Task<T>): Promise<T> {
    const { signal } = this.edits;
    const result = this.lastEdit.then(() => task({ signal }));
    this.lastEdit = result.catch(() => {});
    return result;
  }

  async cancel(): Promise<void> {
    this.stopRuns();
    this.edits.abort();
    this.edits = new AbortController();
    await this.last;
  }

  private stopRuns(): void {
    this.runs.abort();
    this.runs = new AbortController();
  }

  private enqueue<T>(task: Task<T>, signal: AbortSignal): Promise<T> {
    const result = Promise.all([this.last, this.lastEdit]).then(() => task({ signal, onProgress: this.onProgress }));
    this.last = result.catch(() => {});
    return result;
  }
}
