// The viewer's page: it joins the parts, and opens the first pattern.

import { badInput } from "../base/errors.js";
import { toInteger } from "../base/read-numbers.js";
import type { Theme } from "../render/palette.js";
import { Viewport } from "./canvas/viewport.js";
import { centreOf } from "./shared/camera.js";
import type { Input, PatternInfo, Start } from "./shared/protocol.js";
import { listenForGestures } from "./tools/gestures.js";
import { listenForKeys } from "./tools/keys.js";
import { Pencil } from "./tools/pencil.js";
import { Player } from "./tools/player.js";
import { element, hideNotice, on, showError, showNotice } from "./ui/dom.js";
import { showInfo } from "./ui/readout.js";
import { WorkerClient } from "./ui/worker-client.js";
import { bundledInput, listenForInput, listenForSaving } from "./work/files.js";

const FIRST_PATTERN = "cordership";
const MAX_WARNINGS = 5;

/** Follows the system's theme, until the button says otherwise. */
function listenForTheme(use: (theme: Theme) => void): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const apply = (dark: boolean): void => {
    root.dataset.theme = dark ? "dark" : "light";
    use(dark ? "dark" : "light");
  };
  system.addEventListener("change", () => apply(system.matches));
  on("theme", "click", () => apply(root.dataset.theme !== "dark"));
  apply(system.matches);
}

function listenForPanels(): void {
  const details = element("details");
  const show = (shown: boolean): void => {
    details.hidden = !shown;
    element("about").setAttribute("aria-expanded", String(shown));
  };
  on("about", "click", () => show(Boolean(details.hidden)));
  show(matchMedia("(min-width: 1000px)").matches);
  on("dismiss", "click", hideNotice);
  for (const button of document.querySelectorAll<HTMLElement>("dialog .close")) {
    on(button, "click", () => button.closest("dialog")?.close());
  }
}

function listenForCamera(viewport: Viewport): void {
  on("zoom-in", "click", () => viewport.zoomBy(1));
  on("zoom-out", "click", () => viewport.zoomBy(-1));
  on("fit", "click", () => viewport.fit());
  on("locate", "submit", () => {
    const [x, y] = ["x", "y"].map((name) => toInteger(element<HTMLInputElement>(`${name}-input`).value, name));
    viewport.moveTo({ ...centreOf({ x, y, width: 1n, height: 1n }), zoom: Math.max(3, viewport.camera.zoom) });
  });
}

/** A static host may have no start.json. */
async function fetchStart(): Promise<Start> {
  try {
    return (await (await fetch("start.json")).json()) as Start;
  } catch {
    return {};
  }
}

/** The address may end in `#` and a bundled pattern's name or an apgcode. */
function linkedInput(): Input | undefined {
  const name = location.hash.slice(1);
  return name === "" ? undefined : (bundledInput(name) ?? { file: name, content: name });
}

async function main(): Promise<void> {
  listenForPanels();
  if (location.protocol === "file:") throw badInput("the viewer needs a web server: run hashlife view");
  const worker = new WorkerClient();
  const viewport = new Viewport(worker);
  const player = new Player(worker, viewport);
  const pencil = new Pencil(worker, viewport, player);

  async function load(work: () => Promise<PatternInfo>): Promise<void> {
    const info = await player.run("Loading", work);
    player.patternChanged();
    element<HTMLSelectElement>("patterns").value = "";
    showInfo(info);
    pencil.offerStates(info);
    if (info.warnings.length > 0) showNotice(info.warnings.slice(0, MAX_WARNINGS).join("\n"));
    await viewport.show(info);
  }
  const open = (inputs: readonly Input[]): Promise<void> => load(() => worker.call("open", inputs));
  const clear = (): Promise<void> => load(() => worker.call("clear"));

  listenForTheme((theme) => {
    viewport.setTheme(theme);
    pencil.setTheme(theme);
  });
  listenForCamera(viewport);
  listenForGestures(viewport, pencil);
  listenForKeys(viewport, pencil);
  listenForInput(open);
  listenForSaving(worker);
  on("new", "click", () => clear().then(() => pencil.setActive(true)));
  on("rule-form", "submit", () => load(() => worker.call("setRule", element<HTMLInputElement>("rule-input").value)));
  window.addEventListener("hashchange", () => {
    const input = linkedInput();
    if (input) open([input]).catch(showError);
  });

  const { pattern, rules, memory } = await fetchStart();
  try {
    await worker.call("configure", { rules, memory });
    const served = pattern === undefined ? undefined : { content: pattern };
    await open([linkedInput() ?? served ?? (bundledInput(FIRST_PATTERN) as Input)]);
  } catch (error) {
    await clear();
    throw error;
  }
}

main().catch(showError);
