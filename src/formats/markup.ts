// What forums, chat and mail put around a pattern. Taking it off leaves every line where it was.
import type { Work } from "../base/job.js";
import { search, without } from "./text.js";

export const CODE_OPENING = /[ \t]*(?:\[code\]|Code: ?Select all|```(?:[a-z]+$)?)/.source;
export const CODE_CLOSING = /\[\/code\]|```/.source;
/** Unlike `^`, this does not match after U+2028, which may be in a comment. */
const LINE_START = "(?<![^\\n])";

export function* withoutCodeMarks(text: string): Work<string> {
  const clues = ["[code]", "[CODE]", "Select all", "SELECT ALL", "```"];
  if (!(yield* search(text, new RegExp(`^${CODE_OPENING}`, "im"), { clues }))) return text;
  return yield* without(text, new RegExp(`${LINE_START}${CODE_OPENING}|${CODE_CLOSING}`, "gim"));
}

/** Takes off the `>` of a reply, if the only RLE header is in the quoted part. */
export function* withoutQuoting(text: string): Work<string> {
  if (!(yield* search(text, /^>[> ]*x ?= ?\d/im, { clues: [">"] }))) return text;
  if (yield* search(text, /^[ \t]*x ?= ?\d/im)) return text;
  return yield* without(text, new RegExp(`${LINE_START}>[> ]*`, "g"));
}
