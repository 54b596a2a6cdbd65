// Playing, stepping and jumping, and moving through the history.
import { MAX_JUMP_BITS } from "../../base/limits.js";
import { abbreviate } from "../../base/print-numbers.js";
import { toCount } from "../../base/read-numbers.js";
import { element, valueOfField } from "../ui/dom.js";
import { on, onSubmit } from "../ui/events.js";
import { hideNotice } from "../ui/notices.js";
import { showMemory } from "../ui/readout.js";
import type { Task } from "../ui/tasks.js";
import type { Changes } from "./changes.js";

/** Playing is held to about 30 steps a second, at which the eye can still follow a single cell. */
const STEP_MILLISECONDS = 33;

export class Player {
  /** The gesture of the call of `play` that is in progress. Its loop ends when this changes. */
  private playing?: number;
  /** A step is 2^exponent generations. */
  private exponent = 0;
  private stepping?: Task & { readonly exponent: number };

  constructor(private readonly changes: Changes) {
    const { worker, viewport, tasks } = changes;
    let reached: bigint | undefined;
    worker.onProgress = (progress): void => {
      tasks.showProgress(progress);
      if (!tasks.current?.runs) return;
      showMemory(progress.memory);
      if (progress.generation !== reached) void viewport.refresh();
      reached = progress.generation;
    };
    changes.beforeEach.push(() => this.setPlaying(undefined));
    const exponent = element<HTMLInputElement>("exponent");
    exponent.max = String(MAX_JUMP_BITS);
    on("play", "click", () => (this.isPlaying ? this.pause() : this.play()));
    on("step", "click", () => this.step());
    on("reset", "click", () => changes.travel({ label: "Resetting" }, () => worker.call("reset")));
    on("undo", "click", () => this.retrace("Undoing", "undo"));
    on("redo", "click", () => this.retrace("Redoing", "redo"));
    on("cancel", "click", () => this.cancel());
    on("slower", "click", () => this.setExponent(this.exponent - 1));
    on("faster", "click", () => this.setExponent(this.exponent + 1));
    on(exponent, "change", () => this.setExponent(Math.round(Number(exponent.value))));
    onSubmit("jump", () => this.jump());
    this.setExponent(0);
  }

  get isPlaying(): boolean {
    return this.playing !== undefined;
  }

  /** All of one spell of playing is one step of the history. */
  async play(): Promise<void> {
    const { worker, viewport, tasks } = this.changes;
    const gesture = Math.random();
    hideNotice();
    this.setPlaying(gesture);
    await this.changes.beside({}, async () => {
      try {
        while (this.playing === gesture) {
          const beat = new Promise((resolve) => setTimeout(resolve, STEP_MILLISECONDS));
          const by = 1n << BigInt(this.exponent);
          await tasks.during({ label: "Playing", runs: true }, () => worker.call("advance", { by, gesture }));
          await Promise.all([viewport.refresh(), beat]);
        }
      } finally {
        if (this.playing === gesture) this.setPlaying(undefined);
      }
    });
  }

  /** Settles when the generation at which playing has stopped is in view. It does not stop a jump. */
  async pause(): Promise<void> {
    if (!this.isPlaying) return;
    this.setPlaying(undefined);
    await this.changes.beside({}, () => this.changes.worker.call("pause"));
  }

  /** False if nothing was going on. */
  cancel(): boolean {
    const { worker, tasks } = this.changes;
    const isBusy = this.isPlaying || tasks.current !== undefined;
    this.setPlaying(undefined);
    if (isBusy) void worker.call("cancel");
    return isBusy;
  }

  /** Goes to the generation in the field, where `+N` is so many on from here. */
  private jump(): Promise<void> {
    const { worker } = this.changes;
    const text = valueOfField("target");
    const count = toCount(text, "the generation");
    const work = (): Promise<void> =>
      text.startsWith("+") ? worker.call("advance", { by: count }) : worker.call("goTo", count);
    return this.changes.travel({ label: "Jumping", runs: true }, work);
  }

  /** Undoing and redoing bring back a step's selection, so they take their turn. */
  private retrace(label: string, call: "undo" | "redo"): Promise<unknown> {
    const { changes } = this;
    return changes.inTurn(() => changes.make(label, () => changes.worker.call(call), "travel"));
  }

  /** Steps that are asked for in quick succession all pass. Anything else that is going on stops. */
  private async step(): Promise<void> {
    const { exponent, stepping } = this;
    const waits = stepping !== undefined && (stepping.exponent === exponent || !stepping.isLong);
    const task = { label: "Stepping", runs: true, exponent };
    const request = { by: 1n << BigInt(exponent), waits: waits && this.changes.tasks.current === stepping };
    this.stepping = task;
    await this.changes.interruptWith(task, () => this.changes.worker.call("advance", request));
  }

  private setExponent(exponent: number): void {
    this.exponent = Math.max(0, Math.min(MAX_JUMP_BITS, exponent));
    element<HTMLInputElement>("exponent").value = String(this.exponent);
    element("step-size").title = `Generations a step: ${abbreviate(1n << BigInt(this.exponent), 15)}`;
  }

  private setPlaying(playing: number | undefined): void {
    this.playing = playing;
    element("play").setAttribute("aria-label", this.isPlaying ? "Pause" : "Play");
    element("play").classList.toggle("playing", this.isPlaying);
  }
}
