import type { Viewport } from "../canvas/viewport.js";
import { element, hideNotice, isTyping, on } from "../ui/dom.js";
import type { Pencil } from "./pencil.js";

/** Keys that press a button of the page. */
const BUTTONS = new Map([
  [" ", "play"],
  ["n", "step"],
  ["[", "slower"],
  ["]", "faster"],
  ["r", "reset"],
  ["+", "zoom-in"],
  ["=", "zoom-in"],
  ["-", "zoom-out"],
  ["f", "fit"],
  ["i", "identify"],
  ["c", "follow"],
  ["m", "move"],
  ["d", "draw"],
  ["o", "open"],
  ["s", "save"],
]);
const ARROWS = new Map([
  ["arrowleft", [-1, 0]],
  ["arrowright", [1, 0]],
  ["arrowup", [0, -1]],
  ["arrowdown", [0, 1]],
]);
const PAN_PIXELS = 64;
const PAGE_DOUBLINGS = 8;

export function listenForKeys(viewport: Viewport, pencil: Pencil): void {
  /** Acts on a key, and tells whether it is one of the viewer's shortcuts. */
  function handleKey(event: KeyboardEvent): boolean {
    const key = event.key.toLowerCase();
    const onControl = event.target !== viewport.canvas && event.target !== document.body;
    const arrow = ARROWS.get(key);
    const button = BUTTONS.get(key);
    if ((event.ctrlKey || event.metaKey) && !event.altKey) {
      if (key === "z") element("undo").click();
      return key === "z";
    }
    // AltGr and Option are how many keyboards type a bracket.
    if (event.altKey && key !== "[" && key !== "]") return false;
    if (onControl && (key === " " || key === "enter")) return false;
    if (button) element(button).click();
    else if (key === "g") element<HTMLInputElement>("target").select();
    else if (key === "pageup" || key === "pagedown")
      viewport.zoomBy(key === "pageup" ? PAGE_DOUBLINGS : -PAGE_DOUBLINGS);
    else if (key === "enter" && pencil.active) {
      pencil.begin(viewport.cellAt());
      pencil.end();
    } else if (arrow) {
      const byCell = pencil.active && !event.shiftKey && viewport.camera.zoom >= 0;
      const pixels = byCell ? 2 ** viewport.camera.zoom : PAN_PIXELS * (event.shiftKey ? 4 : 1);
      viewport.pointAt(undefined);
      viewport.pan(arrow[0] * pixels, arrow[1] * pixels);
    } else return false;
    return true;
  }

  on(document, "keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) {
      hideNotice();
      element("cancel").click();
      viewport.canvas.focus();
    } else if (!isTyping(event) && handleKey(event)) event.preventDefault();
  });
}
