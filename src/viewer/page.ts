// The viewer's page: it joins the parts, and opens the first pattern.
import { badInput } from "../base/errors.js";
import { toInteger } from "../base/read-numbers.js";
import { Viewport } from "./canvas/viewport.js";
import { listenForCensus } from "./findings/census.js";
import { listenForCopies } from "./findings/copies.js";
import { listenForIdentify } from "./findings/identity.js";
import { addInspector } from "./findings/inspector.js";
import { listenForKeys } from "./keys.js";
import { centreOf } from "./shared/camera.js";
import { Changes } from "./tools/changes.js";
import { listenForGestures } from "./tools/gestures.js";
import { Palette } from "./tools/palette.js";
import { Paster } from "./tools/paster.js";
import { Pencil } from "./tools/pencil.js";
import { Player } from "./tools/player.js";
import { listenForSelectionEdits } from "./tools/selection-edits.js";
import { Selector } from "./tools/selector.js";
import { SystemClipboard } from "./tools/system-clipboard.js";
import { Toolbox } from "./tools/toolbox.js";
import { valueOfField } from "./ui/dom.js";
import { on, onSubmit } from "./ui/events.js";
import { showError } from "./ui/notices.js";
import { listenForPanels, listenForTheme, uncoverCanvas } from "./ui/panels.js";
import { showInfo } from "./ui/readout.js";
import { Tasks } from "./ui/tasks.js";
import { WorkerClient } from "./ui/worker-client.js";
import { listenForAddress } from "./work/address.js";
import { listenForFiles, listenForList, listenForPastes } from "./work/inputs.js";
import { listenForSaving } from "./work/outputs.js";
import { startUp } from "./work/startup.js";

function listenForView(viewport: Viewport): void {
  viewport.watchers.push(({ info }) => info && showInfo(info));
  listenForTheme((theme) => {
    viewport.theme = theme;
    void viewport.refresh();
  });
  on("zoom-in", "click", () => viewport.zoomBy(1));
  on("zoom-out", "click", () => viewport.zoomBy(-1));
  on("fit", "click", () => viewport.fit());
  onSubmit("locate", () => {
    const [x, y] = ["x", "y"].map((name) => toInteger(valueOfField(`${name}-input`), name));
    uncoverCanvas();
    viewport.pointAt(undefined);
    viewport.moveTo({ ...centreOf({ x, y, width: 1n, height: 1n }), zoom: Math.max(3, viewport.camera.zoom) });
  });
}

function listenForNewChapters(changes: Changes, toolbox: Toolbox): void {
  const { worker } = changes;
  on("new", "click", () => {
    toolbox.choose("draw");
    return changes.make("Clearing", () => worker.call("clear"));
  });
  onSubmit("rule-form", () => {
    const rule = valueOfField("rule-input");
    return changes.make("Changing the rule", (insist) => worker.call("setRule", { rule, insist }), "travel");
  });
}

async function main(): Promise<void> {
  listenForPanels();
  if (location.protocol === "file:") throw badInput("the viewer needs a web server: run hashlife view");
  const worker = new WorkerClient();
  const viewport = new Viewport(worker);
  const changes = new Changes(worker, viewport, new Tasks());
  const toolbox = new Toolbox(viewport);
  const player = new Player(changes);
  const pencil = new Pencil(changes, player, new Palette(viewport));
  const selector = new Selector(changes, toolbox);
  const paster = new Paster(changes, toolbox);
  const clipboard = new SystemClipboard();
  toolbox.add("draw", () => pencil);
  toolbox.add("select", () => (paster.isPasting ? paster : selector));
  addInspector(viewport, toolbox, selector);

  listenForView(viewport);
  listenForGestures(viewport, toolbox);
  listenForKeys({ changes, toolbox, player, selector, paster });
  listenForNewChapters(changes, toolbox);
  listenForSelectionEdits(changes, selector, paster, clipboard);
  listenForIdentify(changes, selector, player);
  listenForCensus(changes, selector);
  listenForCopies(changes, selector);
  listenForList(changes);
  listenForFiles(changes);
  listenForPastes(changes, toolbox, paster, clipboard);
  listenForSaving(changes, player);
  listenForAddress(changes);
  await changes.tasks.during({}, () => startUp(changes, player));
}

main().catch(showError);
