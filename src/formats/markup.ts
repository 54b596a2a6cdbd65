// What forums, chat and mail put around a pattern. Taking it off leaves every line where it was.

const CODE_OPENING = /^[ \t]*(?:\[code\]|Code: ?Select all|```(?:[a-z]+$)?)/im;

function withoutCodeMarks(text: string): string {
  // Plain searches come first, since they are many times faster on a large file.
  const mayHaveMarks = ["[code]", "[CODE]", "Select all", "SELECT ALL", "```"].some((mark) => text.includes(mark));
  if (!mayHaveMarks || !CODE_OPENING.test(text)) return text;
  return text.replace(new RegExp(CODE_OPENING, "gim"), "").replace(/\[\/code\]|```/gi, "");
}

function withoutQuoting(text: string): string {
  const isQuoted = text.includes(">") && /^>[> ]*x ?= ?\d/im.test(text) && !/^[ \t]*x ?= ?\d/im.test(text);
  return isQuoted ? text.replace(/^>[> ]*/gm, "") : text;
}

export function withoutMarkup(text: string): string {
  return withoutCodeMarks(withoutQuoting(text));
}
