// Larger than Life, on tiles of bytes. src/core/tiles/range.ts steps them, with the running sums that HashLife uses too.
import { EFFORT_PER_NODE } from "../../../core/kernels/range-layout.js";
import type { RangeKernel } from "../../../rules/model/range-kernel.js";
import { reachOf } from "../../../rules/range/neighborhoods.js";
import { log2Above, RangeWorkspace } from "../../../store/range-workspace.js";
import type { ByteKind } from "./kind.js";

/** A tile is four times as wide as the reach, within these bounds. In a narrower one, most of the work is on its halo. */
const LEAST_LEVEL = 6;
const MOST_LEVEL = 9;

export function rangeKind(kernel: RangeKernel): ByteKind {
  const reach = reachOf(kernel.neighborhood);
  const level = Math.max(LEAST_LEVEL, Math.min(MOST_LEVEL, log2Above(reach) + 2));
  const side = 2 ** level;
  const workspace = new RangeWorkspace(kernel, side + 2 * reach);
  const rowEffort = 1 + ((side + reach) * workspace.cellEffort) / 1024;
  return {
    cells: "bytes",
    level,
    cost: ((side + 2 * kernel.neighborhood.range) * rowEffort) / EFFORT_PER_NODE,
    scratchBytes: 4 * workspace.capacity,
    kernel({ memory, corner, stride, result, scratch, engine }) {
      workspace.reset(new Int32Array(memory.buffer, scratch));
      return (odd) => engine().stepRange(scratch, corner, stride, result, odd);
    },
  };
}
