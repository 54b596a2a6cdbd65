import { HashLifeError } from "../errors.js";
import { checkOutput, writeUniverse } from "../node/write.js";
import type { Universe } from "../universe.js";
import type { Flags } from "./options.js";
import { print, warn } from "./output.js";
import { printSummary } from "./summary.js";

export interface OutputFlags extends Flags {
  readonly output?: string;
  readonly embedRule?: boolean;
}

export const OUTPUT_HELP =
  "write the result as .rle, .mc, .cells or .lif, each also with .gz; - is RLE on standard output";
export const EMBED_RULE_HELP = "put the rule's table after an RLE, so that the file needs no other";

/** Reports a bad output path before any work is done. */
export function checkOutputFlag({ output }: OutputFlags): void {
  if (output !== undefined && output !== "-") checkOutput(output);
}

function write(universe: Universe, { output, embedRule }: OutputFlags): void {
  if (output === "-") process.stdout.write(universe.write("rle", { embedRule, onWarning: warn }));
  else if (output !== undefined) writeUniverse(universe, output, { embedRule, onWarning: warn });
}

/** Does `work`, then writes the universe and its summary. If a limit or a signal stops it, that state is written. */
export async function finish(
  universe: Universe,
  flags: OutputFlags,
  started: number,
  work?: () => Promise<unknown>,
): Promise<void> {
  try {
    await work?.();
  } catch (error) {
    if (!(error instanceof HashLifeError) || error.generation === undefined || flags.output === undefined) throw error;
    try {
      write(universe, flags);
      if (flags.output !== "-") print(`generation ${universe.generation} is saved in ${flags.output}`, process.stderr);
    } catch (failure) {
      if (!(failure instanceof HashLifeError)) throw failure;
      warn(failure.message);
    }
    throw error;
  }
  try {
    write(universe, flags);
  } catch (error) {
    // The figures of a long run are not lost with its file.
    if (work && error instanceof HashLifeError) printSummary(universe, started, { json: false }, process.stderr);
    throw error;
  }
  printSummary(universe, started, flags, flags.output === "-" ? process.stderr : process.stdout);
}
