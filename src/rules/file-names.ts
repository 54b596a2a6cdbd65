/** The endings of a rule file's name, the preferred first. Browsers and Notepad add `.txt` to a name that they save. */
export const RULE_EXTENSIONS: readonly string[] = [".rule", ".table", ".tree", ".rule.txt", ".table.txt", ".tree.txt"];

/** The name of the file that holds a rule, without its extension. */
export function stemFor(ruleName: string): string {
  return ruleName.replace(/[/\\]/g, "_");
}

/** A file's name without folder and extension, if the extension is that of a rule file. */
export function ruleNameOfFile(path: string): string | undefined {
  const baseName = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  const extension = RULE_EXTENSIONS.find((ending) => baseName.toLowerCase().endsWith(ending));
  return (extension && baseName.slice(0, -extension.length)) || undefined;
}
