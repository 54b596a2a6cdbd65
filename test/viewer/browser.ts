import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

function onPath(...names: string[]): string | undefined {
  return names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

export const CHROMIUM: string | undefined =
  process.env.HASHLIFE_CHROMIUM || onPath("chromium", "chromium-browser", "google-chrome");
export const FIREFOX: string | undefined = process.env.HASHLIFE_FIREFOX || onPath("firefox-esr", "firefox");

export function launchChromium(): Promise<Browser> {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: CHROMIUM, args, timeout: 0 });
}
