// Strokes of the pencil.
import type { Work } from "../../base/job.js";
import { checkState, setCells } from "../../pattern/cells.js";
import { onGrid } from "../../universe/grid.js";
import type { Point } from "../shared/camera.js";
import type { Calls } from "../shared/protocol.js";
import { newId } from "./history/steps.js";
import type { Workspace } from "./workspace.js";

export function drawingCalls(space: Workspace): Pick<Calls, "beginStroke" | "continueStroke" | "abandonStroke"> {
  const { history } = space;
  let stroke = { gesture: 0, state: 0, chapter: 0 };

  /** Leaves out the cells that lie off a bounded grid. */
  function* draw(points: readonly Point[]): Work<void> {
    const { gesture, state, chapter } = stroke;
    if (chapter !== history.chapter.id) return;
    const cells = points.map(({ x, y }) => ({ x, y, state }));
    yield* history.edit(
      { label: "stroke" },
      function* (tree) {
        return (yield* onGrid(setCells(tree, cells))).inside;
      },
      gesture,
    );
  }

  return {
    beginStroke: (cell) =>
      space.edit(function* () {
        const { id, universe } = history.chapter;
        const isErasing = universe.getCell(cell.x, cell.y) === cell.state;
        stroke = {
          gesture: newId(),
          state: isErasing ? 0 : checkState(cell.state, history.chapter.store.rule),
          chapter: id,
        };
        yield* draw([cell]);
      }),
    continueStroke: (cells) => space.edit(() => draw(cells)),
    abandonStroke: () => space.jobs.edit(() => history.retract(stroke.gesture)),
  };
}
