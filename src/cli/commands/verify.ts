import { type Command, Option } from "commander";
import { speedsMeant } from "../../analysis/period/speed.js";
import type { Verification, VerifyOptions } from "../../analysis/verify.js";
import { badInput } from "../../base/errors.js";
import { formatInteger } from "../../base/print-numbers.js";
import { toInteger } from "../../base/read-numbers.js";
import { type BatchFlags, forEachPattern, type Subject, withPatterns } from "../shared/batch.js";
import { raiseStatus, STATUSES } from "../shared/failures.js";
import { withProgressBar } from "../shared/job.js";
import { count, parser, withExamples, withJobOptions, withJsonOption, withRuleOptions } from "../shared/options.js";
import { print, printable } from "../shared/print.js";

interface Displacement {
  readonly dx: bigint;
  readonly dy: bigint;
}

interface VerifyFlags extends BatchFlags {
  readonly period?: bigint;
  readonly kind?: VerifyOptions["kind"];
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

/** The options, and for what they leave open, the pattern's own line of a database. With --period that is not asked. */
function claimOf({ claim }: Subject, { period, displacement, speed, kind }: VerifyFlags): VerifyOptions {
  if (period !== undefined) return { period, displacement, speed, kind };
  if (!claim) throw badInput("this pattern states no period, as a line of a 5S database would: give --period");
  return displacement || speed ? { period: claim.period, displacement, speed, kind } : { ...claim, kind };
}

function describeProof({ kind, period = 0n, dx, dy, speed, start = 0n }: Verification, output?: string): string {
  const parts = [
    ...(kind ? [kind] : []),
    `period ${formatInteger(period)}`,
    speed ? `displacement (${dx}, ${dy}), ${speed}` : "stays in place",
    ...(start > 0n ? [`after ${formatInteger(start)} generation${start === 1n ? "" : "s"}`] : []),
  ];
  return `verified: ${parts.join(", ")}${output ? `: ${output}` : ""}`;
}

function describeFailure({ reason, mismatch }: Verification): string {
  if (!mismatch?.bounds) return `not verified: ${reason}`;
  const { x, y, width, height } = mismatch.bounds;
  const cells = mismatch.cells === 1n ? "1 cell differs" : `${formatInteger(mismatch.cells)} cells differ`;
  return `not verified: ${reason}; ${cells}, in ${formatInteger(width)} x ${formatInteger(height)} at (${x}, ${y})`;
}

async function verify(subject: Subject, flags: VerifyFlags): Promise<void> {
  const { verifyAsync } = await import("../../analysis/verify.js");
  const { describeOutput } = await import("../actions/output-words.js");
  const { universe, limits, label } = subject;
  const claim = claimOf(subject, flags);
  const result = await withProgressBar(limits, (options) => verifyAsync(universe, { ...options, ...claim }));
  if (!result.verified) raiseStatus(STATUSES["answered-no"]);
  if (flags.json) return subject.printJson(result);
  const output = result.output && describeOutput(result.output, universe);
  print(printable(`${label}: ${result.verified ? describeProof(result, output) : describeFailure(result)}`));
}

export function addVerify(program: Command): void {
  const displacement = new Option("--displacement <dx,dy>", "the claimed shift in a period, signed: x right, y down")
    .argParser(parser(toDisplacement))
    .conflicts("speed");
  const kind = new Option("--kind <kind>", "claim a gun or a puffer, whose engine has that period and speed");
  const command: Command = withPatterns(program.command("verify"))
    .description("prove a claimed period and speed; exit status 1 if the claim is false")
    .option("--period <p>", "the claimed least period; with --all, each line of a 5S database has its own", count)
    .addOption(displacement)
    .option("--speed <s>", "the claimed speed, in any direction: c/8, 31c/240, (2,1)c/6", parser(toSpeed))
    .addOption(kind.choices(["gun", "puffer"]))
    .action((files: string[], flags: VerifyFlags) => {
      if (flags.period === undefined && !flags.all)
        command.error("error: required option '--period <p>' not specified");
      return forEachPattern(files, flags, (subject) => verify(subject, flags));
    });
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(
    command,
    "verify cordership --period 96 --speed c/12",
    "verify lwss --period 4 --displacement -2,0",
    "verify gosper-gun --kind gun --period 30",
    "verify --all ships.sss",
  );
}
