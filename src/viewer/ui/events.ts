import { HashLifeError } from "../../base/errors.js";
import { element } from "./dom.js";
import { hideError, showError } from "./notices.js";

/** Does something that the user has asked for, and shows any failure in words. */
export async function attempt(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    showError(error);
  }
}

/** Listens for an event. An error that is showing is about an earlier try, so a button or a form takes it away. */
export function on<K extends keyof HTMLElementEventMap>(
  target: string | HTMLElement | Document,
  type: K,
  handle: (event: HTMLElementEventMap[K]) => unknown,
): void {
  const listener = (event: Event): void => {
    if (type === "submit") event.preventDefault();
    if (type === "submit" || type === "click") hideError();
    void attempt(() => handle(event as HTMLElementEventMap[K]));
  };
  (typeof target === "string" ? element(target) : target).addEventListener(type, listener, { passive: false });
}

/** Listens to a form. The keys go back to the canvas at once, and return to the field if its text is refused. */
export function onSubmit(form: string, handle: () => unknown): void {
  on(form, "submit", async () => {
    const field = document.activeElement as HTMLElement;
    element("canvas").focus();
    try {
      await handle();
    } catch (error) {
      if (error instanceof HashLifeError && error.code === "bad-input") field.focus();
      throw error;
    }
  });
}
