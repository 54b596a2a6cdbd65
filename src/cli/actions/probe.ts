// What `probe` does.
import { checkJump } from "../../algorithms/jump.js";
import { type ProbeSample, probing } from "../../analysis/probe.js";
import { badInput, HashLifeError } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import type { Progress } from "../../base/job-options.js";
import { formatInteger } from "../../base/print-numbers.js";
import { checkWritable, type Sink, writingFile } from "../../node/output.js";
import type { Rect } from "../../pattern/tree.js";
import type { Universe } from "../../universe/universe.js";
import { asUsage } from "../shared/failures.js";
import type { Flags } from "../shared/flags.js";
import { type Limits, withProgressBar } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import { print, printable, toJson } from "../shared/print.js";
import { runAtReadersPace } from "../shared/reader-pace.js";
import { standardOutput } from "../shared/streams.js";

export interface ProbeFlags extends Flags {
  readonly at: ReadonlyArray<Pick<Rect, "x" | "y">>;
  readonly generations: bigint;
  readonly output?: string;
}

/** A way to write samples, a line each. */
interface Format {
  readonly heading?: string;
  line(sample: ProbeSample): string;
}

const CHARACTERS_AT_ONCE = 1 << 16;

/** Writes samples as they come, but several at a time. There may be more than memory could hold. */
class SampleWriter {
  private pending = "";
  private hasBegun = false;

  constructor(
    private readonly format: Format,
    private readonly write: (text: string) => void,
  ) {}

  add(sample: ProbeSample): void {
    const { heading, line } = this.format;
    if (!this.hasBegun && heading !== undefined) this.pending = `${heading}\n`;
    this.hasBegun = true;
    this.pending += `${line(sample)}\n`;
    if (this.pending.length >= CHARACTERS_AT_ONCE) this.flush();
  }

  flush(): void {
    const { pending } = this;
    this.pending = "";
    if (pending !== "") this.write(pending);
  }
}

function tableFormat({ generation }: Universe, { at, generations }: ProbeFlags): Format {
  const headings = [
    "generation".padStart(formatInteger(generation + generations).length),
    ...at.map(({ x, y }) => `${x},${y}`),
  ];
  const line = ({ generation, states }: ProbeSample): string =>
    [formatInteger(generation), ...states].map((value, i) => String(value).padStart(headings[i].length)).join("  ");
  return { heading: headings.join("  "), line };
}

function csvFormat({ at }: ProbeFlags): Format {
  const heading = ["generation", ...at.map(({ x, y }) => `x${x}y${y}`)].join(",");
  return { heading, line: ({ generation, states }) => `${generation},${states.join(",")}` };
}

export async function probe(pattern: string, flags: ProbeFlags, limits: Limits): Promise<void> {
  const { at, generations, output, json } = flags;
  asUsage(() => checkJump(generations), "-g");
  if (output !== undefined) {
    if (!/\.csv$/i.test(output)) throw badInput("unknown format: expected a name that ends in .csv", { file: output });
    checkWritable(output);
  }
  const universe = await loadPattern(pattern, flags, limits);
  const printed = json ? { line: toJson } : output === undefined ? tableFormat(universe, flags) : undefined;
  const writers = printed ? [new SampleWriter(printed, (text) => standardOutput.write(text))] : [];
  const readerLeft = new Error("standard output is closed");
  let count = 0;
  let stop: HashLifeError | undefined;

  function* takeSamples(file?: Sink): Work<void> {
    if (file) writers.push(new SampleWriter(csvFormat(flags), (text) => file(Buffer.from(text))));
    try {
      yield* probing(universe, at, generations, (sample) => {
        for (const writer of writers) writer.add(sample);
        count++;
      });
    } catch (error) {
      // A limit or a signal keeps the samples taken so far.
      if (!(error instanceof HashLifeError) || error.code === "bad-input" || count === 0) throw error;
      stop = error;
    }
    for (const writer of writers) writer.flush();
  }

  try {
    await withProgressBar(limits, (options) => {
      const onProgress = (progress: Progress): void => {
        // With no file to write either, further samples would go nowhere.
        if (output === undefined && standardOutput.isClosed) throw readerLeft;
        if (printed) writers[0].flush();
        // Lines that go to the terminal would run into the bar.
        if (!printed || !standardOutput.stream.isTTY) options.onProgress?.(progress);
      };
      return runAtReadersPace(output === undefined ? takeSamples() : writingFile(output, takeSamples), {
        ...options,
        onProgress,
      });
    });
  } catch (error) {
    if (error !== readerLeft) throw error;
  }
  if (output !== undefined && !json)
    print(`${printable(output)}: ${formatInteger(count)} ${count === 1 ? "sample" : "samples"}`);
  if (stop) throw stop;
}
