import cliProgress from "cli-progress";
import type { Progress } from "../../base/job-options.js";
import { abbreviate, formatSize } from "../../base/print-numbers.js";

/** A job that is over sooner shows no bar. */
const QUIET_SECONDS = 0.4;
const STEPS = 1000;

function clock(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(1)}s`;
  const twoDigits = (value: number): string => String(Math.floor(value % 60)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

/** One line on standard error, which is gone when the job ends. */
export class ProgressBar {
  private bar?: cliProgress.SingleBar;

  readonly show = ({ generation, fraction, seconds, memory }: Progress): void => {
    if (seconds < QUIET_SECONDS) return;
    const percent = `${(100 * (fraction ?? 0)).toFixed(1)}%`;
    const fields = {
      percent,
      generation: abbreviate(generation, 12),
      time: clock(seconds),
      memory: formatSize(memory),
    };
    if (!this.bar) {
      const format = `${fraction === undefined ? "searching" : "{bar} {percent}"}  generation {generation}  {time}  {memory}`;
      const options = { format, barsize: 24, clearOnComplete: true, linewrap: true, gracefulExit: false };
      this.bar = new cliProgress.SingleBar(options, cliProgress.Presets.shades_classic);
      this.bar.start(STEPS, 0, fields);
    }
    this.bar.update(STEPS * (fraction ?? 0), fields);
  };

  clear(): void {
    this.bar?.stop();
  }
}
