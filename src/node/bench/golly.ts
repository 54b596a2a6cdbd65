// Golly's command, bgolly, as a contender.
import { badInput } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import { alternates, type Rule, type RuleFamily } from "../../rules/model/rule.js";
import { type CommandLine, type Ended, runProcess } from "./process.js";
import type { Contender } from "./race.js";

const TWO_STATE = ["HashLife", "QuickLife"];
/** Golly 3 has no Super, and runs LifeHistory from a rule file. */
const MARKED = ["Super", "RuleLoader"];

/** The algorithms that may serve a family. Whether they do depends on the rule and on Golly's version. */
const CANDIDATES: Readonly<Record<RuleFamily, readonly string[]>> = {
  lifelike: TWO_STATE,
  isotropic: TWO_STATE,
  map: TWO_STATE,
  wolfram: TWO_STATE,
  generations: ["Generations"],
  history: MARKED,
  super: MARKED,
  investigator: MARKED,
  jvn: ["JvN"],
  ltl: ["Larger than Life"],
  table: ["RuleLoader"],
  tree: ["RuleLoader"],
};

export function readsMacrocell(algorithm: string): boolean {
  return algorithm !== "QuickLife" && algorithm !== "Larger than Life";
}

function candidatesFor(rule: Rule): readonly string[] {
  return CANDIDATES[rule.family].filter((algorithm) => algorithm !== "HashLife" || !alternates(rule));
}

/** Whether a rule that is built in here may need a rule file in Golly. */
export function mayNeedRuleFile(rule: Rule): boolean {
  return CANDIDATES[rule.family] === MARKED;
}

/** `folder` is where it looks for rule files. */
function commandFor(algorithm: string, folder: string, ...args: string[]): CommandLine {
  return ["bgolly", "-a", algorithm, "-s", `${folder}/`, ...args];
}

/** Those of Golly's algorithms that accept the rule: they load `probe`, which is a small pattern under it. */
export async function algorithmsServing(
  rule: Rule,
  folder: string,
  probe: string,
  signal: AbortSignal,
): Promise<string[]> {
  const serving: string[] = [];
  for (const algorithm of candidatesFor(rule)) {
    const command = commandFor(algorithm, folder, "-m", "0", probe);
    const { status } = await runProcess(command, signal).catch((error: NodeJS.ErrnoException) => {
      if (signal.aborted) throw error;
      const cause = error.code === "ENOENT" ? "it is not on the PATH" : error.message;
      throw badInput(`cannot run bgolly, which comes with Golly: ${cause}`);
    });
    if (status === 0) serving.push(algorithm);
  }
  return serving;
}

function lastLine({ stdout, stderr }: Ended): string {
  return (stdout.trim() || stderr.trim()).split("\n").at(-1)?.trim() ?? "";
}

export interface GollyRun {
  readonly file: string;
  /** Holds the rule's file, if it has one. */
  readonly folder: string;
  /** The generation to stop at, counting any that the file begins with. */
  readonly target: bigint;
  /** Bytes. */
  readonly memory: number;
}

export function gollyContender(
  algorithm: string,
  { file, folder, target, memory }: GollyRun,
): Omit<Contender, "patience"> {
  const args = ["-M", `${Math.ceil(memory / 2 ** 20)}`, "-m", `${target}`, file];
  const succeeded = (ended: Ended): Ended => {
    if (ended.status === 0) return ended;
    throw badInput(`bgolly's ${algorithm} ended with status ${ended.status}, after ${quote(lastLine(ended))}`);
  };
  return {
    label: { program: "bgolly", algorithm, threads: 1 },
    // It is timed in silence, since otherwise it counts the cells after each step: on a bounded grid, each generation.
    async run(signal) {
      const command = commandFor(algorithm, folder, "-q", "-q", ...args);
      const { seconds, residentMemory } = succeeded(await runProcess(command, signal, true));
      return { seconds, residentMemory };
    },
    async count(signal) {
      const line = lastLine(succeeded(await runProcess(commandFor(algorithm, folder, ...args), signal)));
      const [, generation, population] = /^(\d+): (\d+)$/.exec(line.replaceAll(",", "")) ?? [];
      if (generation === `${target}`) return BigInt(population);
      throw badInput(`bgolly's ${algorithm} ended with ${quote(line)}: expected the population at ${target}`);
    },
  };
}
