// The buttons that act on the selection, or on what is being pasted.
import type { Rect } from "../../pattern/tree.js";
import type { RegionEdit } from "../shared/protocol.js";
import { on } from "../ui/events.js";
import type { Changes } from "./changes.js";
import type { Paster } from "./paster.js";
import type { Selector } from "./selector.js";
import type { SystemClipboard } from "./system-clipboard.js";

/** Each is also the id of its button. */
const TURNS = ["clockwise", "anticlockwise", "left-right", "top-bottom"] as const;
const FILLS = ["clear", "clear-outside", "random"] as const;

export function listenForSelectionEdits(
  changes: Changes,
  selector: Selector,
  paster: Paster,
  clipboard: SystemClipboard,
): void {
  const { worker, tasks } = changes;

  function withSelection(act: (region: Rect) => Promise<unknown>): Promise<unknown> {
    return changes.inTurn(() => selector.selection && !paster.isPasting && act(selector.selection));
  }

  function edit(region: Rect, edit: RegionEdit): Promise<unknown> {
    return changes.make("Editing", () => worker.call("editRegion", { region, edit }));
  }

  /** The page is free once the worker has its copy, while the text is still being written. */
  function copyBy(copy: (region: Rect) => Promise<unknown>): Promise<unknown> {
    let offered: Promise<void> | undefined;
    const copied = withSelection((region) => {
      const done = copy(region);
      offered = tasks.during({}, () => clipboard.offer(done.then(() => worker.call("copiedText"))));
      offered.catch(() => {});
      return done;
    });
    return copied.then(() => offered);
  }

  for (const turn of TURNS) {
    on(turn, "click", () =>
      paster.isPasting ? changes.inTurn(() => paster.turn(turn)) : withSelection((region) => edit(region, turn)),
    );
  }
  for (const fill of FILLS) on(fill, "click", () => withSelection((region) => edit(region, fill)));
  on("cut", "click", () => copyBy((region) => edit(region, "cut")));
  on("copy", "click", () => copyBy((region) => tasks.during({ label: "Copying" }, () => worker.call("copy", region))));
}
