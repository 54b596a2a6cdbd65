import { type Command, InvalidArgumentError, Option } from "commander";
import { algorithmNames } from "../../algorithms/registry.js";
import { HashLifeError } from "../../base/errors.js";
import { MAX_THREADS, MIN_MEMORY } from "../../base/limits.js";
import { formatSize } from "../../base/print-numbers.js";
import { toBytes, toCount } from "../../base/read-numbers.js";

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

export function threadCount(text: string): number {
  const threads = smallCount(text);
  if (threads < 1 || threads > MAX_THREADS) throw new InvalidArgumentError(`expected 1 to ${MAX_THREADS}`);
  return threads;
}

function budget(text: string): number {
  const bytes = toBytes(text);
  if (bytes < MIN_MEMORY) throw new InvalidArgumentError(`expected at least ${formatSize(MIN_MEMORY)}`);
  return bytes;
}

export function seconds(text: string): number {
  const value = Number(text);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError("expected a number of seconds above 0");
  return value;
}

export function withRuleFolders(command: Command): Command {
  const append = (folder: string, earlier: string[] = []): string[] => [...earlier, folder];
  return command.option("--rules <dir>", "another folder to look for rules in; may be repeated", append);
}

export function withRuleOptions(command: Command): Command {
  const help = "a rule string, a rule's name or a rule file, in place of the pattern's own";
  return withRuleFolders(command.option("--rule <rule>", help));
}

export function withMemoryOption(command: Command): Command {
  return command.option("--memory <size>", "the engine's budget, such as 256M or 3G", parser(budget));
}

export function withLimitOptions(command: Command): Command {
  return withMemoryOption(command).option("--time-limit <seconds>", "stop cleanly after that long", seconds);
}

export function withEngineOptions(command: Command): Command {
  const algorithm = new Option("--algorithm <name>", "changes the speed, and never the result (default: auto)");
  return command
    .option("--threads <n>", "the most threads to use (default: one a core, up to 8)", threadCount)
    .addOption(algorithm.choices(algorithmNames()));
}

/** The options of every command that runs a pattern. */
export function withJobOptions(command: Command): Command {
  return withEngineOptions(withLimitOptions(command));
}

export function withJsonOption(command: Command): Command {
  return command.option("--json", "print one JSON object a line, and nothing else");
}

export function withExamples(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  hashlife ${example}`);
  return command.addHelpText("after", `\nExample${examples.length > 1 ? "s" : ""}:\n${lines.join("\n")}`);
}

export const PATTERN_HELP = "a file, - for standard input, a bundled pattern's name, or an apgcode";
export const OUTPUT_HELP =
  "write the result as .rle, .mc, .cells or .lif, each also with .gz; - is RLE on standard output";
export const EMBED_RULE_HELP = "put the rule's table after an RLE, so that the file needs no other";
export const CHECKPOINT_EVERY_HELP = "the time between checkpoints (default: 60)";
export const MAX_GENERATIONS_HELP = "look this far, whatever it costs (default: 2^26, within a bound on work)";

/** For a command whose whole result is a pattern. */
export function withOutputOptions(command: Command): Command {
  return command.requiredOption("-o, --output <file>", OUTPUT_HELP).option("--embed-rule", EMBED_RULE_HELP);
}
