// Edits of the selection, and copying and pasting.
import { runAsync, type Work } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import { crop } from "../../pattern/crop.js";
import type { Rect, Tree } from "../../pattern/tree.js";
import { checkOnGrid, onGrid } from "../../universe/grid.js";
import type { Point } from "../shared/camera.js";
import { type Calls, type Outcome, type PasteMode, type RegionEdit, rectAround } from "../shared/protocol.js";
import type { Clipboard } from "./clipboard.js";
import { randomCells } from "./random-fill.js";
import { cleared, pieceOf, turned, turnedRegion, withPiece } from "./regions.js";
import { countOfCells } from "./rule-change.js";
import type { Workspace } from "./workspace.js";

const LABELS: Readonly<Record<RegionEdit, string>> = {
  cut: "cut",
  clear: "clearing",
  "clear-outside": "clearing outside",
  random: "random fill",
  clockwise: "turn",
  anticlockwise: "turn",
  "left-right": "flip",
  "top-bottom": "flip",
};

/** The tree after an edit of `region`, which leaves the selection at `after`. */
function* edited(tree: Tree, region: Rect, edit: RegionEdit, after: Rect): Work<Tree> {
  if (edit === "cut" || edit === "clear") return yield* cleared(tree, region);
  if (edit === "clear-outside") return yield* crop(tree, region);
  if (edit === "random") {
    return (yield* onGrid(yield* withPiece(tree, yield* randomCells(tree.store, region), region, "copy"))).inside;
  }
  const piece = yield* turned(yield* pieceOf(tree, region), edit);
  return yield* checkOnGrid(yield* withPiece(yield* cleared(tree, region), piece.tree, after, "or"));
}

type SelectionCalls = "editRegion" | "boundsIn" | "copy" | "copiedText" | "turnPaste" | "landPaste" | "dropPaste";

export function selectionCalls(space: Workspace, clipboard: Clipboard): Pick<Calls, SelectionCalls> {
  const { history, jobs } = space;

  function* editRegion(region: Rect, edit: RegionEdit): Work<Outcome> {
    if (edit === "cut") yield* clipboard.copy(region);
    const after = edit === "clockwise" || edit === "anticlockwise" ? turnedRegion(region, edit) : region;
    yield* history.edit({ label: LABELS[edit], before: region, after }, (tree) => edited(tree, region, edit, after));
    return { selection: after };
  }

  function* land(middle: Point, mode: PasteMode): Work<Outcome> {
    const piece = clipboard.floating;
    if (!piece) return {};
    const region = rectAround(middle, piece);
    let offGrid = 0n;
    yield* history.edit({ label: "paste", after: region }, function* (tree) {
      const { inside, lost } = yield* onGrid(yield* withPiece(tree, piece.tree, region, mode));
      offGrid = lost;
      return inside;
    });
    clipboard.drop();
    return {
      selection: region,
      warnings: offGrid > 0n ? [`Left out: ${countOfCells(offGrid)} outside the grid.`] : [],
    };
  }

  function* boundsIn(region: Rect): Work<Rect | null> {
    const world = history.chapter.universe.world.clone();
    try {
      yield* world.update((tree) => crop(tree, region));
      return bounds(world.tree);
    } finally {
      world.dispose();
    }
  }

  return {
    editRegion: ({ region, edit }) => space.edit(() => editRegion(region, edit)),
    boundsIn: (region) => jobs.look((options) => runAsync(boundsIn(region), options)),
    copy: (region) => jobs.look((options) => runAsync(clipboard.copy(region), options)),
    // The text takes longest, and nothing else should wait for it.
    copiedText: () => jobs.look(() => {}).then(() => runAsync(clipboard.text())),
    turnPaste: (turn) => jobs.look((options) => runAsync(clipboard.turn(turn), options)),
    landPaste: ({ middle, mode }) => space.edit(() => land(middle, mode)),
    dropPaste: () => jobs.look(() => clipboard.drop()),
  };
}
