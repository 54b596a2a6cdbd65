// The folders in which a rule's name is looked for.
import { closeSync, fstatSync, openSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { badInput } from "../base/errors.js";
import { formatInteger } from "../base/print-numbers.js";
import { decodeText } from "../formats/text.js";
import { RULE_EXTENSIONS } from "../rules/file-names.js";
import { MAX_FILE_LENGTH } from "../rules/model/limits.js";
import type { RuleFile, RuleSource } from "../rules/model/rule.js";
import { bundledRules } from "../rules/parse.js";
import { chunksOf, isFile, isFolder, onFile, statOf } from "./files.js";

function checkRuleFileSize(bytes: number, file: string): void {
  if (bytes <= MAX_FILE_LENGTH) return;
  throw badInput(`the rule file is too large: the limit is ${formatInteger(MAX_FILE_LENGTH)} bytes`, { file });
}

/** Gathers a rule file whose size is not known beforehand, and refuses it as soon as it passes the limit. */
export class RuleFileBuffer {
  private readonly chunks: Uint8Array[] = [];
  private size = 0;

  constructor(private readonly file: string) {}

  add(chunk: Uint8Array): void {
    this.size += chunk.length;
    checkRuleFileSize(this.size, this.file);
    // A copy, since a short read would keep the whole of its buffer.
    this.chunks.push(Buffer.from(chunk));
  }

  ruleFile(): RuleFile {
    return { file: this.file, text: decodeText(Buffer.concat(this.chunks)), origin: this.file };
  }
}

/** A file past the limit is refused by its size, and a pipe as soon as it has given too much. */
export function readRuleFile(file: string): RuleFile {
  return onFile("read", file, () => {
    const descriptor = openSync(file, "r");
    try {
      const stats = fstatSync(descriptor);
      if (stats.isFile()) {
        checkRuleFileSize(stats.size, file);
        return { file, text: decodeText(readFileSync(descriptor)), origin: file };
      }
      const buffer = new RuleFileBuffer(file);
      for (const chunk of chunksOf(descriptor)) buffer.add(chunk);
      return buffer.ruleFile();
    } finally {
      closeSync(descriptor);
    }
  });
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** The files of a rule in a folder: under its exact name, then in any case, since some systems ignore case. */
function* pathsIn(folder: string, name: string): Generator<string> {
  // A pipe that merely has the name is passed over, since reading it might wait for ever.
  const isRegular = (entry: string): boolean => statOf(join(folder, entry))?.isFile() ?? false;
  const exact = RULE_EXTENSIONS.map((extension) => name + extension);
  for (const entry of exact) if (isRegular(entry)) yield join(folder, entry);
  const others = entriesOf(folder).filter((entry) => !exact.includes(entry));
  for (const wanted of exact) {
    for (const entry of others) {
      if (entry.toLowerCase() === wanted.toLowerCase() && isRegular(entry)) yield join(folder, entry);
    }
  }
}

/** Nothing is listed or read until a name is looked for, and then only as far as the search goes. */
function sourceOf(folders: () => readonly string[], place: () => string): RuleSource {
  function* findAll(name: string): Generator<RuleFile, undefined> {
    for (const folder of folders()) for (const path of pathsIn(folder, name)) yield readRuleFile(path);
  }
  return {
    get place(): string {
      return place();
    },
    find: (name) => findAll(name).next().value,
    findAll,
  };
}

function folderSource(folder: string, role: string): RuleSource {
  return sourceOf(
    () => [folder],
    () => `${folder} (${role})`,
  );
}

function foldersIn(variable: string | undefined): string[] {
  return (variable ?? "").split(delimiter).filter((folder) => folder !== "");
}

/** The folders that hold a Golly on the PATH, which may be reached through a link. */
function gollysOnPath(): string[] {
  const programs = process.platform === "win32" ? ["Golly.exe", "bgolly.exe"] : ["golly", "bgolly"];
  const paths = foldersIn(process.env.PATH).flatMap((folder) => programs.map((program) => join(folder, program)));
  return paths.filter(isFile).map((path) => dirname(realpathSync(path)));
}

/** Golly comes as a folder such as `golly-4.3-mac`, which stays wherever it was unpacked. The latest version is first. */
function unpackedGollys(): string[] {
  const { ProgramFiles, LOCALAPPDATA } = process.env;
  const inHome = ["", "Applications", "Desktop", "Documents", "Downloads", "opt"].map((name) => join(homedir(), name));
  const parents = [...inHome, "/Applications", "/opt", "/usr/local", ProgramFiles ?? [], LOCALAPPDATA ?? []].flat();
  const versionOf = (name: string): number => Number(/\d+(?:\.\d+)?/.exec(name)?.[0] ?? 0);
  return parents
    .flatMap((parent) => entriesOf(parent).map((name) => ({ parent, name })))
    .filter(({ name }) => /^golly(?:$|[-_ ]?\d)/i.test(name))
    .sort((a, b) => versionOf(b.name) - versionOf(a.name))
    .map(({ parent, name }) => join(parent, name));
}

/** Where Golly keeps a user's own rules, and then the ones that it comes with, on Linux, macOS and Windows. */
function gollyFolders(): string[] {
  const { APPDATA, XDG_DATA_HOME = join(homedir(), ".local", "share") } = process.env;
  const folders = [
    join(homedir(), ".golly"),
    join(XDG_DATA_HOME, "golly"),
    join(homedir(), "Library", "Application Support", "Golly"),
    ...(APPDATA ? [join(APPDATA, "Golly")] : []),
    ...gollysOnPath(),
    ...unpackedGollys(),
    "/usr/local/share/golly",
    "/usr/share/golly",
  ];
  return [...new Set(folders)].map((folder) => join(folder, "Rules")).filter(isFolder);
}

const golly = sourceOf(gollyFolders, () => `Golly's folders (${gollyFolders().join(", ") || "none is installed"})`);

/** Every place that a rule's name is looked for in, after the pattern itself, in order. */
export function ruleSourcesFor(besidePattern: string | undefined, folders: readonly string[]): RuleSource[] {
  for (const folder of folders) {
    if (!isFolder(folder)) throw badInput("cannot look for rules here: it is not a folder", { file: folder });
  }
  return [
    ...(besidePattern === undefined ? [] : [folderSource(besidePattern, "beside the pattern")]),
    ...folders.map((folder) => folderSource(folder, folder === "." ? "the current folder" : "--rules")),
    ...foldersIn(process.env.HASHLIFE_RULES).map((folder) => folderSource(folder, "HASHLIFE_RULES")),
    bundledRules,
    golly,
  ];
}
