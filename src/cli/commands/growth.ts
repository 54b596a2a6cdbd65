import type { Command } from "commander";
import type { GrowthSample } from "../../analysis/growth.js";
import { badInput } from "../../base/errors.js";
import type { Progress } from "../../base/job-options.js";
import { checkWritable, writeAtomically } from "../../node/output.js";
import type { Rect } from "../../pattern/tree.js";
import { asUsage } from "../shared/failures.js";
import type { Flags } from "../shared/flags.js";
import { action, type Limits, withProgressBar } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import {
  count,
  PATTERN_HELP,
  smallCount,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "../shared/options.js";
import { region } from "../shared/places.js";
import { print, printable, toJson } from "../shared/print.js";
import { standardOutput } from "../shared/streams.js";

interface GrowthFlags extends Flags {
  readonly generations: bigint;
  readonly samples?: number;
  readonly log?: boolean;
  readonly region?: Rect;
  readonly output?: string;
}

const PLOT_SAMPLES = 201;

async function sampleGrowth(pattern: string, flags: GrowthFlags, limits: Limits): Promise<void> {
  const { generations, log, region, output, json } = flags;
  const plotted = /\.svg$/i.test(output ?? "");
  if (output !== undefined) {
    if (!plotted && !/\.csv$/i.test(output)) {
      throw badInput("unknown format: expected a name that ends in .csv or .svg", { file: output });
    }
    checkWritable(output);
  }
  const { checkSamples, growthAsync } = await import("../../analysis/growth.js");
  const { plotGrowth } = await import("../../render/plot.js");
  const { stateStyles } = await import("../../render/states.js");
  const { csv, table } = await import("../actions/growth-tables.js");
  const samples = flags.samples ?? (plotted ? PLOT_SAMPLES : undefined);
  if (samples !== undefined) asUsage(() => checkSamples(samples), "--samples");
  const universe = await loadPattern(pattern, flags, limits);

  const taken: GrowthSample[] = [];
  const readerLeft = new Error("standard output is closed");
  const onSample = (sample: GrowthSample): void => {
    taken.push(sample);
    if (json) print(toJson(sample));
  };
  const report = (): void => {
    const title = `${universe.name ?? pattern} (${universe.rule})`;
    const states = stateStyles(universe);
    const names = states.map(({ name }) => name);
    try {
      if (output !== undefined)
        writeAtomically(output, plotted ? plotGrowth(taken, { log, title, states }) : csv(taken));
    } catch (error) {
      // The samples are not lost with their file.
      if (!json) print(table(taken, names));
      throw error;
    }
    if (!json) print(output === undefined ? table(taken, names) : `${printable(output)}: ${taken.length} samples`);
  };
  try {
    await withProgressBar(limits, (options) => {
      const onProgress = (progress: Progress): void => {
        // With no file to write either, further samples would go nowhere.
        if (output === undefined && standardOutput.isClosed) throw readerLeft;
        options.onProgress?.(progress);
      };
      return growthAsync(universe, generations, { ...options, samples, log, region, onSample, onProgress });
    });
  } catch (error) {
    if (error !== readerLeft) throw error;
  } finally {
    // A limit or a signal keeps the samples taken so far.
    if (taken.length > 0) report();
  }
}

export function addGrowth(program: Command): void {
  const command = program
    .command("growth")
    .description("sample the population and bounding box over time, as a table, a CSV file or a plot")
    .argument("<pattern>", PATTERN_HELP)
    .requiredOption("-g, --generations <n>", "steps from the loaded state to the last sample", count)
    .option("--samples <k>", `how many, counting both ends (default: 21, or ${PLOT_SAMPLES} for a plot)`, smallCount)
    .option("--log", "space the samples by equal ratios, and plot on logarithmic axes")
    .option("--region <X,Y,W,H>", "count and bound only the cells there", region)
    .option("-o, --output <file>", "a .csv file, or a plot as an .svg file")
    .action(action(sampleGrowth));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "growth acorn -g 6000", "growth max -g 1e12 --log -o max.svg");
}
