import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";
import { bundled } from "../render/support.js";
import { hashlife, startHashlife } from "../support/cli.js";

async function view(...args: string[]) {
  const { child } = startHashlife(["view", ...args, "--port", "0", "--json"]);
  const [line] = await once(child.stdout, "data");
  return new URL(JSON.parse(line).url);
}

/** Unlike fetch, this sends the path and the Host header as they are. */
async function statusOf({ hostname, port }: URL, path: string, options = {}) {
  const [response] = await once(request({ hostname, port, path, agent: false, ...options }).end(), "response");
  response.resume();
  return response.statusCode;
}

test("view serves the page, its pattern and its rule on 127.0.0.1, and nothing else", async () => {
  const url = await view("wwe-clock");
  expect(url.hostname).toBe("127.0.0.1");
  const { pattern, rules } = await (await fetch(new URL("start.json", url))).json();
  expect(Universe.parse(pattern).equals(bundled("wwe-clock"))).toBe(true);
  expect(rules.map(({ file }) => file)).toContain("WWE.rule");
  for (const path of ["/", "/?a=1", "/page.js", "/worker.js", "/helper.js", "/style.css"])
    expect(await statusOf(url, path)).toBe(200);
  for (const path of ["/../cli.js", "/%2e%2e/cli.js", "/package.json", "//", "/%"]) {
    expect(await statusOf(url, path)).toBe(404);
  }
  expect(await statusOf(url, "/", { method: "POST" })).toBe(405);
  expect(await statusOf(url, "/start.json", { headers: { host: `localhost:${url.port}` } })).toBe(200);
  expect(await statusOf(url, "/start.json", { headers: { host: "localhost.example" } })).toBe(403);
});

test("view isolates the page and its workers, so that they may share memory, and passes on its options", async () => {
  const url = await view("--threads", "3", "--algorithm", "tiles", "--memory", "64M");
  for (const path of ["/", "/worker.js", "/helper.js"]) {
    expect(Object.fromEntries((await fetch(new URL(path, url), { method: "HEAD" })).headers)).toMatchObject({
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    });
  }
  const start = await (await fetch(new URL("start.json", url))).json();
  expect(start).toMatchObject({ threads: 3, algorithm: "tiles", memory: 2 ** 26 });
});

test("view with only a rule serves an empty pattern under it", async () => {
  const { pattern } = await (await fetch(new URL("start.json", await view("--rule", "WireWorld")))).json();
  expect(Universe.parse(pattern)).toMatchObject({ rule: "WireWorld", population: 0n });
});

test("view says in words that a port is taken or a pattern is missing", async () => {
  const { port } = await view();
  expect(hashlife(["view", "--port", port])).toMatchObject({ status: 2, stderr: expect.stringContaining("in use") });
  expect(hashlife(["view", "missing.rle"])).toMatchObject({ status: 2, stderr: expect.stringContaining("no such") });
});
