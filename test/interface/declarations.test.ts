import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.js";

const TYPES = join(ROOT, "dist", "types");
const read = (file: string) => readFileSync(join(TYPES, file), "utf8");

test("every type that the declarations hold can be imported from an entry point", () => {
  const declared = [...read("public.d.ts").matchAll(/^(?:export )?declare (?:abstract )?\w+\*? (\w+)/gm)].map(
    ([, name]) => name,
  );
  const exported = new Set((read("index.d.ts") + read("node.d.ts")).match(/\w+/g));
  expect(declared).toEqual(expect.arrayContaining(["Universe", "AdvanceOptions", "Theme", "readUniverse"]));
  expect(declared.filter((name) => !exported.has(name))).toEqual([]);
});

test("the declarations need no other file", () => {
  expect(readdirSync(TYPES).sort()).toEqual(["index.d.ts", "node.d.ts", "public.d.ts"]);
  expect(read("public.d.ts")).not.toMatch(/^import |^\/\/\/ <reference|import\(/m);
});
