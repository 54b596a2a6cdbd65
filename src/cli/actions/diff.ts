// What `diff` does.
import { type Difference, diffAsync } from "../../analysis/diff.js";
import { badInput, HashLifeError } from "../../base/errors.js";
import { runAsync, type Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import { checkWritable, writeAtomically } from "../../node/output.js";
import type { Universe } from "../../universe/universe.js";
import { raiseStatus, STATUSES } from "../shared/failures.js";
import type { OutputFlags } from "../shared/flags.js";
import { type Limits, withGrace, withProgressBar } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import { checkOneStandardInput, loadSecond } from "../shared/load-beside.js";
import { print, toJson, warn } from "../shared/print.js";
import { whileSaving } from "../shared/signals.js";
import { standardError, standardOutput } from "../shared/streams.js";
import { describeBounds } from "../shared/summary.js";

export interface DiffFlags extends OutputFlags {
  readonly align?: boolean;
}

type Encoder = (universe: Universe) => Work<string | Uint8Array>;

/** How to draw the picture that `output` names. None if it names a pattern file. */
async function encoderFor(output: string): Promise<Encoder | undefined> {
  if (/\.png$/i.test(output)) {
    const { drawingPng } = await import("../../render/png.js");
    return (universe) => drawingPng(universe, {});
  }
  if (/\.svg$/i.test(output)) {
    const { drawingSvg } = await import("../../render/svg.js");
    return (universe) => drawingSvg(universe, {});
  }
  if (/\.gif$/i.test(output)) {
    const { drawingGif } = await import("../../render/gif.js");
    return (universe) => drawingGif(universe, { frames: 1 });
  }
  try {
    if (output !== "-") (await import("../../node/write.js")).formatOf(output);
    return undefined;
  } catch (error) {
    if (!(error instanceof HashLifeError)) throw error;
    throw badInput(`${error.reason}; or for a picture, in .png, .svg or .gif`, { file: output });
  }
}

function describe({ equal, cells, bounds, dx, dy }: Difference): string {
  const shifted = dx === undefined ? "" : ` after a shift by (${dx}, ${dy})`;
  if (equal) return `equal${shifted}`;
  return `${formatInteger(cells)} ${cells === 1n ? "cell differs" : "cells differ"}${shifted}, in ${describeBounds(bounds)}`;
}

export async function diff(one: string, other: string, flags: DiffFlags, limits: Limits): Promise<void> {
  const { output, align } = flags;
  checkOneStandardInput([one, other]);
  const encode = output === undefined ? undefined : await encoderFor(output);
  if (output !== undefined) (encode ? checkWritable : (await import("../shared/save.js")).checkOutput)(output);
  const first = await loadPattern(one, flags, limits);
  const second = await loadSecond(other, first, flags, limits);
  const kind = output === undefined ? undefined : encode ? "sides" : "states";
  const { pattern, isBestShift, ...difference } = await withProgressBar(limits, (job) =>
    diffAsync(first, second, { ...job, align, pattern: kind }),
  );
  if (isBestShift === false) warn("the search for the best shift was cut short, so another may fit better");
  if (pattern && output !== undefined) {
    if (encode) writeAtomically(output, await whileSaving(() => runAsync(encode(pattern), withGrace(limits))));
    else await (await import("../shared/save.js")).writePattern(pattern, output, flags, withGrace(limits));
  }
  if (!difference.equal) raiseStatus(STATUSES["answered-no"]);
  print(
    flags.json ? toJson({ ...difference, ...(isBestShift === false && { isBestShift }) }) : describe(difference),
    output === "-" ? standardError : standardOutput,
  );
}
