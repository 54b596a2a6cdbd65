// Getting patterns and rules into the page, and out of it.
import { bundledPatterns } from "../../universe/bundled.js";
import type { Input } from "../shared/protocol.js";
import { element, isTyping, on, showNotice } from "../ui/dom.js";
import type { WorkerClient } from "../ui/worker-client.js";

/** Milliseconds for which a saved file's contents are kept for the browser to fetch. */
const DOWNLOAD_GRACE = 60_000;

export function bundledInput(name: string): Input | undefined {
  const pattern = bundledPatterns.find((other) => other.name === name);
  return pattern && { file: name, content: pattern.rle };
}

function read(files: Iterable<File>): Promise<Input[]> {
  return Promise.all(
    Array.from(files, async (file) => ({ file: file.name, content: new Uint8Array(await file.arrayBuffer()) })),
  );
}

/** Opens what is chosen, dropped or pasted. */
export function listenForInput(open: (inputs: readonly Input[]) => Promise<void>): void {
  const menu = element<HTMLSelectElement>("patterns");
  const picker = element<HTMLInputElement>("picker");
  const dialog = element<HTMLDialogElement>("paste-dialog");
  const text = element<HTMLTextAreaElement>("paste-text");

  async function openTransfer(transfer: DataTransfer | null): Promise<void> {
    const content = transfer?.getData("text/plain") ?? "";
    if (transfer?.files.length) await open(await read(transfer.files));
    else if (content.trim() !== "") await open([{ content }]);
  }

  for (const { name, description } of bundledPatterns) {
    menu.append(Object.assign(new Option(name, name), { title: description }));
  }
  on(menu, "change", async () => {
    const input = bundledInput(menu.value);
    if (!input) return;
    const chosen = menu.value;
    await open([input]);
    menu.value = chosen;
  });
  on("open", "click", () => picker.click());
  on(picker, "change", async () => {
    const inputs = await read(picker.files ?? []);
    picker.value = "";
    if (inputs.length > 0) await open(inputs);
  });
  on("paste", "click", () => {
    dialog.showModal();
    text.select();
  });
  on("paste-form", "submit", () => {
    dialog.close();
    return open([{ content: text.value }]);
  });
  on(document, "paste", (event) => {
    // No field of the page holds more than a line, so anything longer is meant for the page.
    const isLong = event.clipboardData?.getData("text/plain").trim().includes("\n");
    const inField = isTyping(event) && !(event.target instanceof HTMLSelectElement);
    if (dialog.open || (inField && !isLong)) return undefined;
    event.preventDefault();
    return openTransfer(event.clipboardData);
  });
  on(document, "dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  on(document, "dragleave", () => document.body.classList.remove("dropping"));
  on(document, "drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    dialog.close();
    return openTransfer(event.dataTransfer);
  });
}

export function listenForSaving(worker: WorkerClient): void {
  const dialog = element<HTMLDialogElement>("save-dialog");
  on("save", "click", () => dialog.showModal());
  for (const format of ["rle", "mc"] as const) {
    on(`save-${format}`, "click", async () => {
      dialog.close();
      const { text, warnings } = await worker.call("write", format);
      const name = (element("name").textContent ?? "").replace(/(\.(rle|mc|cells|lif|mcl|gz|zip|txt))+$/i, "");
      const link = document.createElement("a");
      link.download = `${name.replace(/[^\p{L}\p{N}_]+/gu, "-").slice(0, 80) || "pattern"}.${format}`;
      link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE);
      if (warnings.length > 0) showNotice(warnings.join("\n"));
    });
  }
}
