// The parts of the page that need no pattern: the theme, the details, the notice's buttons and the dialogs.
import type { Theme } from "../../render/palette.js";
import { element } from "./dom.js";
import { on } from "./events.js";
import { acceptOffer, dismissNotices } from "./notices.js";

/** Follows the system's theme, until the button says otherwise. */
export function listenForTheme(use: (theme: Theme) => void): void {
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

function showDetails(shown: boolean): void {
  element("details").hidden = !shown;
  element("about").setAttribute("aria-expanded", String(shown));
}

/** Closes the details if they lie over the canvas, as on a phone. */
export function uncoverCanvas(): void {
  if (getComputedStyle(element("details")).position === "absolute") showDetails(false);
}

export function listenForPanels(): void {
  on("about", "click", () => showDetails(Boolean(element("details").hidden)));
  showDetails(matchMedia("(min-width: 1000px)").matches);
  on("dismiss", "click", dismissNotices);
  on("offer", "click", acceptOffer);
  for (const button of document.querySelectorAll<HTMLElement>("dialog .close")) {
    on(button, "click", () => button.closest("dialog")?.close());
  }
}
