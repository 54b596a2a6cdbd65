// What the pattern or the selection settles into.
import type { Census } from "../../analysis/census.js";
import { abbreviate, formatInteger } from "../../base/print-numbers.js";
import type { PatternInfo } from "../shared/frame.js";
import type { Changes } from "../tools/changes.js";
import type { Selector } from "../tools/selector.js";
import { element, make, setShown, setText } from "../ui/dom.js";
import { on } from "../ui/events.js";
import { type Claim, ClaimHolder } from "./claim.js";

function titleOf({ result, generation, region }: Claim<Census>): string {
  const subject = region ? "The selection, alone," : "The pattern";
  if (!result.settled) {
    const likeness = result.kind === "unknown" ? "" : `: it grows like a ${result.kind}`;
    return `${subject} was not seen to settle in ${formatInteger(result.searched)} generations${likeness}`;
  }
  const when = `${result.lifespan > 0n ? "at" : "by"} generation ${abbreviate(generation + result.lifespan, 40)}`;
  return Object.keys(result.objects).length > 0 ? `${subject} settles ${when}, into` : `${subject} dies ${when}`;
}

function showCensus(claim: Claim<Census> | undefined, info: PatternInfo | undefined): void {
  const objects = claim?.result.settled ? Object.entries(claim.result.objects) : [];
  const rows = objects.flatMap(([code, count]) => [
    make("dt", formatInteger(count)),
    Object.assign(make("dd", info?.objectNames?.get(code) ?? code), { title: code }),
  ]);
  setShown("ash", claim !== undefined);
  setText("ash-title", claim ? titleOf(claim) : "");
  element("ash-objects").replaceChildren(...rows);
}

export function listenForCensus(changes: Changes, selector: Selector): void {
  const { viewport, worker, tasks } = changes;
  const holder = new ClaimHolder<Census>(changes, selector, (claim) => showCensus(claim, viewport.info));
  const take = (): Promise<unknown> =>
    holder.analyse(
      "Taking the census",
      (region) => worker.call("census", region),
      ({ settled }) => settled,
    );
  on("census", "click", () => tasks.during({}, take));
  on("close-ash", "click", () => holder.set(undefined));
}
