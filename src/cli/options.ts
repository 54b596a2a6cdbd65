import { type Command, InvalidArgumentError } from "commander";
import { HashLifeError } from "../base/errors.js";
import { toBytes, toCount } from "../base/read-numbers.js";
import type { Flags } from "./flags.js";
import { reporting } from "./output.js";

/** Makes a parser for an option's value out of a function that throws the library's errors. */
export function parser<T>(parse: (text: string) => T): (text: string) => T {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof HashLifeError ? new InvalidArgumentError(error.message) : error;
    }
  };
}

/** An exact number, 0 or more, in any of its spellings. */
export const count: (text: string) => bigint = parser((text) => toCount(text, "it"));

export function smallCount(text: string): number {
  return Number(count(text));
}

export function seconds(text: string): number {
  const value = Number(text);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError("expected a number of seconds above 0");
  return value;
}

export function withRuleOptions(command: Command): Command {
  const append = (folder: string, earlier: string[] = []): string[] => [...earlier, folder];
  return command
    .option("--rule <rule>", "a rule string, a rule's name or a .rule file, in place of the pattern's own")
    .option("--rules <dir>", "another folder to look for rules in; may be repeated", append);
}

export function withMemoryOption(command: Command): Command {
  return command.option("--memory <size>", "the engine's budget, such as 256M or 3G", parser(toBytes));
}

export function withJobOptions(command: Command): Command {
  return withMemoryOption(command)
    .option("--threads <n>", "the most threads to use (default: one a core, up to 8)", smallCount)
    .option("--time-limit <seconds>", "stop cleanly after that long", seconds);
}

export function withJsonOption(command: Command): Command {
  return command.option("--json", "print one JSON object a line, and nothing else");
}

export function withExamples(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  hashlife ${example}`);
  return command.addHelpText("after", `\nExample${examples.length > 1 ? "s" : ""}:\n${lines.join("\n")}`);
}

/** The action of a command that takes one file, and reports its failure. */
export function action<F extends Flags>(
  work: (file: string, flags: F) => Promise<void>,
): (file: string, flags: F) => Promise<void> {
  return async (file, flags) => {
    await reporting(file, flags, () => work(file, flags));
  };
}

export const PATTERN_HELP = "a file, - for standard input, a bundled pattern's name, or an apgcode";
