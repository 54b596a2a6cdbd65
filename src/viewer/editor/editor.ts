// The worker's side of the viewer.
import type { Progress } from "../../base/job-options.js";
import type { Calls } from "../shared/protocol.js";
import { analysisCalls } from "./analyses.js";
import { Clipboard } from "./clipboard.js";
import { drawingCalls } from "./drawing.js";
import { Framer } from "./framing.js";
import { liftingCalls } from "./lifting.js";
import { openingCalls } from "./opening.js";
import { runningCalls } from "./running.js";
import { savingCalls } from "./saving.js";
import { selectionCalls } from "./selections.js";
import { Workspace } from "./workspace.js";

export function createEditor(onProgress: (progress: Progress) => void): Calls {
  const space = new Workspace(onProgress);
  const clipboard = new Clipboard(space);
  const framer = new Framer(space.history, clipboard);
  return {
    configure: (start) => space.configure(start),
    frame: (request) => framer.frame(request),
    ...openingCalls(space),
    ...runningCalls(space),
    ...drawingCalls(space),
    ...selectionCalls(space, clipboard),
    ...liftingCalls(space, clipboard),
    ...analysisCalls(space),
    ...savingCalls(space),
  };
}
