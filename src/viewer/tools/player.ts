// Playing, stepping, jumping and identifying, and the controls that show which is going on.
import type { Identification } from "../../analysis/identify.js";
import type { Progress } from "../../base/job-options.js";
import { MAX_JUMP_BITS } from "../../base/limits.js";
import { abbreviate } from "../../base/print-numbers.js";
import { toCount } from "../../base/read-numbers.js";
import type { Viewport } from "../canvas/viewport.js";
import { element, hideNotice, on, setPressed, setText, showNotice } from "../ui/dom.js";
import { showIdentity, showMemory } from "../ui/readout.js";
import type { WorkerClient } from "../ui/worker-client.js";

/** Playing is held to about 30 steps a second, at which the eye can still follow a single cell. */
const STEP_MILLISECONDS = 33;

export class Player {
  /** Identifies the call of `play` that is in progress. Its loop ends when this changes. */
  private playing?: symbol;
  private task?: { readonly label: string };
  /** A step is 2^exponent generations. */
  private exponent = 0;
  private identity?: Identification;
  /** The generation of the latest report of progress. */
  private reached?: bigint;
  /** Going back past this generation may discard a drawing, and with it what was identified. */
  private drawnAt = 0n;

  constructor(
    private readonly worker: WorkerClient,
    private readonly viewport: Viewport,
  ) {
    worker.onProgress = (progress): void => this.showProgress(progress);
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
    on("follow", "click", () => (viewport.motion ? this.unfollow() : this.follow()));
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
      void this.viewport.refresh();
      if (this.task === task) this.setTask(undefined);
    }
  }

  /** Stops playing and following, and drops the identification, since cells are drawn at `drawnAt` or replaced. */
  patternChanged(drawnAt = 0n): void {
    this.drawnAt = drawnAt;
    this.setPlaying(undefined);
    this.identity = undefined;
    showIdentity(undefined);
    this.unfollow();
  }

  private cancel(): Promise<void> {
    this.setPlaying(undefined);
    return this.worker.call("cancel");
  }

  private step(): Promise<void> {
    return this.worker.call("advance", 1n << BigInt(this.exponent));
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
          await Promise.all([this.viewport.refresh(), beat]);
        }
      } finally {
        if (this.playing === playing) this.setPlaying(undefined);
      }
    });
  }

  private async reset(): Promise<void> {
    await this.run("Resetting", () => this.worker.call("reset"));
    await this.afterJump();
  }

  /** `+N` is so many generations on from here. */
  private async jump(text: string): Promise<void> {
    const count = toCount(text, "the generation");
    await this.run("Jumping", () => this.worker.call(text.startsWith("+") ? "advance" : "goTo", count));
    await this.afterJump();
  }

  /** Drops an identification that the jump has made stale, and brings the pattern back into view if it has left. */
  private async afterJump(): Promise<void> {
    await this.viewport.refresh();
    if (this.viewport.generation < this.drawnAt) this.patternChanged(this.viewport.generation);
    if (this.viewport.isPatternOutOfView) await this.viewport.fit();
  }

  private async identify(): Promise<Identification> {
    const identity = await this.run("Identifying", () => this.worker.call("identify"));
    await this.viewport.refresh();
    this.identity = identity;
    showIdentity(identity, this.viewport.generation);
    return identity;
  }

  private async follow(): Promise<void> {
    const resume = this.playing !== undefined && !this.identity;
    const { period, dx = 0n, dy = 0n } = this.identity ?? (await this.identify());
    if (period === undefined || (dx === 0n && dy === 0n)) {
      showNotice("There is nothing to follow: this is not known to be a spaceship or a puffer.");
      return;
    }
    this.viewport.motion = { period, dx, dy };
    setPressed("follow", true);
    if (this.viewport.isPatternOutOfView) await this.viewport.fit();
    if (resume) await this.play();
  }

  private unfollow(): void {
    this.viewport.motion = undefined;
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
    // The style sheet keeps the progress bar out of sight at first, so that a short task shows nothing.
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
    if (generation !== this.reached) void this.viewport.refresh();
    this.reached = generation;
  }
}
