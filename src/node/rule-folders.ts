import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { badInput } from "../base/errors.js";
import { decodeText } from "../formats/text.js";
import type { RuleFile, RuleSource } from "../rules/model/rule.js";
import { bundledRules } from "../rules/parse.js";
import { isFile, isFolder, readBytes } from "./files.js";

const EXTENSIONS = [".rule", ".table", ".tree"];

export function readRuleFile(file: string): RuleFile {
  return { file, text: decodeText(readBytes(file)) };
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** The exact name first; then any case, since the file may come from a system that ignores it. */
function findIn(folder: string, name: string): RuleFile | undefined {
  const wanted = EXTENSIONS.map((extension) => name + extension);
  const found =
    wanted.find((entry) => isFile(join(folder, entry))) ??
    entriesOf(folder).find((entry) => wanted.some((other) => other.toLowerCase() === entry.toLowerCase()));
  return found === undefined ? undefined : readRuleFile(join(folder, found));
}

function folderSource(folder: string, role: string): RuleSource {
  return { place: `${folder} (${role})`, find: (name) => findIn(folder, name) };
}

/** Where Golly keeps a user's own rules and the ones it comes with, on Linux, macOS and Windows. */
function gollyFolders(): string[] {
  const { APPDATA, XDG_DATA_HOME = join(homedir(), ".local", "share") } = process.env;
  return [
    join(homedir(), ".golly"),
    join(XDG_DATA_HOME, "golly"),
    join(homedir(), "Library", "Application Support", "Golly"),
    ...(APPDATA ? [join(APPDATA, "Golly")] : []),
    "/usr/local/share/golly",
    "/usr/share/golly",
    "/Applications/Golly",
  ].map((folder) => join(folder, "Rules"));
}

const golly: RuleSource = {
  get place(): string {
    return `Golly's folders (${gollyFolders().filter(isFolder).join(", ") || "none is installed"})`;
  },
  find(name: string): RuleFile | undefined {
    for (const folder of gollyFolders()) {
      const file = findIn(folder, name);
      if (file) return file;
    }
    return undefined;
  },
};

/** Every place that a rule's name is looked for in, after the pattern itself, in order. */
export function ruleSourcesFor(besidePattern: string | undefined, folders: readonly string[]): RuleSource[] {
  for (const folder of folders) {
    if (!isFolder(folder)) throw badInput("cannot look for rules here: it is not a folder", { file: folder });
  }
  const fromEnvironment = (process.env.HASHLIFE_RULES ?? "").split(delimiter).filter((folder) => folder !== "");
  return [
    ...(besidePattern === undefined ? [] : [folderSource(besidePattern, "beside the pattern")]),
    ...folders.map((folder) => folderSource(folder, "--rules")),
    ...fromEnvironment.map((folder) => folderSource(folder, "HASHLIFE_RULES")),
    bundledRules,
    golly,
  ];
}
