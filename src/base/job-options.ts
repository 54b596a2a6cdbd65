export interface Progress {
  /** The exact generation reached so far. */
  readonly generation: bigint;
  /** An estimate, from 0 to 1, that moves inside a single jump too. A search with no known end has none. */
  readonly fraction?: number;
  readonly seconds: number;
  /** Bytes of the store in use. */
  readonly memory: number;
  readonly nodes: number;
}

export interface JobOptions {
  /** Stops the job with the error code `interrupted`. A synchronous call sees it only if `onProgress` aborts it. */
  readonly signal?: AbortSignal;
  /** Seconds after which the job stops with the error code `time-limit`. */
  readonly timeLimit?: number;
  /** Called about ten times a second. */
  readonly onProgress?: (progress: Progress) => void;
  /** @internal The reading of `host.now` from which the time limit counts, where several jobs share one. */
  readonly startedAt?: number;
}
