// The address may end in `#` and a bundled pattern's name, an apgcode, or a whole pattern.
import { fileInLink } from "../shared/link.js";
import type { Input } from "../shared/protocol.js";
import type { Changes } from "../tools/changes.js";
import { attempt } from "../ui/events.js";
import { bundledInput, open } from "./inputs.js";

export function linkInAddress(): string {
  return location.hash.slice(1);
}

export function inputOfLink(link: string): Input {
  const content = fileInLink(link);
  return content
    ? { file: "Shared pattern", content, link }
    : (bundledInput(link) ?? { file: link, content: link, link });
}

/** Opens a link that is typed in, and keeps the address from naming a pattern that is no longer the one in view. */
export function listenForAddress(changes: Changes): void {
  let shown = linkInAddress();
  changes.viewport.watchers.push(({ figures: { link = "" } }) => {
    if (link === shown) return;
    shown = link;
    history.replaceState(null, "", link === "" ? location.pathname + location.search : `#${link}`);
  });
  window.addEventListener("hashchange", ({ newURL }) => {
    const link = new URL(newURL).hash.slice(1);
    shown = link;
    if (link !== "") void attempt(() => open(changes, [inputOfLink(link)]));
  });
}
