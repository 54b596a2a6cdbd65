// The one place in which the page tells of errors and doubts, and asks questions.
import { HashLifeError } from "../../base/errors.js";
import { element, setShown, setText } from "./dom.js";

interface Notice {
  readonly text: string;
  readonly kind: "error" | "warning";
  readonly offer?: Offer;
}

/** A button beside the notice. */
export interface Offer {
  readonly label: string;
  accept(): unknown;
}

/** Goes with the next thing that the user does. */
let passing: Notice | undefined;
/** Stays below any other until it is dismissed, or withdrawn. */
let standing: { readonly text: string; onDismissed(): void } | undefined;

function show(): void {
  const texts = [passing?.text, standing?.text].filter(Boolean);
  element("notice").dataset.kind = passing?.kind ?? "warning";
  setShown("notice", texts.length > 0);
  setText("notice-text", texts.join("\n"));
  setShown("offer", passing?.offer !== undefined);
  setText("offer", passing?.offer?.label ?? "");
}

export function showNotice(text: string, offer?: Offer): void {
  passing = { text, kind: "warning", offer };
  show();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A job that the user has stopped is no error. */
export function showError(error: unknown): void {
  if (error instanceof HashLifeError && error.code === "interrupted") return;
  passing = { text: messageOf(error), kind: "error" };
  show();
}

export function setStandingNotice(notice: typeof standing): void {
  standing = notice;
  show();
}

export function hideNotice(): void {
  passing = undefined;
  show();
}

export function hideError(): void {
  if (passing?.kind === "error") hideNotice();
}

/** False if there was nothing to dismiss. */
export function dismissNotices(): boolean {
  const wasShown = passing !== undefined || standing !== undefined;
  standing?.onDismissed();
  standing = undefined;
  hideNotice();
  return wasShown;
}

export function acceptOffer(): unknown {
  const offer = passing?.offer;
  hideNotice();
  return offer?.accept();
}
