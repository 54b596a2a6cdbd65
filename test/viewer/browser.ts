import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** HASHLIFE_CHROMIUM, or the first Chromium on PATH. */
export const CHROMIUM: string | undefined =
  process.env.HASHLIFE_CHROMIUM ||
  ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

export function launchChromium(): Promise<Browser> {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: CHROMIUM, args, timeout: 0 });
}
