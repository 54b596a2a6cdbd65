import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { host } from "../../src/base/host.js";
import { soup, type Universe } from "../../src/node/library.js";
import { ROOT } from "../support/cli.js";

/** Runs a busy soup on two threads until `isOver`, and then for some more, and compares it with a run on one. */
function expectSameAsAlone(rule: string, isOver: (universe: Universe) => boolean) {
  const [together, alone] = [2, 1].map((threads) => soup(900, 900, { rule, threads, algorithm: "tiles" }));
  while (!isOver(together)) together.advance(1000);
  together.advance(301);
  expect(together.equals(alone.advance(together.generation))).toBe(true);
}

test.each(["B34/S34", "B34/S34:K900*,900"])("two threads give the cells that one does under %s", (rule) => {
  expectSameAsAlone(rule, (universe) => universe.stats.threads === 2);
});

test("when a helper fails, the run goes on alone to the right result", () => {
  const hasFailed = new Int32Array(new SharedArrayBuffer(4));
  const script = `
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function (module, imports) {
      const { exports } = new Instance(module, imports);
      const help = () => {
        exports.help();
        require("node:worker_threads").workerData.hasFailed[0] = 1;
        throw new Error("sabotage");
      };
      return { exports: { ...exports, help } };
    };
    import(${JSON.stringify(pathToFileURL(`${ROOT}/dist/helper-thread.js`))});`;
  const start = vi.spyOn(host.threads as NonNullable<typeof host.threads>, "start").mockImplementation((orders) => {
    new Worker(script, { eval: true, workerData: { ...orders, hasFailed } }).on("error", () => {}).unref();
  });
  onTestFinished(() => start.mockRestore());
  expectSameAsAlone("B34/S34:T900,900", () => hasFailed[0] === 1);
  expect(start).toHaveBeenCalledTimes(1);
});
