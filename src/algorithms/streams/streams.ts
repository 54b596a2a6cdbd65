import type { Work } from "../../base/job.js";
import { padded, side, type Tree } from "../../pattern/tree.js";
import type { NodeId } from "../../store/node-id.js";
import { centreOf } from "../hashlife/step.js";
import { stepperOf } from "../hashlife/stepper.js";
import type { Algorithm } from "../seam/algorithm.js";
import { type Form, Layers } from "../seam/form.js";
import { advanceInPowersOfTwo } from "../seam/powers-of-two.js";
import type { World } from "../seam/world.js";
import { evidenceOf } from "./evidence.js";

/**
 * At this level, layers that are not apart are united and stepped as ordinary nodes. One lower makes 2.5 times as many
 * pairs, and Gemini 15% slower. One higher merges more of the tape, and the 0hd Demonoid makes 1.8 times as many nodes.
 */
const LAYER_LEVEL = 11;

/**
 * The two layers under roots at one place, of at least `lowest` level, whose centres hold all that the cells can affect
 * in 2^log2 generations.
 */
function layersWithRoom({ trees }: Layers, log2: number, lowest: number): Tree[] {
  let layers = [trees[0], trees[1] ?? { ...trees[0], node: 0 }];
  while (layers[0].level > Math.max(log2 + 1, lowest - 1)) {
    const smaller = halved(layers);
    if (!smaller) break;
    layers = smaller;
  }
  const { level } = layers[0];
  return layers.map((layer) => padded(layer, Math.max(0, log2 + 1 - level, lowest - 2 - level) + 2));
}

/** Both layers under roots half as wide, at one place, if there is a place at which they hold all of the cells. */
function halved(layers: readonly Tree[]): Tree[] | undefined {
  const [{ store, level, x, y }] = layers;
  const grandchild = ({ node }: Tree, column: number, row: number): NodeId =>
    store.child(store.child(node, (column >> 1) + (row & 2)), (column & 1) + 2 * (row & 1));
  const lines = [0, 1, 2, 3];
  const firstOfTwo = (isUsed: (line: number, across: number) => boolean): number | undefined =>
    [1, 0, 2].find((first) =>
      lines.every((line) => line === first || line === first + 1 || !lines.some((across) => isUsed(line, across))),
    );
  const left = firstOfTwo((column, row) => layers.some((layer) => grandchild(layer, column, row) !== 0));
  const top = firstOfTwo((row, column) => layers.some((layer) => grandchild(layer, column, row) !== 0));
  if (left === undefined || top === undefined) return undefined;
  const quarter = side(level - 2);
  return layers.map((layer) => {
    const [nw, ne, sw, se] = lines.map((q) => grandchild(layer, left + (q & 1), top + (q >> 1)));
    const node = store.join(nw, ne, sw, se);
    return { store, node, level: level - 1, x: x + BigInt(left) * quarter, y: y + BigInt(top) * quarter };
  });
}

function* stepLayers(world: World, log2: number, layerLevel: number, givesWay: () => boolean): Work<Form | undefined> {
  const { store } = world;
  const [forward, backward] = store.retryAfterCollectingSync(() =>
    layersWithRoom(world.form as Layers, log2, layerLevel),
  );
  const step = { nodes: [forward.node, backward.node], level: forward.level, log2, odd: false, layerLevel };
  const pair = yield* stepperOf(store).step(step, givesWay);
  if (pair === undefined) return undefined;
  return new Layers([centreOf(forward, store.child(pair, 0)), centreOf(backward, store.child(pair, 1))]);
}

/** The algorithm with another layer level, from 6 up. Small patterns reach all of its branches only with a low one. */
export function streamsAt(layerLevel: number, name = "streams"): Algorithm {
  return {
    name,
    refusal: ({ kernel, grid, reach }) => {
      if (kernel.kind !== "bits" || reach !== 1) return "it needs a rule of two states and range 1";
      if (kernel.odd) return "it needs a rule without B0, or with both B0 and S8";
      return grid && "it needs the unbounded plane";
    },
    pays: (world, isRunning) => evidenceOf(world, name).pays(world.store, isRunning, layerLevel),

    *advance(world, leg) {
      if (!(world.form instanceof Layers)) world.tree = yield* world.toTree();
      yield* advanceInPowersOfTwo(world, leg, (log2, givesWay) => stepLayers(world, log2, layerLevel, givesWay));
    },
  };
}

/** Keeps ships of opposite directions in two layers, so that streams which pass each other make no new nodes. */
export const STREAMS: Algorithm = streamsAt(LAYER_LEVEL);
