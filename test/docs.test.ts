// Runs the examples of the README and docs/. A `console` block is commands, each followed by its output, in which `...`
// stands for anything. A `ts` block is a program, in which `console.log(x); // text` must print that text.
// A page's examples run in order in one folder, which starts with only the RLE files that the page links to.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { CLI, ROOT, scratchFolder } from "./support/cli.js";

const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page: string) => readFileSync(join(ROOT, page), "utf8");
const examplesOf = (page: string) => [...textOf(page).matchAll(/^```(console|ts)\n([\s\S]*?)^```$/gm)];
const linksOf = (page: string) =>
  [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map((match) => join(ROOT, dirname(page), match[1]));

/** A command, which may go on after a backslash or hold a here-document, and then its output. */
const COMMAND = /^\$ (.*<<END\n(?:.*\n)*?END|(?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm;

function matcher(expected: string) {
  const literal = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const lines = expected.split("\n").slice(0, -1);
  const patterns = lines.map((line) =>
    line === "..." ? "(?:.*\\n)*" : `${line.split("...").map(literal).join(".*")} *\\n`,
  );
  return new RegExp(`^${patterns.join("")}$`);
}

/** A folder in which the package can be imported, and the command is on the path. */
function installedFolder() {
  const cwd = scratchFolder();
  const bin = join(cwd, "node_modules", ".bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(cwd, "node_modules", "hashlife"));
  symlinkSync(CLI, join(bin, "hashlife"));
  const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter);
  return { cwd, env: { ...process.env, PATH }, encoding: "utf8" as const };
}

test.each(pages.filter((page) => examplesOf(page).length > 0))("the examples in %s print what they say", (page) => {
  const options = installedFolder();
  for (const file of linksOf(page)) if (file.endsWith(".rle")) copyFileSync(file, join(options.cwd, basename(file)));
  for (const [, kind, code] of examplesOf(page)) {
    if (kind === "ts") {
      writeFileSync(join(options.cwd, "example.mjs"), transformSync(code, { loader: "ts" }).code);
      const { status, stdout, stderr } = spawnSync(process.execPath, ["example.mjs"], options);
      expect([status, stderr], code).toEqual([0, ""]);
      const printed = [...code.matchAll(/console\.log\(.*\); \/\/ (.*\n)/g)].map((match) => match[1]).join("");
      expect(stdout, code).toMatch(matcher(printed));
      continue;
    }
    for (const [, command, output] of code.matchAll(COMMAND)) {
      expect(spawnSync("sh", ["-c", `exec 2>&1; ${command}`], options).stdout, command).toMatch(matcher(output));
    }
  }
});

test("the README has examples of both kinds, and links to every page", () => {
  expect(new Set(examplesOf("README.md").map((match) => match[1]))).toEqual(new Set(["console", "ts"]));
  for (const page of pages.slice(1)) expect(textOf("README.md")).toContain(`(${page})`);
});

test("the README's commands have no ^, which cmd.exe drops", () => {
  expect(
    textOf("README.md")
      .match(/^\$ .*/gm)
      ?.filter((command) => command.includes("^")),
  ).toEqual([]);
});

test.each(pages)("the links in %s lead somewhere", (page) => {
  expect(linksOf(page).filter((target) => !existsSync(target))).toEqual([]);
});
