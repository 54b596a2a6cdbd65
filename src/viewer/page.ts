// The viewer's page: it joins the parts, and opens the first pattern.

import { badInput } from "../base/errors.js";
import { toInteger } from "../base/read-numbers.js";
import type { Theme } from "../render/palette.js";
import { centreOf } from "./camera.js";
import { element, hideNotice, on, showError, showNotice } from "./dom.js";
import { Engine } from "./engine.js";
import { bundledInput, listenForInput, listenForSaving } from "./files.js";
import { listenForGestures } from "./gestures.js";
import { listenForKeys } from "./keys.js";
import { Pencil } from "./pencil.js";
import { Player } from "./player.js";
import type { About, Input, Start } from "./protocol.js";
import { showAbout } from "./readout.js";
import { Stage } from "./stage.js";

const FIRST_PATTERN = "cordership";
const MOST_WARNINGS = 5;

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

function listenForCamera(stage: Stage): void {
  on("zoom-in", "click", () => stage.zoomBy(1));
  on("zoom-out", "click", () => stage.zoomBy(-1));
  on("fit", "click", () => stage.fit());
  on("locate", "submit", () => {
    const [x, y] = ["x", "y"].map((name) => toInteger(element<HTMLInputElement>(`${name}-input`).value, name));
    stage.moveTo({ ...centreOf({ x, y, width: 1n, height: 1n }), zoom: Math.max(3, stage.camera.zoom) });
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
  const engine = new Engine();
  const stage = new Stage(engine);
  const player = new Player(engine, stage);
  const pencil = new Pencil(engine, stage, player);

  async function load(work: () => Promise<About>): Promise<void> {
    const about = await player.run("Loading", work);
    player.forget();
    element<HTMLSelectElement>("patterns").value = "";
    showAbout(about);
    pencil.offer(about);
    if (about.warnings.length > 0) showNotice(about.warnings.slice(0, MOST_WARNINGS).join("\n"));
    await stage.show(about);
  }
  const open = (inputs: readonly Input[]): Promise<void> => load(() => engine.call("open", inputs));
  const clear = (): Promise<void> => load(() => engine.call("clear"));

  listenForTheme((theme) => {
    stage.setTheme(theme);
    pencil.setTheme(theme);
  });
  listenForCamera(stage);
  listenForGestures(stage, pencil);
  listenForKeys(stage, pencil);
  listenForInput(open);
  listenForSaving(engine);
  on("new", "click", () => clear().then(() => pencil.setActive(true)));
  on("rule-form", "submit", () => load(() => engine.call("setRule", element<HTMLInputElement>("rule-input").value)));
  window.addEventListener("hashchange", () => {
    const input = linkedInput();
    if (input) open([input]).catch(showError);
  });

  const { pattern, rules, memory } = await fetchStart();
  try {
    await engine.call("configure", { rules, memory });
    const served = pattern === undefined ? undefined : { content: pattern };
    await open([linkedInput() ?? served ?? (bundledInput(FIRST_PATTERN) as Input)]);
  } catch (error) {
    await clear();
    throw error;
  }
}

main().catch(showError);
