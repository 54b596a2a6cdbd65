// All text goes into the page through `textContent`, so nothing from a pattern is ever read as markup.

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element "${id}"`);
  return found as T;
}

/** A new element. Strings among its children are text. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  ...children: ReadonlyArray<Node | string>
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function setText(id: string, text: string, title?: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
  if (title !== undefined && target.title !== title) target.title = title;
}

export function setShown(id: string, shown: boolean): void {
  element(id).toggleAttribute("hidden", !shown);
}

export function setPressed(id: string, pressed: boolean): void {
  element(id).setAttribute("aria-pressed", String(pressed));
}

export function valueOfField(id: string): string {
  return element<HTMLInputElement>(id).value.trim();
}

/** Whether the element takes typing. */
export function isField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("input, textarea");
}
