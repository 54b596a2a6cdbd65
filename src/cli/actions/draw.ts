// What `render` does.

import { badInput } from "../../base/errors.js";
import { runAsync, type Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import { checkWritable, writeAtomically } from "../../node/output.js";
import type { Rect } from "../../pattern/tree.js";
import type { AnimationOptions } from "../../render/animation.js";
import { checkGif, drawingGif, type GifOptions } from "../../render/gif.js";
import type { Theme } from "../../render/palette.js";
import { drawingPng } from "../../render/png.js";
import { drawingSvg } from "../../render/svg.js";
import { drawingText } from "../../render/text.js";
import type { Universe } from "../../universe/universe.js";
import { asUsage, UsageError } from "../shared/failures.js";
import type { Flags } from "../shared/flags.js";
import { type Limits, withGrace, withProgressBar } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import { print, printable, toJson, warn } from "../shared/print.js";
import { whileSaving } from "../shared/signals.js";
import { standardOutput } from "../shared/streams.js";

export interface RenderFlags extends Flags, AnimationOptions {
  readonly generations?: bigint;
  readonly output?: string;
  readonly size?: { readonly width?: number; readonly height?: number };
  readonly region?: Rect;
  readonly theme?: Theme;
  readonly icons?: boolean;
  readonly legend?: boolean;
}

type Encoder = (universe: Universe, options: GifOptions) => Work<string | Uint8Array>;

const ENCODERS = new Map<string | undefined, Encoder>([
  ["png", drawingPng],
  ["svg", drawingSvg],
  ["gif", drawingGif],
]);

function forTerminal(universe: Universe, { width, height, region, theme, legend }: GifOptions): Work<string> {
  const { isTTY, columns, rows } = standardOutput.stream;
  // Two lines are left for the command and the next prompt.
  const room = isTTY && columns > 0 && rows > 2 ? { columns, rows: rows - 2 } : { columns: 80, rows: 40 };
  const colorDepth = isTTY ? standardOutput.stream.getColorDepth() : 1;
  return drawingText(universe, {
    columns: width ?? room.columns,
    rows: height ?? room.rows,
    region,
    theme,
    legend,
    colorDepth,
  });
}

/** Refuses a bad request before any work is done. */
function encoderFor({ output, json, frames, step, delay, follow, maxGenerations }: RenderFlags): Encoder {
  const encoder = output === undefined ? forTerminal : ENCODERS.get(/\.(\w+)$/.exec(output)?.[1].toLowerCase());
  if (!encoder) throw badInput("unknown format: expected a name that ends in .png, .svg or .gif", { file: output });
  const isAnimated = follow === false || (frames ?? step ?? delay ?? maxGenerations) !== undefined;
  if (isAnimated && encoder !== drawingGif) {
    throw new UsageError("--frames, --step, --delay, --no-follow and --max-generations need -o FILE.gif");
  }
  if (output !== undefined) checkWritable(output);
  else if (json) throw new UsageError("--json needs -o FILE, since the picture would go to standard output");
  return encoder;
}

export async function draw(pattern: string, flags: RenderFlags, limits: Limits): Promise<void> {
  const { output, size, generations = 0n } = flags;
  const encode = encoderFor(flags);
  const options: GifOptions = { ...flags, ...size, onWarning: warn };
  asUsage(() => checkGif(options));
  const universe = await loadPattern(pattern, flags, limits);
  const picture = await withProgressBar(limits, async (job) => {
    await universe.advanceAsync(generations, job);
    const drawing = encode(universe, options);
    // An animation goes on running the pattern. Drawing a still to a file is only the writing of a result.
    return encode === drawingGif || output === undefined
      ? runAsync(drawing, job)
      : whileSaving(() => runAsync(drawing, withGrace(limits)));
  });
  if (output === undefined) {
    standardOutput.write(picture);
    return;
  }
  writeAtomically(output, picture);
  const { rule, ruleSource, generation, population, bounds } = universe;
  if (flags.json) print(toJson({ output, rule, ruleSource, generation, population, bounds }));
  else print(`${printable(output)}: generation ${formatInteger(generation)}, population ${formatInteger(population)}`);
}
