import { runAsync, type Work } from "../../base/job.js";
import type { JobOptions, Progress } from "../../base/job-options.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { UniverseOptions } from "../../universe/options.js";
import { Universe } from "../../universe/universe.js";
import type { Outcome, Start } from "../shared/protocol.js";
import type { RuleRecord } from "../shared/stored-work.js";
import { History } from "./history/history.js";
import { JobQueue } from "./job-queue.js";
import { sourcesOf, UserRules } from "./user-rules.js";

const FORGOTTEN = "Some earlier steps did not fit in the memory budget, and can no longer be undone.";

/** What the parts of the editor share. */
export class Workspace {
  readonly jobs: JobQueue;
  readonly rules = new UserRules();
  /** What every universe is made with. */
  engine: Pick<UniverseOptions, "memory" | "threads" | "algorithm"> = {};
  readonly history = new History((rule) => this.emptyUnder(rule));
  /** The store's collections when the history was last trimmed. Until there are more, memory is not short. */
  private trimmedAt = 0;
  private hasForgotten = false;

  constructor(onProgress: (progress: Progress) => void) {
    this.jobs = new JobQueue(onProgress);
    this.history.onForgotten = (): void => {
      this.hasForgotten = true;
    };
  }

  configure(start: Start): void {
    const { memory, threads, algorithm } = start;
    this.engine = { memory, threads, algorithm };
    this.rules.configure(start);
  }

  emptyUnder({ name, files }: RuleRecord): Universe {
    return Universe.empty({ ...this.engine, rule: name, sources: sourcesOf(files) });
  }

  /** Queues an edit. It is done again if forgetting old steps makes room for it. */
  edit(work: () => Work<Outcome | undefined> | Work<void>): Promise<Outcome> {
    return this.jobs.edit(async (options) => {
      const outcome = (await this.withRoom(() => runAsync<unknown>(work(), options), options)) as Outcome | undefined;
      const warnings = [...(outcome?.warnings ?? []), ...(this.hasForgotten ? [FORGOTTEN] : [])];
      this.hasForgotten = false;
      return { ...outcome, warnings };
    });
  }

  /** Does a job that builds in the store, with the history kept to its share of the budget. */
  async withRoom<T>(job: () => Promise<T>, options: JobOptions): Promise<T> {
    const { collections } = this.history.chapter.store;
    if (collections > 0 && collections !== this.trimmedAt) await runAsync(this.history.trim(), options);
    this.trimmedAt = collections;
    try {
      return await job();
    } catch (error) {
      if (!isOutOfMemory(error) || !(await runAsync(this.history.trim(), options))) throw error;
      return await job();
    }
  }
}
