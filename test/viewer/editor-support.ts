import { createEditor } from "../../src/viewer/editor/editor.js";
import type { Extras } from "../../src/viewer/shared/frame.js";
import type { Calls, Start } from "../../src/viewer/shared/protocol.js";

export async function newEditor(content?: string, start: Start = {}) {
  const editor = createEditor(() => {});
  editor.configure({ threads: 1, ...start });
  if (content !== undefined) await editor.open({ inputs: [{ content }] });
  return editor;
}

export function frameOf(editor: Calls, extras: Extras = {}) {
  return editor.frame({ camera: { x: 0n, y: 0n, zoom: 0 }, size: { width: 1, height: 1 }, theme: "dark", ...extras });
}

export function figuresOf(editor: Calls) {
  return frameOf(editor).figures;
}

export async function rleOf(editor: Calls) {
  return (await editor.write("rle")).file.text();
}
