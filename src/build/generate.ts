import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { writeAtomically } from "../node/output.js";

const CORE_ENTRY = "src/core/index.ts";
const TILES_ENTRY = "src/core/tiles/index.ts";

function pathOf(name: string): string {
  return `src/generated/${name}.ts`;
}

/** Writes a module of the core twice: in base64 for the library, and as a file for the command. */
async function generateCore(name: string, constant: string, entry: string, shared: boolean): Promise<void> {
  const hash = createHash("sha256")
    .update(readFileSync("src/build/core.ts"))
    .update(readFileSync("src/build/generate.ts"));
  const files = readdirSync("src/core", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  // The tiles' module shares only the kernel of long range with the rest, so neither is compiled again for most changes.
  const isOwn = (file: string): boolean =>
    file.includes("range") || file.startsWith("tiles") === (entry === TILES_ENTRY);
  for (const file of files.filter(isOwn).sort()) hash.update(readFileSync(`src/core/${file}`));
  const stamp = `// Generated from src/core, as of ${hash.digest("hex")}.\n`;
  if (existsSync(pathOf(name)) && readFileSync(pathOf(name), "utf8").startsWith(stamp)) return;
  const { compileCore } = await import("./core.js");
  const binary = Buffer.from(await compileCore(entry, shared));
  writeAtomically(`src/generated/${name}.wasm`, binary);
  const declaration = `export const ${constant}: Binary = embedded("${binary.toString("base64")}");`;
  writeAtomically(pathOf(name), `${stamp}import { type Binary, embedded } from "../base/binary.js";\n${declaration}\n`);
}

/** A pattern's description is its first comment. */
function generatePatterns(): void {
  const files = readdirSync("patterns").filter((file) => file.endsWith(".rle"));
  const patterns = files.sort().map((file) => {
    const rle = readFileSync(`patterns/${file}`, "utf8");
    const rule = /^x .*rule = (\S+)/m.exec(rle)?.[1];
    const description = /^#C (.+)/m.exec(rle)?.[1];
    if (!rule || !description) throw new Error(`patterns/${file}: expected a #C line and a header with a rule`);
    return { name: file.replace(/\.rle$/, ""), rule, description, rle };
  });
  writeAtomically(pathOf("patterns"), `export const PATTERNS = ${JSON.stringify(patterns, null, 2)};\n`);
}

/** Writes the modules of src/generated, which the rest of the source imports. */
export async function generate(): Promise<void> {
  mkdirSync("src/generated", { recursive: true });
  await generateCore("plain-core", "PLAIN_CORE", CORE_ENTRY, false);
  await generateCore("shared-core", "SHARED_CORE", CORE_ENTRY, true);
  await generateCore("plain-tiles", "PLAIN_TILES", TILES_ENTRY, false);
  await generateCore("shared-tiles", "SHARED_TILES", TILES_ENTRY, true);
  generatePatterns();
  const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };
  writeAtomically(pathOf("version"), `export const VERSION: string = "${version}";\n`);
}
