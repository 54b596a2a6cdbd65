// Golly's command, bgolly, as a contender.
import { join } from "node:path";
import { badInput } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import { withoutGrid } from "../../formats/embedded-rule.js";
import { alternates, type Rule, type RuleFamily } from "../../rules/model/rule.js";
import { writeAtomically } from "../output.js";
import { ruleSourcesFor } from "../rule-folders.js";
import type { Copies } from "./copies.js";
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

function commandFor(algorithm: string, copies: Copies, ...args: string[]): CommandLine {
  return ["bgolly", "-a", algorithm, "-s", `${copies.folder}/`, ...args];
}

/** Those of Golly's algorithms that accept the rule. This also puts the rule's file where they will look for it. */
export async function algorithmsServing(copies: Copies, signal: AbortSignal): Promise<string[]> {
  const { rule } = copies;
  if (rule.source) copies.ruleFile();
  else if (CANDIDATES[rule.family] === MARKED) {
    const name = withoutGrid(rule.name);
    const [found] = ruleSourcesFor(undefined, []).flatMap((source) => source.find(name) ?? []);
    if (found) copies.ruleFile(found.text);
  }
  const probe = join(copies.folder, "probe.rle");
  writeAtomically(probe, `x = 1, y = 1, rule = ${rule.name}\no!\n`);
  const serving: string[] = [];
  for (const algorithm of candidatesFor(rule)) {
    const { status } = await runProcess(commandFor(algorithm, copies, "-m", "0", probe), signal).catch((error) => {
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
  readonly generations: bigint;
  /** Bytes. */
  readonly memory: number;
}

export function gollyContender(
  algorithm: string,
  copies: Copies,
  { file, generations, memory }: GollyRun,
): Omit<Contender, "patience"> {
  const target = copies.generation + generations;
  const args = ["-M", `${Math.ceil(memory / 2 ** 20)}`, "-m", `${target}`, file];
  const succeeded = (ended: Ended): Ended => {
    if (ended.status === 0) return ended;
    throw badInput(`bgolly's ${algorithm} ended with status ${ended.status}, after ${quote(lastLine(ended))}`);
  };
  return {
    label: { program: "bgolly", algorithm, threads: 1 },
    // It is timed in silence, since otherwise it counts the cells after each step: on a bounded grid, each generation.
    async run(signal) {
      const command = commandFor(algorithm, copies, "-q", "-q", ...args);
      const { seconds, residentMemory } = succeeded(await runProcess(command, signal, true));
      return { seconds, residentMemory };
    },
    async count(signal) {
      const line = lastLine(succeeded(await runProcess(commandFor(algorithm, copies, ...args), signal)));
      const [, generation, population] = /^(\d+): (\d+)$/.exec(line.replaceAll(",", "")) ?? [];
      if (generation === `${target}`) return BigInt(population);
      throw badInput(`bgolly's ${algorithm} ended with ${quote(line)}: expected the population at ${target}`);
    },
  };
}
