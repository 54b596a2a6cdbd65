// Installs the package as its users do, in folders outside the checkout. It needs the npm registry.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../support/cli.js";
import { CHROMIUM, launchChromium } from "../viewer/browser.js";

const PROGRAM = `
import { type AdvanceOptions, bundledPatterns, identify, type Identification, renderPng, Universe } from "hashlife";
import { readUniverse, writeUniverse } from "hashlife/node";

const rle: string = bundledPatterns.find(({ name }) => name === "cordership")?.rle ?? "";
const options: AdvanceOptions = { signal: new AbortController().signal };
writeUniverse(Universe.parse(rle).advance(10n ** 30n, options), "far.mc.gz");
const universe: Universe = readUniverse("far.mc.gz");
const found: Identification = identify(universe);
// @ts-expect-error The declarations are real ones.
const wrong: number = universe.population;
// @ts-expect-error The constructor is private.
const make = () => new Universe();
// @ts-expect-error This project has no DOM.
type Canvas = HTMLCanvasElement;
console.log(found.speed, typeof wrong, renderPng(universe)[1], Universe.empty({ rule: "WWE" }).states);
`;

const BROWSER_PROGRAM = `
import { render, type Theme, Universe } from "hashlife";

const theme: Theme = "light";
const { data, width } = render(await Universe.parseAsync("3o!", { signal: new AbortController().signal }), { theme });
document.querySelector("canvas")?.getContext("2d")?.putImageData(new ImageData(data, width), 0, 0);
// @ts-expect-error This project has none of Node's types.
process.exit();
`;

const STRICT = ["--strict", "--target", "es2022"];

/** It grows for ever, so a job on it lasts until it has shown what is wanted, however fast the engine is. */
const SEEDS = "x = 6, y = 4, rule = B2/S\n2obo$ob3o$3bobo$5o!";

const THREADS_PROGRAM = `
import { Universe } from "hashlife";

const universe = Universe.parse(${JSON.stringify(SEEDS)}, { threads: 2, algorithm: "hashlife" });
const controller = new AbortController();
const onProgress = () => universe.stats.threads > 1 && controller.abort();
const error = await universe.advanceAsync(2n ** 40n, { signal: controller.signal, onProgress }).catch((error) => error);
console.log(error.code, universe.stats.threads);
`;

const EXIT_AT_FIRST_WORKER = `
process.on("worker", (worker) => worker.on("online", () => process.stdout.write("online", () => process.exit(0))));
`;

const PAGE_SCRIPT = `
import { bundledPatterns, identify, Universe } from "hashlife";

const universe = Universe.parse(bundledPatterns.find(({ name }) => name === "cordership").rle);
universe.advanceAsync(10n ** 30n).then(() => {
  document.body.innerHTML = \`<output>\${universe.generation} \${identify(universe).speed}</output>\`;
});
`;

const base = mkdtempSync(join(tmpdir(), "hashlife-package-"));
afterAll(() => rmSync(base, { recursive: true, force: true }));

// What npm tells the scripts that it runs would make the inner npm think that it is in the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/i.test(name)),
);

function run(cwd: string, command: string, ...args: string[]) {
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

const tool = (name: string) => join(ROOT, "node_modules", ".bin", name);

const SOURCES = {
  "npm pack": () => join(base, run(ROOT, "npm", "pack", "--silent", "--pack-destination", base).trim()),
  "a git URL": () => `git+${pathToFileURL(ROOT).href}`,
};

describe.each(Object.entries(SOURCES))("installed from %s", (name, source) => {
  const cwd = join(base, name.replaceAll(" ", "-"));

  beforeAll(() => {
    mkdirSync(cwd);
    writeFileSync(join(cwd, "package.json"), JSON.stringify({ type: "module", private: true }));
    run(cwd, "npm", "install", source());
  });

  test("the command identifies a bundled Cordership", () => {
    const found = JSON.parse(run(cwd, "npx", "--no", "hashlife", "identify", "cordership", "--json"));
    expect(found).toMatchObject({ kind: "spaceship", period: "96", speed: "c/12 diagonal" });
  });

  test("a long job of the library comes to run on two threads", () => {
    writeFileSync(join(cwd, "threads.js"), THREADS_PROGRAM);
    expect(run(cwd, process.execPath, "threads.js")).toBe("interrupted 2\n");
  });

  test("a long job of the command finds the code for its threads", () => {
    writeFileSync(join(cwd, "seeds.rle"), SEEDS);
    writeFileSync(join(cwd, "watch.cjs"), EXIT_AT_FIRST_WORKER);
    const job = ["run", "seeds.rle", "-g", "2^40", "--threads", "2", "--algorithm", "hashlife"];
    expect(run(cwd, process.execPath, "-r", "./watch.cjs", "node_modules/hashlife/dist/cli.js", ...job)).toBe("online");
  });

  test("a strict Node project with neither the DOM library nor skipLibCheck compiles, and runs", () => {
    writeFileSync(join(cwd, "program.ts"), PROGRAM);
    const nodeTypes = ["--types", "node", "--typeRoots", join(ROOT, "node_modules", "@types")];
    run(cwd, tool("tsc"), ...STRICT, "--module", "nodenext", "--lib", "es2022", ...nodeTypes, "program.ts");
    expect(run(cwd, process.execPath, "program.js")).toBe("c/12 diagonal bigint 80 17\n");
  });

  test("a strict browser project without Node's types compiles", () => {
    writeFileSync(join(cwd, "canvas.ts"), BROWSER_PROGRAM);
    const bundler = ["--module", "esnext", "--moduleResolution", "bundler", "--noEmit"];
    expect(run(cwd, tool("tsc"), ...STRICT, ...bundler, "--lib", "es2022,dom", "canvas.ts")).toBe("");
  });

  test("the viewer is inside, and no build tool has come along", () => {
    expect(readdirSync(join(cwd, "node_modules", "hashlife", "dist", "viewer"))).toContain("index.html");
    const installed = readdirSync(join(cwd, "node_modules"));
    expect(installed.filter((name) => /assemblyscript|esbuild|typescript|vite|tsx/.test(name))).toEqual([]);
  });

  test.skipIf(!CHROMIUM).each(["built", "served"])(
    "the library runs in a page %s by Vite with no settings",
    async (mode) => {
      writeFileSync(join(cwd, "index.html"), '<!doctype html><body><script type="module" src="/page.js"></script>');
      writeFileSync(join(cwd, "page.js"), PAGE_SCRIPT);
      const address = { host: "127.0.0.1", port: 0 };
      const config = { root: cwd, logLevel: "error", server: address, preview: address } as const;
      if (mode === "built") await build(config);
      const server = mode === "built" ? await preview(config) : await (await createServer(config)).listen();
      onTestFinished(() => server.close());
      const browser = await launchChromium();
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls?.local[0] ?? "");
      expect(await page.textContent("output")).toBe(`${10n ** 30n} c/12 diagonal`);
    },
  );
});

test("publint has nothing to say", () => {
  expect(run(ROOT, tool("publint"), "--strict")).toContain("All good");
});
