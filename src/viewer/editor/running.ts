// Moving in time, and through the history.
import { runAsync, type Work } from "../../base/job.js";
import type { JobOptions } from "../../base/job-options.js";
import type { Calls, Outcome } from "../shared/protocol.js";
import { newId } from "./history/steps.js";
import type { Workspace } from "./workspace.js";

/** A long jump stops at an exact generation this often, in seconds. Only there can it be drawn, or kept if cancelled. */
const PACE = 2;

type RunningCalls = "advance" | "goTo" | "reset" | "undo" | "redo" | "pause" | "cancel";

export function runningCalls(space: Workspace): Pick<Calls, RunningCalls> {
  const { history, jobs } = space;
  /** The gesture of the run that is under way. */
  let running: number | undefined;

  /** However the run ends, the generation that it has reached becomes a step. */
  async function runTo(target: bigint, gesture: number, options: JobOptions): Promise<void> {
    const { universe } = history.chapter;
    const advance = (): Promise<unknown> =>
      universe.advanceAsync(target - universe.generation, { ...options, pace: PACE });
    running = gesture;
    try {
      await (history.chapter.step.gesture === gesture ? advance() : space.withRoom(advance, options));
    } finally {
      await runAsync(history.recordRun("run", gesture)).finally(() => {
        running = undefined;
      });
    }
  }

  /** `stopped` is the gesture of a run that Undo has stopped. If that had got nowhere, stopping it is all. */
  function* undo(stopped: number | undefined): Work<Outcome> {
    if (stopped !== undefined && history.chapter.step.gesture !== stopped) return {};
    const selection = history.undoable?.before;
    yield* history.undo();
    return { selection };
  }

  function* redo(): Work<Outcome> {
    const selection = history.redoable?.after;
    yield* history.redo();
    return { selection };
  }

  return {
    advance: ({ by, gesture = newId(), waits }) =>
      jobs.run((options) => runTo(history.chapter.universe.generation + by, gesture, options), waits),
    goTo: (generation) =>
      jobs.run((options) => {
        const gesture = newId();
        if (generation < history.chapter.universe.generation) history.rewind("run", generation, gesture);
        return runTo(generation, gesture, options);
      }),
    reset: () => jobs.edit(() => history.rewind("reset")),
    undo: () => {
      const stopped = running;
      return jobs.edit((options) => runAsync(undo(stopped), options));
    },
    redo: () => jobs.edit((options) => runAsync(redo(), options)),
    pause: () => jobs.run(() => {}),
    cancel: () => jobs.cancel(),
  };
}
