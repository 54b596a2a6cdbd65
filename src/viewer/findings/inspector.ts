// The tool that says why a cell changes, and how many cells each state has. Both come with the frame.
import { formatInteger } from "../../base/print-numbers.js";
import type { Theme } from "../../render/palette.js";
import type { Viewport } from "../canvas/viewport.js";
import type { Inspection, PatternInfo } from "../shared/frame.js";
import type { Selector } from "../tools/selector.js";
import { labelOf, swatchOf } from "../tools/swatch.js";
import type { Toolbox } from "../tools/toolbox.js";
import { element, make, setText } from "../ui/dom.js";
import { describePoint } from "../ui/readout.js";

type Why = NonNullable<Inspection["why"]>;

function nameOf({ stateNames }: PatternInfo, state: number): string {
  return stateNames[state] ? `${stateNames[state]} (${state})` : `state ${state}`;
}

function isDeadOrAlive({ stateNames }: PatternInfo): boolean {
  return stateNames.join() === "dead,alive";
}

function describeChange({ cells: [state], next }: Why, info: PatternInfo): string {
  if (isDeadOrAlive(info)) return ["stays dead", "is born", "dies", "survives"][2 * state + next];
  return state === next ? `stays ${nameOf(info, state)}` : `goes from ${nameOf(info, state)} to ${nameOf(info, next)}`;
}

function describeCause({ line, text, variables, neighbors, isTable }: Why, info: PatternInfo): string {
  const values = Object.entries(variables).map(([name, state]) => `${name} = ${state}`);
  if (line !== null) return [`Line ${line}: ${text}`, ...(values.length > 0 ? [values.join(", ")] : [])].join("\n");
  if (isTable) return "No line of the table matches.";
  if (neighbors.size === 0) return "All its neighbours are empty.";
  const counts = [...neighbors].map(([state, count]) => `${formatInteger(count)} × ${nameOf(info, state)}`);
  if (!isDeadOrAlive(info)) return `Its neighbours: ${counts.join(", ")}.`;
  return `It has ${formatInteger(neighbors.get(1) ?? 0)} live ${neighbors.get(1) === 1 ? "neighbour" : "neighbours"}.`;
}

/** A swatch for each cell, placed as the cells lie. */
function neighborhood({ cells, offsets }: Why, info: PatternInfo, theme: Theme): HTMLElement[] {
  const reach = Math.max(...offsets.flatMap(({ dx, dy }) => [Math.abs(dx), Math.abs(dy)]));
  return cells.map((state, index) => {
    const swatch = Object.assign(swatchOf(info, theme, state), { title: labelOf(info, state) });
    swatch.style.gridArea = `${reach + 1 + offsets[index].dy} / ${reach + 1 + offsets[index].dx}`;
    return swatch;
  });
}

function show({ cell, why, region, populations }: Inspection, info: PatternInfo, theme: Theme): void {
  setText("why-change", `Cell (${describePoint(cell)}) ${why ? describeChange(why, info) : "is outside the grid"}`);
  setText("why-cause", why ? describeCause(why, info) : "");
  element("neighbors").replaceChildren(...(why ? neighborhood(why, info, theme) : []));
  const rows = Object.entries(populations).flatMap(([key, count]) => [
    make("dt", swatchOf(info, theme, Number(key)), labelOf(info, Number(key), "State ")),
    make("dd", formatInteger(count)),
  ]);
  setText("counts-title", `${rows.length > 0 ? "Cells" : "No live cells"}${region ? " in the selection" : ""}`);
  element("counts").replaceChildren(...rows);
}

export function addInspector(viewport: Viewport, toolbox: Toolbox, selector: Selector): void {
  const isInUse = (): boolean => toolbox.name === "inspect";
  const tool = { pointsAtCell: true, hover: () => void viewport.refresh() };
  toolbox.add("inspect", () => tool);
  selector.watchers.push(() => isInUse() && void viewport.refresh());
  viewport.extras.push(() =>
    isInUse() ? { inspect: { cell: viewport.cellAt(viewport.pointer), region: selector.selection } } : {},
  );
  viewport.watchers.push(({ inspection }) => {
    // Until its first frame, the panel still holds what it last showed.
    element("inspector").classList.toggle("stale", !inspection);
    if (inspection && viewport.info) show(inspection, viewport.info, viewport.theme);
  });
}
