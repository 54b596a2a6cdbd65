import type { MemoryBudget } from "../store/memory-budget.js";

/** Lists of up to this size are not counted, or under the smallest budgets they would leave the arena no room to grow. */
const FREE_BYTES = 4 << 20;
const CLAIM_BYTES = 1 << 18;

/** Counts lists that grow and shrink by a few bytes at a time. The budget is charged for the most that they have held. */
export class MemoryAccount {
  private used = 0;
  private claimed = 0;

  constructor(private budget: MemoryBudget) {}

  /** Throws `memory-limit` if the bytes do not fit. */
  add(bytes: number): void {
    this.used += bytes;
    const shortfall = this.used - FREE_BYTES - this.claimed;
    if (shortfall <= 0) return;
    this.budget.claim(shortfall + CLAIM_BYTES);
    this.claimed += shortfall + CLAIM_BYTES;
  }

  remove(bytes: number): void {
    this.used -= bytes;
  }

  moveTo(budget: MemoryBudget): void {
    budget.claim(this.claimed);
    this.budget.release(this.claimed);
    this.budget = budget;
  }

  close(): void {
    this.budget.release(this.claimed);
    this.used = this.claimed = 0;
  }
}
