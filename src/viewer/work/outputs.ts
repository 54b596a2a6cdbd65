// Getting the pattern out of the page, as a file or as a link.
import { abbreviate } from "../../base/print-numbers.js";
import type { Format } from "../shared/protocol.js";
import type { Changes } from "../tools/changes.js";
import type { Player } from "../tools/player.js";
import { element, make, setShown, setText } from "../ui/dom.js";
import { on } from "../ui/events.js";
import { showNotice } from "../ui/notices.js";

/** Milliseconds for which a saved file's contents are kept for the browser to fetch. */
const DOWNLOAD_GRACE = 60_000;

function download(file: Blob, title: string, format: Format): void {
  const name = title.replace(/(\.(rle|mc|cells|lif|mcl|gz|zip|txt))+$/i, "").replace(/[^\p{L}\p{N}_]+/gu, "-");
  const href = URL.createObjectURL(file);
  Object.assign(make("a"), { href, download: `${name.slice(0, 80) || "pattern"}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE);
}

export function listenForSaving(changes: Changes, player: Player): void {
  const { worker, viewport, tasks } = changes;
  const dialog = element<HTMLDialogElement>("save-dialog");
  const field = element<HTMLInputElement>("link");
  /** Settles when the worker holds the generation that the dialog names. A jump goes on behind it. */
  let held: Promise<void> = Promise.resolve();

  async function hold(): Promise<void> {
    await player.pause();
    setText("save-title", `Save generation ${abbreviate(await worker.call("hold"), 15)}`);
  }

  async function save(format: Format): Promise<void> {
    await held;
    const written = worker.call("write", format);
    dialog.close();
    const { file, warnings } = await written;
    download(file, viewport.info?.name ?? "Untitled", format);
    if (warnings.length > 0) showNotice(warnings.join("\n"));
  }

  async function share(): Promise<void> {
    await held;
    const link = await worker.call("link").catch((error: unknown) => {
      dialog.close();
      throw error;
    });
    field.value = `${location.href.split("#")[0]}#${link}`;
    setShown("shared", true);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      setText("link-note", "Copied. The link holds the pattern and its rule.");
    } catch {
      setText("link-note", "Copy this link. It holds the pattern and its rule.");
    }
  }

  on("save", "click", () => {
    setText("save-title", "Save this generation");
    setText("link-note", "");
    setShown("shared", false);
    setShown("keep-rule", viewport.info?.hasOwnTable ?? false);
    dialog.showModal();
    held = tasks.during({}, hold);
    return held;
  });
  on(dialog, "close", () => held.then(() => (dialog.open ? undefined : worker.call("release"))));
  on("save-rle", "click", () => tasks.during({}, () => save("rle")));
  on("save-mc", "click", () => tasks.during({}, () => save("mc")));
  on("share", "click", () => tasks.during({}, share));
}
