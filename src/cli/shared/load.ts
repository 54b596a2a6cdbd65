import { dirname } from "node:path";
import type { Readable } from "node:stream";
import QuickLRU from "quick-lru";
import { badInput, HashLifeError } from "../../base/errors.js";
import { oneOf } from "../../base/wording.js";
import { isApgcode } from "../../formats/apgcode.js";
import { withoutGrid } from "../../formats/embedded-rule.js";
import { checkTextSize } from "../../formats/limits.js";
import { isFolder, readBytes, statOf } from "../../node/files.js";
import { InputBuffer } from "../../node/input-buffer.js";
import { parseOptionsFor } from "../../node/read.js";
import { RuleFileBuffer } from "../../node/rule-folders.js";
import type { RuleFile } from "../../rules/model/rule.js";
import { bundledPatterns } from "../../universe/bundled.js";
import { budgetOf, type ParseOptions } from "../../universe/options.js";
import { Universe } from "../../universe/universe.js";
import { UsageError } from "./failures.js";
import type { Flags } from "./flags.js";
import type { Limits } from "./job.js";
import { drain, streamAt } from "./pipes.js";
import { warn } from "./print.js";
import { countedAsLoading } from "./stats.js";

const STANDARD_INPUT = "standard input";

interface Input {
  readonly data: string | Uint8Array;
  /** What to call it in messages. */
  readonly file: string;
  /** Where to look for its rule first. */
  readonly folder?: string;
}

/** Reads a stream whole. Of one that is too large for a budget of `memory` bytes, no more is kept than fits. */
export async function readStream(stream: Readable, file: string, memory: number, limits: Limits): Promise<Uint8Array> {
  const input = new InputBuffer(file, memory);
  await drain(stream, file, limits, (chunk) => input.add(chunk));
  return input.bytes();
}

/** By the value of `--rule`. A pipe can be read only once, and every pattern of a batch needs the rule. */
const pipedRules = new Map<string, RuleFile>();

/** The rule file that `--rule` names, with or without a grid after it, if that is a pipe. */
export async function pipedRule(rule: string, limits: Limits): Promise<RuleFile | undefined> {
  const file = statOf(rule) ? rule : withoutGrid(rule);
  const stream = pipedRules.has(rule) ? undefined : streamAt(file);
  if (stream) {
    const buffer = new RuleFileBuffer(file);
    await drain(stream, file, limits, (chunk) => buffer.add(chunk));
    pipedRules.set(rule, buffer.ruleFile());
  }
  return pipedRules.get(rule);
}

/** The warnings of the last few loads. Every pattern of a batch may load the same doubtful rule. */
const warned = new QuickLRU<string, true>({ maxSize: 1024 });

export function warnOnce(message: string): void {
  if (!warned.get(message)) warn(message);
  warned.set(message, true);
}

/** What a `<pattern>` argument names. A file comes before a bundled pattern of the same name. */
async function inputOf(argument: string, memory: number, limits: Limits): Promise<Input> {
  if (argument === "-") {
    const stats = statOf(0);
    if (stats?.isFile()) checkTextSize(Number(stats.size), memory, STANDARD_INPUT);
    return { data: await readStream(process.stdin, STANDARD_INPUT, memory, limits), file: STANDARD_INPUT, folder: "." };
  }
  const stats = statOf(argument);
  if (stats && !stats.isDirectory()) {
    const place = { file: argument, folder: dirname(argument) };
    const stream = streamAt(argument);
    return {
      data: stream ? await readStream(stream, argument, memory, limits) : readBytes(argument, memory),
      ...place,
    };
  }
  const name = argument.toLowerCase().replaceAll(" ", "-");
  const bundled = bundledPatterns.find((pattern) => pattern.name === name);
  if (bundled) return { data: bundled.rle, file: argument };
  if (isApgcode(argument)) return { data: argument, file: argument };
  const reason = isFolder(argument)
    ? "this is a folder: expected a pattern file"
    : "no such file, and it is neither an apgcode nor a bundled pattern (hashlife list shows those)";
  throw badInput(reason, { file: argument });
}

/** Errors in a pattern or a rule file name that file. Bad input that names none came from an option. */
export function blameOption(error: unknown, { rule, algorithm = "auto" }: Flags): unknown {
  if (!(error instanceof HashLifeError) || error.code !== "bad-input" || error.file !== undefined) return error;
  // Commander has checked the other options.
  const suspects = [...(rule === undefined ? [] : ["--rule"]), ...(algorithm === "auto" ? [] : ["--algorithm"])];
  return suspects.length === 0 ? error : new UsageError(`${oneOf(suspects)}: ${error.reason}`);
}

/** What a `<pattern>` argument holds, and the options to parse it with. */
export async function readArgument(
  argument: string,
  flags: Flags,
  limits: Limits,
): Promise<[Input["data"], ParseOptions]> {
  const { rule, rules: ruleFolders, memory, threads, algorithm } = flags;
  const { data, file, folder } = await inputOf(argument, budgetOf({ memory }), limits);
  const piped = rule === undefined ? undefined : await pipedRule(rule, limits);
  const options = { file, rule, ruleFolders, memory, threads, algorithm, onWarning: warnOnce };
  return [data, parseOptionsFor(folder, options, piped)];
}

export function loadPattern(
  argument: string,
  flags: Flags,
  limits: Limits,
  extra: ParseOptions = {},
): Promise<Universe> {
  return countedAsLoading(limits, async () => {
    const [data, options] = await readArgument(argument, flags, limits);
    try {
      return await Universe.parseAsync(data, { ...options, ...limits, ...extra });
    } catch (error) {
      throw blameOption(error, flags);
    }
  });
}
