// Identifying the pattern or the selection, and travelling with it.
import type { Identification } from "../../analysis/identify.js";
import type { Output } from "../../analysis/objects/output-fields.js";
import { abbreviate, formatInteger } from "../../base/print-numbers.js";
import { keepInView } from "../canvas/in-view.js";
import { isSameRect } from "../shared/camera.js";
import type { PatternInfo } from "../shared/frame.js";
import type { Changes } from "../tools/changes.js";
import type { Player } from "../tools/player.js";
import type { Selector } from "../tools/selector.js";
import { setPressed, setShown, setText } from "../ui/dom.js";
import { attempt, on } from "../ui/events.js";
import { showNotice } from "../ui/notices.js";
import { type Claim, ClaimHolder } from "./claim.js";

const MOST_OUTPUTS = 6;

function describeOutput(output: readonly Output[], info: PatternInfo | undefined): string {
  const phrases = output.map(({ code, count, direction }) => {
    const way = direction?.includes(",") ? `(${direction})` : direction;
    return `${formatInteger(count)} ${info?.objectNames?.get(code) ?? code}${way ? ` going ${way}` : ""}`;
  });
  const more = phrases.length > MOST_OUTPUTS ? [`and ${phrases.length - MOST_OUTPUTS} more kinds`] : [];
  return `each period adds ${[...phrases.slice(0, MOST_OUTPUTS), ...more].join(", ")}`;
}

function showIdentity(claim: Claim<Identification> | undefined, info: PatternInfo | undefined): void {
  setShown("identity", claim !== undefined);
  setText("subject", claim?.region ? "The selection, alone:" : "");
  setText("kind", claim?.result.kind ?? "");
  setText("facts", claim ? factsOf(claim, info).join(" · ") : "");
}

function factsOf({ result, generation }: Claim<Identification>, info: PatternInfo | undefined): string[] {
  const { kind, proved, start = 0n, period, dx, dy, speed, growth, output, searched } = result;
  const from = abbreviate(generation + start, 40);
  // With no delay, it may have begun before the generation at which it was identified.
  const when = start > 0n ? `${kind === "dies" ? "at" : "from"} generation ${from}` : undefined;
  const facts = [
    period !== undefined && `period ${formatInteger(period)}`,
    speed,
    (dx || dy) && `moves (${dx}, ${dy})`,
    output?.length ? describeOutput(output, info) : undefined,
    growth !== undefined && `gains ${formatInteger(growth)} cells a period`,
    when ?? (kind === "dies" ? "no live cell is left" : kind === "settles" && `by generation ${from}`),
    searched !== undefined && `no period in ${formatInteger(searched)} generations`,
    kind !== "unknown" && (proved ? "proved" : "not proved"),
  ];
  return facts.filter((fact) => typeof fact === "string");
}

export function listenForIdentify(changes: Changes, selector: Selector, player: Player): void {
  const { viewport, worker, tasks } = changes;
  const holder = new ClaimHolder<Identification>(changes, selector, (claim) => showIdentity(claim, viewport.info));
  /** The run that the followed ship is part of. */
  let followed: number | undefined;

  function identify(): Promise<Claim<Identification>> {
    return holder.analyse(
      "Identifying",
      (region) => worker.call("identify", region),
      ({ kind }) => kind !== "unknown",
    );
  }

  /** Playing stops while the pattern is identified, and then goes on. */
  async function identifyAndResume(): Promise<Claim<Identification>> {
    const { isPlaying } = player;
    const claim = await identify();
    if (isPlaying && !player.isPlaying) void attempt(() => player.play());
    return claim;
  }

  async function follow(): Promise<void> {
    const { current } = holder;
    const isKnown = current && current.result.kind !== "unknown" && isSameRect(current.region, selector.selection);
    const { result, origin } = isKnown ? current : await identifyAndResume();
    const { period, dx = 0n, dy = 0n } = result;
    if (period === undefined || (dx === 0n && dy === 0n)) {
      showNotice("There is nothing to follow: this is not known to be a spaceship or a puffer.");
      return;
    }
    viewport.motion = { period, dx, dy };
    followed = origin;
    setPressed("follow", true);
    await keepInView(viewport, worker, viewport.figures?.bounds);
  }

  function unfollow(): void {
    viewport.motion = undefined;
    setPressed("follow", false);
  }

  viewport.watchers.push(({ figures }) => viewport.motion && figures.origin !== followed && unfollow());
  on("identify", "click", () => tasks.during({}, identify));
  on("close-identity", "click", () => holder.set(undefined));
  on("follow", "click", () => (viewport.motion ? unfollow() : tasks.during({}, follow)));
}
