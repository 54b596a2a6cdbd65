// The package's type declarations: one file that holds only what the two entry points export, and a list of names for
// each. They share the file so that there is one Universe type.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel, type ExtractorMessage } from "@microsoft/api-extractor";

/** Where `tsc` puts a declaration file for every module, for the time of the build. */
const UNROLLED = "dist/unrolled-types";
const ENTRY_POINTS = { index: "index", node: "node/index" };

function rollUp(entry: string, output: string): void {
  const compilerOptions = { module: "nodenext", lib: ["es2022"], types: ["node"], skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      dtsRollup: { enabled: true, untrimmedFilePath: output },
      newlineKind: "lf",
    },
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
  });
  // `npm pack` runs the build, and scripts take what it prints for the name of the package's file.
  const messageCallback = (message: ExtractorMessage): void => {
    if (message.logLevel === ExtractorLogLevel.Info) message.handled = true;
  };
  const { succeeded } = Extractor.invoke(config, { messageCallback });
  if (!succeeded) throw new Error("the type declarations could not be rolled up");
}

export function buildDeclarations(): void {
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "src/build/tsconfig.types.json", "--outDir", UNROLLED];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
  const everything = resolve(UNROLLED, "everything.d.ts");
  writeFileSync(
    everything,
    Object.values(ENTRY_POINTS)
      .map((path) => `export * from "./${path}.js";\n`)
      .join(""),
  );
  mkdirSync("dist/types", { recursive: true });
  rollUp(everything, resolve("dist/types/public.d.ts"));

  for (const [name, path] of Object.entries(ENTRY_POINTS)) {
    const lists = readFileSync(`${UNROLLED}/${path}.d.ts`, "utf8").match(/^export (type )?\{[^}]*\}/gm) ?? [];
    writeFileSync(`dist/types/${name}.d.ts`, lists.map((list) => `${list} from "./public.js";\n`).join(""));
  }
  rmSync(UNROLLED, { recursive: true });
}
