import { HashLifeError } from "../base/errors.js";
import { isFile } from "../node/files.js";
import { checkOutput, writeUniverse } from "../node/write.js";
import type { Universe } from "../universe/universe.js";
import type { Flags } from "./flags.js";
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

/** Writes a state that took work to reach. If its format cannot hold it, it is kept as a macrocell file all the same. */
function writeOrRescue(universe: Universe, flags: OutputFlags): void {
  try {
    write(universe, flags);
  } catch (error) {
    // A failure of the disk names its file, and would only happen again.
    const rescue = `${flags.output}.mc`;
    if (!(error instanceof HashLifeError) || error.file !== undefined || flags.output === "-" || isFile(rescue))
      throw error;
    writeUniverse(universe, rescue);
    print(`generation ${universe.generation} is saved in ${rescue} instead`, process.stderr);
    throw error;
  }
}

function keepStopped(universe: Universe, flags: OutputFlags): void {
  try {
    writeOrRescue(universe, flags);
    if (flags.output !== "-") print(`generation ${universe.generation} is saved in ${flags.output}`, process.stderr);
  } catch (error) {
    if (!(error instanceof HashLifeError)) throw error;
    warn(error.message);
  }
}

function summarise(universe: Universe, flags: OutputFlags, started: number): void {
  printSummary(universe, started, flags, flags.output === "-" ? process.stderr : process.stdout);
}

/** Writes the universe as it is, and its summary. */
export function writeAndSummarise(universe: Universe, flags: OutputFlags, started: number): void {
  write(universe, flags);
  summarise(universe, flags, started);
}

/** Does `work`, then writes the universe and its summary. If a limit or a signal stops it, that state is written. */
export async function finish(
  universe: Universe,
  flags: OutputFlags,
  started: number,
  work: () => Promise<unknown>,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    const stopped = error instanceof HashLifeError && error.generation !== undefined;
    if (stopped && flags.output !== undefined) keepStopped(universe, flags);
    throw error;
  }
  try {
    writeOrRescue(universe, flags);
  } catch (error) {
    // The figures of a long run are not lost with its file.
    printSummary(universe, started, { json: false }, process.stderr);
    throw error;
  }
  summarise(universe, flags, started);
}
