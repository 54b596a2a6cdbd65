import { type Command, Option } from "commander";
import { speedsMeant } from "../analysis/period/speed.js";
import { badInput } from "../base/errors.js";
import { formatInteger } from "../base/print-numbers.js";
import { toInteger } from "../base/read-numbers.js";
import { raiseStatus, STATUSES } from "./failures.js";
import type { Flags } from "./flags.js";
import { action, type Limits, withProgressBar } from "./job.js";
import { loadPattern } from "./load.js";
import {
  count,
  PATTERN_HELP,
  parser,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "./options.js";
import { print, printable, toJson } from "./print.js";

interface Displacement {
  readonly dx: bigint;
  readonly dy: bigint;
}

interface VerifyFlags extends Flags {
  readonly period: bigint;
  readonly displacement?: Displacement;
  readonly speed?: string;
}

function toDisplacement(text: string): Displacement {
  const parts = text.replace(/^\s*\((.*)\)\s*$/, "$1").split(",");
  if (parts.length !== 2) throw badInput("expected two numbers, such as 0,-250");
  return { dx: toInteger(parts[0], "DX"), dy: toInteger(parts[1], "DY") };
}

function toSpeed(text: string): string {
  speedsMeant(text);
  return text;
}

async function verify(file: string, flags: VerifyFlags, limits: Limits): Promise<void> {
  const { verifyAsync } = await import("../analysis/verify.js");
  const universe = await loadPattern(file, flags, limits);
  const claim = { period: flags.period, displacement: flags.displacement, speed: flags.speed };
  const result = await withProgressBar(limits, (options) => verifyAsync(universe, { ...options, ...claim }));
  const { verified, reason, dx, dy, speed } = result;
  if (!verified) raiseStatus(STATUSES["answered-no"]);
  if (flags.json) return print(toJson({ file, rule: universe.rule, ...result }));
  const motion = `period ${formatInteger(flags.period)}, ${speed ? `displacement (${dx}, ${dy}), ${speed}` : "stays in place"}`;
  print(printable(`${file}: ${verified ? `verified: ${motion}` : `not verified: ${reason}`}`));
}

export function addVerify(program: Command): void {
  const displacement = new Option("--displacement <dx,dy>", "the claimed shift in a period, signed: x right, y down")
    .argParser(parser(toDisplacement))
    .conflicts("speed");
  const command = program
    .command("verify")
    .description("prove a claimed period and speed; exit status 1 if the claim is false")
    .argument("<pattern>", PATTERN_HELP)
    .requiredOption("--period <p>", "the claimed least period", count)
    .addOption(displacement)
    .option("--speed <s>", "the claimed speed, in any direction: c/8, 31c/240, (2,1)c/6", parser(toSpeed))
    .action(action(verify));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "verify cordership --period 96 --speed c/12", "verify lwss --period 4 --displacement -2,0");
}
