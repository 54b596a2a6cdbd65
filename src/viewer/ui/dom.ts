// All text goes into the page through `textContent`, so nothing from a pattern is ever read as markup.
import { HashLifeError } from "../../base/errors.js";

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element "${id}"`);
  return found as T;
}

export function setText(id: string, text: string, title?: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
  if (title !== undefined && target.title !== title) target.title = title;
}

export function setPressed(id: string, pressed: boolean): void {
  element(id).setAttribute("aria-pressed", String(pressed));
}

export function showNotice(text: string, kind: "error" | "warning" = "warning"): void {
  element("notice").dataset.kind = kind;
  element("notice").hidden = false;
  setText("notice-text", text);
}

export function hideNotice(): void {
  element("notice").hidden = true;
}

/** A job that the user has stopped is no error. */
export function showError(error: unknown): void {
  if (error instanceof HashLifeError && error.code === "interrupted") return;
  showNotice(error instanceof Error ? error.message : String(error), "error");
}

/** Listens for an event, and shows any failure of the handler in words. */
export function on<K extends keyof HTMLElementEventMap>(
  target: string | HTMLElement | Document,
  type: K,
  handle: (event: HTMLElementEventMap[K]) => unknown,
): void {
  const listener = async (event: Event): Promise<void> => {
    if (type === "submit") event.preventDefault();
    try {
      await handle(event as HTMLElementEventMap[K]);
    } catch (error) {
      showError(error);
    }
  };
  (typeof target === "string" ? element(target) : target).addEventListener(type, listener, { passive: false });
}

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest("input, textarea, select, dialog") !== null;
}
