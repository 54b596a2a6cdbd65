// The system's clipboard is given a text of what the worker has copied. That takes a while for a large pattern, and a
// browser may refuse it, so a paste in this page uses the worker's own copy unless something else has been copied since.
import { showNotice } from "../ui/notices.js";

/** Windows changes the ends of lines on the way. */
function isSameText(a: string, b: string): boolean {
  return a === b || a.replaceAll("\r\n", "\n") === b;
}

/** The way that is left to a page which is not served securely. */
function copyByCommand(text: string): boolean {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return isCopied;
}

async function write(text: Promise<string>): Promise<void> {
  try {
    // The browser wants to be asked at once, so it is given the promise.
    const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch (error) {
    if (!copyByCommand(await text)) throw error;
  }
}

export class SystemClipboard {
  /** The worker's copy. `text` is set once the system has it. */
  private own?: { text?: string; hasLeftPage: boolean };

  constructor() {
    window.addEventListener("blur", () => {
      if (this.own) this.own.hasLeftPage = true;
    });
  }

  async offer(text: Promise<string>): Promise<void> {
    const own: SystemClipboard["own"] = { hasLeftPage: false };
    this.own = own;
    try {
      await write(text);
      own.text = await text;
    } catch {
      // If the copy itself has failed, that is the error to show.
      await text;
      if (this.own === own) showNotice("The copy can be pasted in this page, but the browser kept it from others.");
    }
  }

  /** Whether the worker's copy is what the user means to paste, when the system's clipboard holds this text. */
  isOwn(text: string): boolean {
    const { own } = this;
    if (!own) return false;
    return text === "" || (own.text === undefined ? !own.hasLeftPage : isSameText(text, own.text));
  }

  /** The clipboard's text, or "" if the browser will not give it. It is not asked while the copy must be the page's. */
  async read(): Promise<string> {
    if (this.own?.hasLeftPage === false) return "";
    try {
      return await navigator.clipboard.readText();
    } catch {
      return "";
    }
  }
}
