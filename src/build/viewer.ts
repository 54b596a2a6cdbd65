import { writeFileSync } from "node:fs";
import { build } from "esbuild";

/** Builds dist/viewer: static files that refer to each other by relative addresses only. */
export async function buildViewer(): Promise<void> {
  await build({
    entryPoints: ["index.html", "style.css", "page.ts", "worker.ts", "helper.ts"].map((file) => `src/viewer/${file}`),
    outdir: "dist/viewer",
    loader: { ".html": "copy" },
    bundle: true,
    minify: true,
    format: "iife",
    platform: "browser",
    target: "es2022",
  });
  // `hashlife view` answers this address with its pattern.
  writeFileSync("dist/viewer/start.json", "{}\n");
}
