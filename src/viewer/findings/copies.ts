// Finding the copies of the selection, and going from one to the next.
import type { Found } from "../../analysis/find.js";
import { formatInteger } from "../../base/print-numbers.js";
import { contains, type Rect } from "../../pattern/tree.js";
import { bringIntoView } from "../canvas/in-view.js";
import type { Finding } from "../shared/protocol.js";
import type { Changes } from "../tools/changes.js";
import type { Selector } from "../tools/selector.js";
import { element, setShown, setText } from "../ui/dom.js";
import { on } from "../ui/events.js";
import { showNotice } from "../ui/notices.js";
import { ClaimHolder } from "./claim.js";

interface Copies extends Found {
  /** The selection whose cells were looked for. */
  readonly target: Rect;
}

export function listenForCopies(changes: Changes, selector: Selector): void {
  const { viewport, worker, tasks } = changes;
  const holder = new ClaimHolder<Copies>(changes, selector, show);
  /** The index of the copy that was last gone to, or -1. */
  let at = -1;

  function show(): void {
    const { count = 0n, matches } = holder.current?.result ?? {};
    const total = `${formatInteger(count)} ${count === 1n ? "copy" : "copies"}`;
    viewport.marks.copies = matches;
    viewport.repaint();
    setShown("copies", matches !== undefined);
    setText("copies-count", !matches ? "" : at < 0 ? total : `${formatInteger(at + 1)} of ${total}`);
    element<HTMLButtonElement>("next-copy").disabled = count === 0n;
    // Going back from the first would need the whole list.
    element<HTMLButtonElement>("previous-copy").disabled = count === 0n || (at <= 0 && count > (matches?.length ?? 0));
  }

  /** Lists the copies that come after those already listed. */
  async function search(target: Rect, listed: Found["matches"]): Promise<Found["matches"]> {
    const ask = (): Promise<Finding<Found>> => worker.call("find", { region: target, after: listed.at(-1) });
    const { result, ...finding } = await changes.interruptWith({ label: "Finding copies" }, ask);
    const matches = [...listed, ...result.matches];
    holder.set({ ...finding, result: { count: result.count, matches, target }, lasts: false });
    if (finding.warnings.length > 0) showNotice(finding.warnings.join("\n"));
    return matches;
  }

  async function find(): Promise<void> {
    const target = selector.selection;
    if (!target) return showNotice("Select the cells to look for first.");
    const matches = await search(target, []);
    at = matches.findIndex((match) => contains(target, match));
    show();
    if (matches.length === 0) showNotice("A copy must stand clear of other live cells, and the selection does not.");
  }

  async function go(by: 1 | -1): Promise<void> {
    if (!holder.current) return;
    const { count, target, matches: listed } = holder.current.result;
    const matches = at + by === listed.length && count > listed.length ? await search(target, listed) : listed;
    at = at + by < 0 ? matches.length - 1 : (at + by) % matches.length;
    const { x, y, width, height } = matches[at];
    selector.select({ x, y, width, height });
    bringIntoView(viewport, matches[at]);
    show();
  }

  on("find", "click", () => tasks.during({}, find));
  on("next-copy", "click", () => changes.inTurn(() => go(1)));
  on("previous-copy", "click", () => changes.inTurn(() => go(-1)));
  on("close-copies", "click", () => holder.set(undefined));
}
