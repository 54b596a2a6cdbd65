// What the page begins with: a pattern that it was asked for, or the stored work, or both.
import crc32 from "crc-32";
import type { Input, Outcome, Start } from "../shared/protocol.js";
import type { Changes } from "../tools/changes.js";
import type { Player } from "../tools/player.js";
import { messageOf, showError, showNotice } from "../ui/notices.js";
import { inputOfLink, linkInAddress } from "./address.js";
import { bundledInput, open } from "./inputs.js";
import { Keeper } from "./keeper.js";
import { type Entry, Shelf } from "./shelf.js";

const FIRST_PATTERN = "cordership";

/** A static host may have no start.json. */
async function fetchStart(): Promise<Start> {
  try {
    return { ...(await (await fetch("start.json")).json()) };
  } catch {
    return {};
  }
}

async function findStored(): Promise<{ shelf: Shelf | Error; entry?: Entry }> {
  try {
    const shelf = await Shelf.open();
    return { shelf, entry: await shelf.take() };
  } catch (error) {
    return { shelf: new Error(messageOf(error)) };
  }
}

/** False unless it has all come back. What has not must be left in the browser as it is. */
async function restore({ worker, viewport, tasks }: Changes, { tab, work }: Entry): Promise<boolean> {
  try {
    const { warnings = [] } = await tasks.during({ label: "Restoring" }, () => worker.call("restore", work));
    for (const [pattern, camera] of tab.cameras) viewport.cameras.set(pattern, camera);
    if (warnings.length > 0) showNotice(warnings.join("\n"));
    return warnings.length === 0;
  } catch (error) {
    showNotice(`The stored work could not be opened, and has been left as it is: ${messageOf(error)}`);
    return false;
  }
}

export async function startUp(changes: Changes, player: Player): Promise<void> {
  const { worker, viewport } = changes;
  const link = linkInAddress();
  const [start, { shelf, entry }] = await Promise.all([fetchStart(), findStored()]);
  const checksum = crc32.str(JSON.stringify([start.pattern, start.rules]));
  const isReload = entry?.isOwn && entry.tab.start === checksum && (link === "" || link === entry.tab.link);

  async function openNamed(): Promise<Outcome> {
    if (link !== "") return open(changes, [inputOfLink(link)]);
    if (start.pattern !== undefined) return open(changes, [{ content: start.pattern, rules: "start" }]);
    return entry ? {} : open(changes, [{ ...(bundledInput(FIRST_PATTERN) as Input), link: undefined }]);
  }

  await worker.call("configure", start);
  if (!isReload) await openNamed().catch(showError);
  if (entry && !(await restore(changes, entry)) && shelf instanceof Shelf) await shelf.startAfresh();
  await viewport.start();
  new Keeper(changes, player, { shelf, start: checksum, changedAt: entry?.tab.changedAt ?? 0 });
}
