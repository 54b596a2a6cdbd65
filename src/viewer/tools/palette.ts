// The states that the pencil can draw in.
import type { Theme } from "../../render/palette.js";
import type { Viewport } from "../canvas/viewport.js";
import type { PatternInfo } from "../shared/frame.js";
import { element, make, setShown } from "../ui/dom.js";
import { on } from "../ui/events.js";
import { labelOf, paintSwatch, swatchOf } from "./swatch.js";

export class Palette {
  private readonly list = element<HTMLSelectElement>("state");
  private readonly buttons = element("states");
  private shown?: { readonly info: PatternInfo; readonly theme: Theme };

  constructor(viewport: Viewport) {
    on(this.list, "change", () => this.choose(this.state));
    viewport.watchers.push(() => {
      const { info, theme } = viewport;
      if (info && (info !== this.shown?.info || theme !== this.shown.theme)) this.offer(info, theme);
    });
  }

  get state(): number {
    return this.list.selectedIndex;
  }

  private offer(info: PatternInfo, theme: Theme): void {
    const states = [...info.colors[theme].keys()];
    const chosen = info.rule === this.shown?.info.rule && this.state < states.length ? this.state : 1;
    this.shown = { info, theme };
    this.list.replaceChildren(...states.map((state) => new Option(labelOf(info, state), String(state))));
    const buttonFor = (state: number): HTMLButtonElement => {
      const button = make("button", swatchOf(info, theme, state), make("span", labelOf(info, state)));
      // The list serves the keyboard, so Tab need not pass through as many as 256 buttons.
      Object.assign(button, { type: "button", className: "quiet", tabIndex: -1, ariaLabel: labelOf(info, state) });
      on(button, "click", () => this.choose(state));
      return button;
    };
    this.buttons.replaceChildren(...(states.length > 2 ? states.map(buttonFor) : []));
    setShown("states", states.length > 2);
    this.choose(chosen);
  }

  private choose(state: number): void {
    this.list.selectedIndex = state;
    if (this.shown) paintSwatch(element("swatch"), this.shown.info, this.shown.theme, state);
    for (const [index, button] of [...this.buttons.children].entries()) {
      button.setAttribute("aria-pressed", String(index === state));
    }
    this.buttons.children[state]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
