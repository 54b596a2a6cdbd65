// Time: playing, stepping, jumping and identifying, and the controls that show which is going on.
import type { Identification } from "../analysis/identify.js";
import type { Progress } from "../base/job-options.js";
import { MAX_JUMP_BITS } from "../base/limits.js";
import { abbreviate } from "../base/print-numbers.js";
import { toCount } from "../base/read-numbers.js";
import { element, hideNotice, on, setPressed, setText, showNotice } from "./dom.js";
import type { Engine } from "./engine.js";
import { showIdentity, showMemory } from "./readout.js";
import type { Stage } from "./stage.js";

/** Playing is held to about 30 steps a second, at which the eye can still follow a single cell. */
const STEP_MILLISECONDS = 33;

export class Player {
  /** Stands for the run of `play` that is in progress. */
  private playing?: symbol;
  private task?: { readonly label: string };
  private exponent = 0;
  private identity?: Identification;
  /** The generation of the latest report of progress. */
  private reached?: bigint;
  /** Going back past this generation may discard a drawing, and with it what was identified. */
  private drawnAt = 0n;

  constructor(
    private readonly engine: Engine,
    private readonly stage: Stage,
  ) {
    engine.onProgress = (progress): void => this.showProgress(progress);
    const exponent = element<HTMLInputElement>("exponent");
    exponent.max = String(MAX_JUMP_BITS);
    on("play", "click", () => (this.playing ? this.cancel() : this.play()));
    on("step", "click", () => this.run("Stepping", () => this.step()));
    on("reset", "click", () => this.reset());
    on("cancel", "click", () => this.cancel());
    on("slower", "click", () => this.setExponent(this.exponent - 1));
    on("faster", "click", () => this.setExponent(this.exponent + 1));
    on(exponent, "change", () => this.setExponent(Math.round(Number(exponent.value))));
    on("jump", "submit", () => this.jump(element<HTMLInputElement>("target").value.trim()));
    on("identify", "click", () => this.identify());
    on("follow", "click", () => (stage.motion ? this.unfollow() : this.follow()));
    this.setExponent(0);
  }

  /** Stops whatever is going on, then does `work` and shows the result. */
  async run<T>(label: string, work: () => Promise<T>): Promise<T> {
    const task = { label };
    this.setPlaying(undefined);
    this.setTask(task);
    hideNotice();
    try {
      return await work();
    } finally {
      void this.stage.refresh();
      if (this.task === task) this.setTask(undefined);
    }
  }

  /** Stops, because the cells are changing at a generation, or the whole pattern is. */
  forget(drawnAt = 0n): void {
    this.drawnAt = drawnAt;
    this.setPlaying(undefined);
    this.identity = undefined;
    showIdentity(undefined);
    this.unfollow();
  }

  private cancel(): Promise<void> {
    this.setPlaying(undefined);
    return this.engine.call("cancel");
  }

  private step(): Promise<void> {
    return this.engine.call("advance", 1n << BigInt(this.exponent));
  }

  private play(): Promise<void> {
    return this.run("Playing", async () => {
      const playing = Symbol();
      this.setPlaying(playing);
      try {
        while (this.playing === playing) {
          const beat = new Promise((resolve) => setTimeout(resolve, STEP_MILLISECONDS));
          await this.step();
          element("progress").hidden = true;
          await Promise.all([this.stage.refresh(), beat]);
        }
      } finally {
        if (this.playing === playing) this.setPlaying(undefined);
      }
    });
  }

  private async reset(): Promise<void> {
    await this.run("Resetting", () => this.engine.call("reset"));
    await this.afterLeap();
  }

  /** `+N` is so many generations on from here. */
  private async jump(text: string): Promise<void> {
    const count = toCount(text, "the generation");
    await this.run("Jumping", () => this.engine.call(text.startsWith("+") ? "advance" : "goTo", count));
    await this.afterLeap();
  }

  /** A leap in time should not leave the user looking at nothing. */
  private async afterLeap(): Promise<void> {
    await this.stage.refresh();
    if (this.stage.generation < this.drawnAt) this.forget(this.stage.generation);
    if (this.stage.isLost) await this.stage.fit();
  }

  private async identify(): Promise<Identification> {
    const identity = await this.run("Identifying", () => this.engine.call("identify"));
    await this.stage.refresh();
    this.identity = identity;
    showIdentity(identity, this.stage.generation);
    return identity;
  }

  private async follow(): Promise<void> {
    const resume = this.playing !== undefined && !this.identity;
    const { period, dx = 0n, dy = 0n } = this.identity ?? (await this.identify());
    if (period === undefined || (dx === 0n && dy === 0n)) {
      showNotice("There is nothing to follow: this is not known to be a spaceship or a puffer.");
      return;
    }
    this.stage.motion = { period, dx, dy };
    setPressed("follow", true);
    if (this.stage.isLost) await this.stage.fit();
    if (resume) await this.play();
  }

  private unfollow(): void {
    this.stage.motion = undefined;
    setPressed("follow", false);
  }

  private setExponent(exponent: number): void {
    this.exponent = Math.max(0, Math.min(MAX_JUMP_BITS, exponent));
    element<HTMLInputElement>("exponent").value = String(this.exponent);
    element("step-size").title = `Generations a step: ${abbreviate(1n << BigInt(this.exponent), 15)}`;
  }

  private setPlaying(playing: symbol | undefined): void {
    this.playing = playing;
    element("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    element("play").classList.toggle("playing", playing !== undefined);
  }

  private setTask(task: Player["task"]): void {
    this.task = task;
    document.body.classList.toggle("working", task !== undefined);
    // The style sheet keeps it out of sight at first, so that a short task shows nothing.
    element("progress").hidden = task === undefined;
    element("bar").removeAttribute("value");
    setText("task", task?.label ?? "");
  }

  private showProgress({ generation, fraction, seconds, memory }: Progress): void {
    if (!this.task) return;
    element("progress").hidden = false;
    if (fraction !== undefined) element<HTMLProgressElement>("bar").value = fraction;
    setText("task", `${this.task.label} · generation ${abbreviate(generation, 9)} · ${Math.floor(seconds)} s`);
    showMemory(memory);
    if (generation !== this.reached) void this.stage.refresh();
    this.reached = generation;
  }
}
