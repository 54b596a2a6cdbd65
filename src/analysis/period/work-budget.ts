import { workSpent } from "../../base/job.js";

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
}
