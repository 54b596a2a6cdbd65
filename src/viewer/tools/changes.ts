// Asking the worker for a change, and telling the user how it went.
import { keepInView } from "../canvas/in-view.js";
import type { Viewport } from "../canvas/viewport.js";
import type { Outcome } from "../shared/protocol.js";
import { attempt } from "../ui/events.js";
import { hideNotice, setStandingNotice, showNotice } from "../ui/notices.js";
import type { Task, Tasks } from "../ui/tasks.js";
import type { WorkerClient } from "../ui/worker-client.js";

const MAX_WARNINGS = 5;

/** `insist` is set when the user has answered the question that the first try raised. */
export type Request = (insist: boolean) => Promise<Outcome>;

export class Changes {
  /** Each is told before a change, or a job that takes the place of the one going on. */
  readonly beforeEach: Array<() => void> = [];
  /** Each is told of every outcome, once the page shows it. */
  readonly afterEach: Array<(outcome: Outcome) => void> = [];
  /** Settles when the latest action that was given to `inTurn` has ended. */
  private settled: Promise<unknown> = Promise.resolve();
  /** Settles when the latest action that was given to `whenSettled` has begun. */
  private begun: Promise<unknown> = Promise.resolve();

  constructor(
    readonly worker: WorkerClient,
    readonly viewport: Viewport,
    readonly tasks: Tasks,
  ) {}

  /** For actions that use or move the selection: each waits to see where the one before has left it. */
  inTurn<T>(act: () => T | Promise<T>): Promise<T> {
    const result = this.settled.then(act);
    this.settled = result.catch(() => {});
    return this.tasks.during({}, () => result);
  }

  /** For keys: those that are typed ahead of a slow edit act after it, and in their order. */
  whenSettled(act: () => unknown): Promise<unknown> {
    this.begun = this.begun.then(() => this.settled).then(() => void attempt(act));
    return this.tasks.during({}, () => this.begun);
  }

  /** Stops whatever is going on, then does `work` and shows the result. */
  interruptWith<T>(task: Task, work: () => Promise<T>): Promise<T> {
    for (const tell of this.beforeEach) tell();
    hideNotice();
    return this.beside(task, work);
  }

  /** Does `work` and shows the result, with no stop to playing. */
  beside<T>(task: Task, work: () => Promise<T>): Promise<T> {
    return this.tasks.during(task, () => work().finally(() => this.viewport.refresh()));
  }

  /** The same, for a move in time or a change of rule, which may take the pattern out of view however it ends. */
  travel<T>(task: Task, work: () => Promise<T>): Promise<T> {
    const { viewport, worker } = this;
    const { figures, info } = viewport;
    return this.tasks.during({}, async () => {
      try {
        return await this.interruptWith(task, work);
      } finally {
        const hasMoved = viewport.figures?.generation !== figures?.generation || viewport.info !== info;
        const isSamePattern = viewport.info?.pattern === info?.pattern;
        if (hasMoved && isSamePattern) await keepInView(viewport, worker, figures?.bounds);
      }
    });
  }

  /** Makes a change. `how` says what becomes of the job that is going on, and of the view. */
  async make(label: string, request: Request, how: How = "interruptWith", insist = false): Promise<Outcome> {
    const outcome = await this[how]({ label }, () => request(insist));
    const { warnings = [], question, waiting } = outcome;
    if (warnings.length > 0) showNotice(warnings.slice(0, MAX_WARNINGS).join("\n"));
    if (question)
      showNotice(question.text, { label: question.answer, accept: () => this.make(label, request, how, true) });
    if (waiting) {
      const text = `${waiting}. Open, drop or paste the rule's file, and the pattern will follow`;
      setStandingNotice({ text, onDismissed: () => void this.worker.call("stopWaiting") });
    }
    if (outcome.isOpened) setStandingNotice(undefined);
    for (const tell of this.afterEach) tell(outcome);
    return outcome;
  }
}

type How = "interruptWith" | "beside" | "travel";
