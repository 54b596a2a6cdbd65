// Which tool is in use. That tool's controls are shown, and no other's.
import type { Offset, Viewport } from "../canvas/viewport.js";
import { setPressed } from "../ui/dom.js";
import { on } from "../ui/events.js";

export interface Tool {
  /** Whether it acts on one cell, which is then outlined, and which the arrow keys move by. */
  readonly pointsAtCell?: boolean;
  /** Begins a drag. Without this, a drag pans. */
  press?(at: Offset, isTouch: boolean): void;
  drag?(to: Offset): void;
  release?(): void;
  /** Takes back the drag in progress, which has turned out to be the start of a pinch. */
  abandon?(): void;
  /** The pointer has moved, or a finger has touched. */
  hover?(at: Offset, isTouch: boolean): void;
  /** The Enter key, which acts at the centre of the view. */
  enter?(): void;
}

const NAMES = ["move", "draw", "select", "inspect"] as const;
/** Each is the id of its button. */
export type ToolName = (typeof NAMES)[number];

export class Toolbox {
  name: ToolName = "move";
  /** Each is told when the tool changes. */
  readonly watchers: Array<() => void> = [];
  private readonly tools: Partial<Record<ToolName, () => Tool>> = {};

  constructor(private readonly viewport: Viewport) {
    for (const name of NAMES) on(name, "click", () => this.choose(name));
  }

  get tool(): Tool {
    return this.tools[this.name]?.() ?? {};
  }

  add(name: ToolName, tool: () => Tool): void {
    this.tools[name] = tool;
  }

  choose(name: ToolName): void {
    this.name = name;
    document.body.dataset.tool = name;
    for (const other of NAMES) setPressed(other, other === name);
    for (const card of document.querySelectorAll<HTMLElement>("[data-for]")) card.hidden = card.dataset.for !== name;
    for (const tell of this.watchers) tell();
    this.viewport.outlinesCursor = this.tool.pointsAtCell ?? false;
    void this.viewport.refresh();
  }
}
