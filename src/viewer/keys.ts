// The one place that decides where keys go: to the control that has the focus, or to a shortcut.
import type { Changes } from "./tools/changes.js";
import type { Paster } from "./tools/paster.js";
import type { Player } from "./tools/player.js";
import type { Selector } from "./tools/selector.js";
import type { Toolbox } from "./tools/toolbox.js";
import { element, isField } from "./ui/dom.js";
import { on } from "./ui/events.js";
import { dismissNotices } from "./ui/notices.js";

/** The keys that press each button, by its id. Those for editing are Golly's. `ctrl` also stands for Command. */
const BUTTONS: Readonly<Record<string, readonly string[]>> = {
  play: [" "],
  step: ["n"],
  slower: ["["],
  faster: ["]"],
  reset: ["r"],
  "zoom-in": ["+", "="],
  "zoom-out": ["-"],
  fit: ["f"],
  identify: ["i"],
  follow: ["c"],
  move: ["m"],
  draw: ["d", "f2"],
  select: ["e", "f4"],
  inspect: ["w"],
  open: ["o"],
  save: ["s"],
  undo: ["ctrl+z", "z"],
  redo: ["ctrl+shift+z", "ctrl+y", "shift+z"],
  "select-all": ["ctrl+a", "a"],
  cut: ["ctrl+x"],
  copy: ["ctrl+c"],
  place: ["v"],
  clear: ["delete", "backspace"],
  "clear-outside": ["shift+delete", "shift+backspace"],
  random: ["ctrl+5", "5"],
  clockwise: [">"],
  anticlockwise: ["<"],
  "left-right": ["x"],
  "top-bottom": ["y"],
  find: ["/"],
  "next-copy": ["."],
  "previous-copy": [","],
};
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
/** The keys that move through a list, or scroll a text. */
const MOVING = /^(arrow|page|home$|end$)/;
const PAN_PIXELS = 64;
const SHIFT_BOOST = 4;
const PAGE_DOUBLINGS = 8;

export interface Parts {
  readonly changes: Changes;
  readonly toolbox: Toolbox;
  readonly player: Player;
  readonly selector: Selector;
  readonly paster: Paster;
}

/** Such as `ctrl+shift+z`. Shift is not named for a sign, which some keyboards need it for. */
function nameOf({ key: typed, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // On a keyboard of another alphabet, a letter stands for the Latin one in its place.
  const key = /^\P{Script=Latin}$/u.test(typed) && /^\p{L}$/u.test(typed) ? code.replace("Key", "") : typed;
  // AltGr and Option are how many keyboards type a bracket.
  if (altKey) return key === "[" || key === "]" ? key : "";
  return `${ctrlKey || metaKey ? "ctrl+" : ""}${shiftKey && /^[a-z]/i.test(key) ? "shift+" : ""}${key.toLowerCase()}`;
}

function shortcutsOf({ changes: { viewport }, toolbox, selector, paster }: Parts): Map<string, () => unknown> {
  function move(right: number, down: number, boost: number): void {
    const { zoom } = viewport.camera;
    if (paster.isPasting) {
      paster.nudge(right * boost, down * boost);
      return;
    }
    const byCell = toolbox.tool.pointsAtCell && boost === 1 && zoom >= 0;
    const pixels = byCell ? 2 ** zoom : PAN_PIXELS * boost;
    viewport.pointAt(undefined);
    viewport.pan(right * pixels, down * pixels);
  }

  const shortcuts = new Map<string, () => unknown>([
    ["g", () => element<HTMLInputElement>("target").select()],
    ["enter", () => toolbox.tool.enter?.()],
    ["pageup", () => viewport.zoomBy(PAGE_DOUBLINGS)],
    ["pagedown", () => viewport.zoomBy(-PAGE_DOUBLINGS)],
    ["shift+f", () => (selector.selection ? selector.fit() : viewport.fit())],
    ["k", () => selector.select(undefined)],
    ["ctrl+k", () => selector.select(undefined)],
  ]);
  for (const [id, keys] of Object.entries(BUTTONS))
    for (const key of keys) shortcuts.set(key, () => element(id).click());
  for (const [key, [right, down]] of Object.entries(ARROWS)) {
    shortcuts.set(key, () => move(right, down, 1)).set(`shift+${key}`, () => move(right, down, SHIFT_BOOST));
  }
  return shortcuts;
}

/** Whether the control that has the focus has a use for a key. */
function isForControl(target: Element, name: string): boolean {
  // A list that a pointer has opened, and that has closed with no change, has been finished with.
  if (target.matches("select.pointed-at") && CSS.supports("selector(:open)")) return target.matches(":open");
  const key = name.replace("shift+", "");
  if (target.matches("[type=number]")) return /^(\d|backspace|delete|ctrl\+[acx])$/.test(key) || MOVING.test(key);
  if (isField(target)) return true;
  if (name === "ctrl+c" && getSelection()?.isCollapsed === false) return true;
  if (key === " " || key === "enter") return target.matches("button, select");
  return MOVING.test(key) && target.closest("select, aside, .scrolls") !== null;
}

/** A control that a pointer has used hands the keys back to the canvas. One that Tab has reached keeps them. */
function returnFocus(canvas: HTMLElement): void {
  let isBrowsingList = false;
  const onTheWayDown = (type: string, handle: (event: Event, target: Element) => void): void =>
    document.addEventListener(type, (event) => event.target instanceof Element && handle(event, event.target), true);
  onTheWayDown("click", (event, target) => {
    if ((event as MouseEvent).detail > 0 && target.closest("button") && !target.closest("dialog")) canvas.focus();
  });
  on(canvas, "keyup", ({ key }) => key === "Tab" && canvas.classList.add("tabbed-to"));
  on(canvas, "blur", () => canvas.classList.remove("tabbed-to"));
  for (const list of document.querySelectorAll("select")) {
    on(list, "pointerdown", () => list.classList.add("pointed-at"));
    on(list, "blur", () => list.classList.remove("pointed-at"));
  }
  // A list that is closed changes at every arrow key, and the user has not yet finished with it.
  onTheWayDown("keydown", (event) => {
    isBrowsingList = MOVING.test(nameOf(event as KeyboardEvent));
    setTimeout(() => (isBrowsingList = false));
  });
  onTheWayDown("change", (_, target) => {
    if (target.matches("select") && !isBrowsingList) canvas.focus();
  });
}

export function listenForKeys(parts: Parts): void {
  const { changes, player, selector, paster } = parts;
  const { canvas } = changes.viewport;
  const shortcuts = shortcutsOf(parts);

  /** Stops the nearest thing that there is to stop. */
  function backOut(wasOnControl: boolean): void {
    const wasDismissed = dismissNotices();
    canvas.focus();
    if (!paster.cancel() && !player.cancel() && !wasDismissed && !wasOnControl) selector.select(undefined);
  }

  returnFocus(canvas);
  on(document, "keydown", (event) => {
    const { target } = event;
    if (document.querySelector("dialog[open]") || !(target instanceof Element)) return undefined;
    const name = nameOf(event);
    if (name === "escape") return backOut(isField(target));
    if (isForControl(target, name)) return undefined;
    const act = shortcuts.get(name) ?? shortcuts.get(name.replace(/^shift\+(?=.$)/, ""));
    if (!act) return undefined;
    event.preventDefault();
    // Leaving the field of the step's size makes its number count.
    if (isField(target)) canvas.focus();
    if (isField(target) && name === "enter") return undefined;
    return changes.whenSettled(act);
  });
}
