// Getting patterns and rules into the page: from the list, from files, and from the clipboard.
import { bundledPatterns } from "../../universe/bundled.js";
import type { Input, Outcome } from "../shared/protocol.js";
import type { Changes } from "../tools/changes.js";
import type { Paster } from "../tools/paster.js";
import type { SystemClipboard } from "../tools/system-clipboard.js";
import type { Toolbox } from "../tools/toolbox.js";
import { element, isField } from "../ui/dom.js";
import { on } from "../ui/events.js";

export function bundledInput(name: string): Input | undefined {
  const pattern = bundledPatterns.find((other) => other.name === name);
  return pattern && { file: name, content: pattern.rle, link: name, rules: "bundled" };
}

export function open(changes: Changes, inputs: readonly Input[]): Promise<Outcome> {
  return changes.make("Loading", (insist) => changes.worker.call("open", { inputs, insist }), "travel");
}

function openFiles(changes: Changes, files: readonly File[]): Promise<Outcome> {
  const read = async (file: File): Promise<Input> => ({
    file: file.name,
    content: new Uint8Array(await file.arrayBuffer()),
  });
  return changes.tasks.during({}, async () => open(changes, await Promise.all(files.map(read))));
}

/** The list names a pattern only while that is untouched, so that choosing it again brings back the original. */
export function listenForList(changes: Changes): void {
  const list = element<HTMLSelectElement>("patterns");
  let loading = 0;
  const showChoice = (): void => {
    const { link = "" } = changes.viewport.figures ?? {};
    const name = bundledInput(link) ? link : "";
    if (loading === 0 && list.value !== name) list.value = name;
  };
  for (const { name, description } of bundledPatterns) {
    list.append(Object.assign(new Option(name, name), { title: description }));
  }
  changes.viewport.watchers.push(showChoice);
  on(list, "change", async () => {
    const input = bundledInput(list.value);
    if (!input) return;
    loading++;
    await open(changes, [input]).finally(() => loading--);
    showChoice();
  });
}

export function listenForFiles(changes: Changes): void {
  const picker = element<HTMLInputElement>("picker");
  on("open", "click", () => picker.click());
  on(picker, "change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    return files.length > 0 && openFiles(changes, files);
  });
  on(document, "dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  on(document, "dragleave", () => document.body.classList.remove("dropping"));
  on(document, "drop", (event) => {
    const { files = [] } = event.dataTransfer ?? {};
    const content = event.dataTransfer?.getData("text/plain") ?? "";
    event.preventDefault();
    document.body.classList.remove("dropping");
    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
    return files.length > 0 ? openFiles(changes, [...files]) : content.trim() !== "" && open(changes, [{ content }]);
  });
}

/** What was copied here, or is pasted while selecting, is added to the pattern. Any other text is opened. */
export function listenForPastes(changes: Changes, toolbox: Toolbox, paster: Paster, clipboard: SystemClipboard): void {
  const dialog = element<HTMLDialogElement>("paste-dialog");
  const field = element<HTMLTextAreaElement>("paste-text");

  async function place(content: string): Promise<void> {
    const { needsOpening } = await paster.lift(content);
    if (needsOpening) await open(changes, [{ content }]);
  }

  function paste(content: string, isPlaced: boolean): Promise<unknown> | undefined {
    if (clipboard.isOwn(content)) return paster.lift();
    if (content.trim() === "") return undefined;
    return isPlaced ? place(content) : open(changes, [{ content }]);
  }

  function askForText(): void {
    dialog.showModal();
    field.select();
  }

  on("paste", "click", askForText);
  on("place", "click", () => changes.inTurn(async () => paste(await clipboard.read(), true) ?? askForText()));
  on("paste-form", "submit", ({ submitter }) => {
    dialog.close();
    changes.viewport.canvas.focus();
    return submitter?.id === "paste-add" ? place(field.value) : open(changes, [{ content: field.value }]);
  });
  on(document, "paste", (event) => {
    const content = event.clipboardData?.getData("text/plain") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    // No field of the page holds more than a line, so anything longer is meant for the page.
    if (document.querySelector("dialog[open]") || (isField(event.target) && !content.trim().includes("\n"))) return;
    event.preventDefault();
    changes.viewport.canvas.focus();
    if (files.length > 0) return openFiles(changes, files);
    return changes.whenSettled(() => changes.inTurn(() => paste(content, toolbox.name === "select")));
  });
}
