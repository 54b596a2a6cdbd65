// What the worker is busy with, and the progress bar that shows it.
import type { Progress } from "../../base/job-options.js";
import { abbreviate } from "../../base/print-numbers.js";
import { element, setShown, setText } from "./dom.js";

export interface Task {
  /** Without one, the task has no progress bar. */
  readonly label?: string;
  /** Whether its progress is told in generations. */
  readonly runs?: boolean;
  /** Set once it has gone on for long enough to report. */
  isLong?: boolean;
}

export class Tasks {
  private active: readonly Task[] = [];

  /** The one that the progress bar is about. */
  get current(): Task | undefined {
    return this.active.findLast(({ label }) => label !== undefined);
  }

  async during<T>(task: Task, work: () => Promise<T>): Promise<T> {
    this.setActive([...this.active, task]);
    try {
      return await work();
    } finally {
      this.setActive(this.active.filter((other) => other !== task));
    }
  }

  showProgress({ generation, fraction, seconds }: Progress): void {
    const task = this.current;
    if (!task) return;
    task.isLong = true;
    if (fraction !== undefined) element<HTMLProgressElement>("bar").value = fraction;
    const reached = task.runs ? [`generation ${abbreviate(generation, 9)}`] : [];
    setText("task", [task.label, ...reached, `${Math.floor(seconds)} s`].join(" · "));
  }

  private setActive(active: readonly Task[]): void {
    const shown = this.current;
    this.active = active;
    document.body.classList.toggle("working", active.length > 0);
    if (this.current === shown) return;
    // The style sheet keeps the progress bar out of sight at first, so that a short task shows nothing.
    setShown("progress", this.current !== undefined);
    element("bar").removeAttribute("value");
    setText("task", this.current?.label ?? "");
  }
}
