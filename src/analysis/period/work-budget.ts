import { type Work, workSpent } from "../../base/job.js";

/** A bound on the running job's work from now on. It counts new nodes and not seconds, so no result depends on a clock. */
export class WorkBudget {
  private readonly start = workSpent();

  constructor(readonly limit: number) {}

  get spent(): number {
    return workSpent() - this.start;
  }

  get isExhausted(): boolean {
    return this.spent > this.limit;
  }

  /** Does `work`, but abandons it at the first pause at which the budget is exhausted. */
  *within<T>(work: Work<T>): Work<T | undefined> {
    try {
      for (let next = work.next(); ; next = work.next()) {
        if (next.done) return next.value;
        if (this.isExhausted) return undefined;
        yield;
      }
    } finally {
      work.return(undefined as T);
    }
  }
}
