// A state as the page shows it outside the canvas.
import { type Theme, toHex } from "../../render/palette.js";
import { ICON_SIDE, type PatternInfo } from "../shared/frame.js";
import { make } from "../ui/dom.js";

/** Its number, and its name if it has one. `prefix` goes before a number that stands alone. */
export function labelOf({ stateNames }: PatternInfo, state: number, prefix = ""): string {
  return stateNames[state] ? `${state} ${stateNames[state]}` : `${prefix}${state}`;
}

/** Each icon as an image for a style. */
const images = new WeakMap<Uint8ClampedArray, string>();

function imageOf(icon: Uint8ClampedArray<ArrayBuffer>): string {
  if (!images.has(icon)) {
    const canvas = Object.assign(make("canvas"), { width: ICON_SIDE, height: ICON_SIDE });
    canvas.getContext("2d")?.putImageData(new ImageData(icon, ICON_SIDE), 0, 0);
    images.set(icon, `url("${canvas.toDataURL()}")`);
  }
  return images.get(icon) as string;
}

export function paintSwatch(swatch: HTMLElement, info: PatternInfo, theme: Theme, state: number): void {
  const icon = info.icons[theme][state];
  swatch.style.backgroundColor = toHex(info.colors[theme][state]);
  swatch.style.backgroundImage = icon ? imageOf(icon) : "";
}

export function swatchOf(info: PatternInfo, theme: Theme, state: number): HTMLElement {
  const swatch = Object.assign(make("span"), { className: "swatch" });
  paintSwatch(swatch, info, theme, state);
  return swatch;
}
