// Which lines of a text are the rows of a diagram, and which are comments.
import type { Work } from "../base/job.js";
import { search } from "./text.js";

/** Whether the text draws live cells as `#`, so that a line which starts with one need not be a comment. */
export function* drawsWithHashes(text: string): Work<boolean> {
  return (yield* search(text, /^[ \t]*(?:\.+#|#+\.)[.#]*[ \t]*$/m, { clues: ["#"] })) !== undefined;
}

/** Takes a line without its indentation. */
export function isComment(line: string, hasHashRows: boolean): boolean {
  return line.startsWith("!") || (line.startsWith("#") && !(hasHashRows && !/[^.#]/.test(line)));
}

/**
 * A damaged row counts, so that it is refused and not skipped as prose. Only a `.cells` file, which opens with `!`,
 * may have run counts in its rows.
 */
export function looksLikeRow(line: string, isCellsFile: boolean): boolean {
  if (!/[^.O]/.test(line)) return true;
  const marks = line.replace(/\s/g, "");
  const strays = marks.replace(isCellsFile ? /[.,·□…Oo*Xx#@■█\d]/g : /[.,·□…Oo*Xx#@■█]/g, "").length;
  const hasWord = /[a-np-wyz]{2}/i.test(marks) || /^[A-NP-WYZ][a-z]|^O[a-np-wyz]/.test(marks);
  return strays === 0 || (2 * strays < marks.length && /[.O*]/.test(marks) && !hasWord);
}
