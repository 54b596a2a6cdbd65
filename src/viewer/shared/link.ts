// A link that holds a pattern ends in `#pattern=` and a gzipped RLE, in the base 64 of addresses.
import { badInput } from "../../base/errors.js";

const PREFIX = "pattern=";

export function linkOf(gzipped: Uint8Array): string {
  const base64 = btoa(Array.from(gzipped, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The file that a link holds, unless the link is of another kind. */
export function fileInLink(link: string): Uint8Array | undefined {
  if (!link.startsWith(PREFIX)) return undefined;
  try {
    const base64 = link.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  } catch {
    throw badInput("the link is damaged: it may have been cut short, or had other text joined to it");
  }
}
