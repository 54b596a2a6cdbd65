// A rule file as a forum post has it: between code marks, with prose before and after.

const ANY_MARK = /\[\/?code[\]=]|<\/?(?:pre|code)>|```|Select all/i;
const OPENING = /\[code(?:=\w*)?\]|(?:<(?:pre|code)>)+|^\s*Code: ?Select all/i;
const CLOSING = /\[\/code\]|<\/(?:pre|code)>/i;
/** Markdown opens and closes a block with the same mark. */
const FENCE = /```(?:\w+\s*$)?/;
const HEADING = /^\s*@(?:RULE|TABLE|TREE|COLORS|NAMES|ICONS)\b/i;
const STATES_SETTING = /^\s*(?:n_states\s*:|num_states\s*=)/i;

export function hasCodeMarks(text: string): boolean {
  return ANY_MARK.test(text);
}

/** The first `mark` on a line, unless it is part of a comment. */
function markOutsideComment(mark: RegExp, line: string): RegExpExecArray | null {
  const match = mark.exec(line);
  return match && !line.slice(0, match.index).includes("#") ? match : null;
}

/**
 * Takes the marks out of `lines`, and empties the prose: whatever comes before the block in which the rule begins, and
 * whatever follows a closing mark, up to the next heading. Every line keeps its number.
 */
export function removeCodeMarks(lines: string[]): void {
  let isInBlock = false;
  let isProse = false;
  let hasHeading = false;
  let hasSetting = false;
  let emptied = 0;
  for (let index = 0; index < lines.length; index++) {
    let line = lines[index];
    // A row of an icon may hold any characters.
    if (!isProse && /^".*",?\s*$/.test(line)) continue;
    const fenceOpens: boolean = !isInBlock && (isProse || !hasSetting);
    const opening: RegExpExecArray | null =
      markOutsideComment(OPENING, line) ?? (fenceOpens ? markOutsideComment(FENCE, line) : null);
    if (opening && !HEADING.test(line)) {
      line = line.slice(opening.index + opening[0].length);
      isInBlock = true;
      if (!hasHeading && !hasSetting) {
        lines.fill("", emptied, index);
        emptied = index;
        isProse = false;
      }
    }
    if (HEADING.test(line)) [hasHeading, isProse] = [true, false];
    hasSetting ||= !isProse && STATES_SETTING.test(line);
    // The last line of a block may end in a comment, so there a mark counts even after a `#`.
    const closing = isInBlock
      ? (CLOSING.exec(line) ?? FENCE.exec(line))
      : (markOutsideComment(CLOSING, line) ?? markOutsideComment(FENCE, line));
    lines[index] = isProse ? "" : line.slice(0, closing?.index);
    if (closing) [isInBlock, isProse] = [false, true];
  }
}
