// Putting a frame together. It only reads, so it can be done in the pauses of any job.
import { commonNames } from "../../analysis/objects/common-names.js";
import { bounds } from "../../pattern/bounds.js";
import type { Rect, Tree } from "../../pattern/tree.js";
import { paint, paletteOf, rgbaWords, stateColors } from "../../render/palette.js";
import { Scratch, sample } from "../../render/sample.js";
import { iconImages } from "../../render/states.js";
import { FRACTION_BITS, latticeFor, type Point, travelled } from "../shared/camera.js";
import { type Figures, type Frame, type FrameRequest, ICON_SIDE, type PatternInfo } from "../shared/frame.js";
import type { LayerRequest } from "../shared/layer.js";
import type { Clipboard } from "./clipboard.js";
import { LayerSampler } from "./frames.js";
import type { History } from "./history/history.js";
import { Inspector } from "./inspecting.js";
import { hasOwnTable } from "./user-rules.js";

export class Framer {
  private readonly sampler = new LayerSampler();
  private readonly inspector = new Inspector();
  private readonly scratch = new Scratch();
  /** The figures of the tree that was last drawn, which need no new count when only the camera has moved. */
  private measured?: { readonly tree: Tree; readonly population: bigint; readonly bounds: Rect | null };

  constructor(
    private readonly history: History,
    private readonly clipboard: Clipboard,
  ) {}

  frame(request: FrameRequest): Frame {
    const { id, universe } = this.history.chapter;
    const { camera, follow } = request;
    const figures = this.figures();
    const isFollowing = follow?.origin === figures.origin;
    const drift = isFollowing ? travelled(follow, follow.generation, figures.generation) : { x: 0n, y: 0n };
    const view = { ...request, camera: { ...camera, x: camera.x + drift.x, y: camera.y + drift.y } };
    return {
      figures,
      info: id === request.chapter ? undefined : this.info(),
      cells: this.sampler.layer(universe.world.tree, figures.bounds, view),
      drift,
      paste: request.paste && this.preview(request.paste, view),
      inspection: request.inspect && this.inspector.inspect(universe, request.inspect),
    };
  }

  private figures(): Figures {
    const { chapter, revision, undoable, redoable } = this.history;
    const { universe, store, step, link } = chapter;
    const { tree, generation } = universe.world;
    if (this.measured?.tree !== tree)
      this.measured = { tree, population: universe.population, bounds: universe.bounds };
    const { population, bounds } = this.measured;
    const place = { origin: step.origin.id, revision, link, undo: undoable?.label, redo: redoable?.label };
    return { generation, population, bounds, memory: store.bytes, ...place };
  }

  private info(): PatternInfo {
    const { id, title, store } = this.history.chapter;
    const { pattern, name, comments } = title;
    const { rule } = store;
    const colors = { dark: stateColors(rule, "dark"), light: stateColors(rule, "light") };
    const { stateNames, grid } = rule;
    const icons = { dark: iconImages(rule, "dark", ICON_SIDE), light: iconImages(rule, "light", ICON_SIDE) };
    const ofRule = { stateNames, colors, icons, grid, objectNames: commonNames(rule), hasOwnTable: hasOwnTable(rule) };
    return { chapter: id, pattern, name, comments, rule: rule.name, ...ofRule };
  }

  private preview(corner: Point, { camera, size, theme }: LayerRequest): Frame["paste"] {
    const tree = this.clipboard.floating?.tree;
    if (!tree) return undefined;
    const seen = { ...camera, x: camera.x - (corner.x << FRACTION_BITS), y: camera.y - (corner.y << FRACTION_BITS) };
    const lattice = latticeFor(seen, size, bounds(tree));
    const indices = sample(tree, lattice, this.scratch);
    const words = rgbaWords(paletteOf(stateColors(tree.store.rule, theme))).fill(0, 0, 1);
    const pixels = new Uint8ClampedArray(4 * indices.length);
    paint(new Int32Array(pixels.buffer), indices, words);
    return { lattice, pixels };
  }
}
