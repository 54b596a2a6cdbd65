// This program as a contender. Each run is a process of `hashlife run`: only so does it start with no memory left over
// from the run before, and with no code that the run before has made faster.
import { namedAlgorithm } from "../../algorithms/registry.js";
import { type ErrorCode, HashLifeError } from "../../base/errors.js";
import { host } from "../../base/host.js";
import type { Rule } from "../../rules/model/rule.js";
import { type Ended, runProcess } from "./process.js";
import type { Contender } from "./race.js";

export interface Setting {
  readonly algorithm?: string;
  readonly threads?: number;
  /** The command's script, if it is that of another build. */
  readonly script?: string;
  /** A run is abandoned once it has taken this many times as long as the first setting's. */
  readonly patience?: number;
}

/** The JSON of `hashlife run`. */
interface Printed {
  readonly population: string;
  readonly stats: Readonly<Record<"seconds" | "loadSeconds" | "nodesCreated" | "peakMemory", number>>;
  readonly error?: { readonly code: ErrorCode | "internal-error"; readonly message: string };
}

/** The command-line option with this value, if there is one. */
export function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [`--${name}=${value}`];
}

function printedBy({ status, stdout, stderr }: Ended, file: string): Printed {
  const printed = stdout.startsWith("{") ? (JSON.parse(stdout) as Printed) : undefined;
  if (status === 0 && printed) return printed;
  if (status === "SIGINT" || status === "SIGTERM") throw new HashLifeError("interrupted", "interrupted");
  // GNU time turns the signal into a status.
  if (status === "SIGKILL" || status === 137) {
    throw new HashLifeError("memory-limit", "the run was killed, as when the system is out of memory");
  }
  const { code = "internal-error", message = "" } = printed?.error ?? {};
  if (code === "internal-error") throw new Error(`a run ended with status ${status}: ${stderr.trim()}`);
  throw new HashLifeError(code, message.startsWith(`${file}: `) ? message.slice(file.length + 2) : message);
}

export interface OurRun {
  /** The script of this build's command. */
  readonly script: string;
  readonly file: string;
  readonly rule: Rule;
  /** Those of `hashlife run` that are the same under every setting. */
  readonly flags: readonly string[];
  readonly timesProcess: boolean;
}

export function ourContender(setting: Setting, run: OurRun): Contender {
  const { file, rule, flags, timesProcess } = run;
  const { algorithm = "auto", threads = host.defaultThreads(), script = run.script } = setting;
  const chosen = [...flag("algorithm", setting.algorithm), ...flag("threads", setting.threads)];
  return {
    label: { program: "hashlife", algorithm, threads },
    patience: (first) => first * (setting.patience ?? Infinity),
    async run(signal) {
      namedAlgorithm(algorithm, rule);
      const args = ["run", "--json", ...flags, ...chosen, "--", file];
      const ended = await runProcess([process.execPath, script, ...args], signal, timesProcess);
      const { population, stats } = printedBy(ended, file);
      const { seconds } = timesProcess ? ended : stats;
      return { ...stats, seconds, population: BigInt(population), residentMemory: ended.residentMemory };
    },
  };
}
