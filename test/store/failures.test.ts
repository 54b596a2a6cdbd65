import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { host } from "../../src/base/host.js";
import { Universe } from "../../src/node/library.js";
import { ROOT } from "../support/cli.js";
import { tickingClock } from "../support/clock.js";
import { soup, universeOf } from "../support/universes.js";

/** Has helpers run the real script on a core whose `task` does some of its work, and then runs `fault`. */
function sabotageHelpers(task: string, fault: string) {
  const script = `
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function (module, imports) {
      const { exports } = new Instance(module, imports);
      return { exports: { ...exports, ${task}() { exports.${task}(); ${fault}; } } };
    };
    import(${JSON.stringify(pathToFileURL(`${ROOT}/dist/helper-thread.js`))});`;
  const threads = host.threads as NonNullable<typeof host.threads>;
  const start = vi.spyOn(threads, "start").mockImplementation((workerData) => {
    new Worker(script, { eval: true, workerData }).on("error", () => {}).unref();
  });
  onTestFinished(() => start.mockRestore());
}

test.each([
  ["throws in a step", "helpStep", 'throw new Error("sabotage")'],
  ["throws while the index is rebuilt", "reindexCollected", 'throw new Error("sabotage")'],
  ["dies in a step without a word", "helpStep", "process.exit()"],
])("when a helper %s, the store goes on alone to the right result", (_what, task, fault) => {
  tickingClock(1);
  sabotageHelpers(task, fault);
  const empty = Universe.empty({ threads: 2, memory: "4M", algorithm: "hashlife" });
  const { workers } = empty.world.store;
  for (let seed = 0, isLast = false; !isLast; seed++) {
    isLast = workers.failures > 0;
    const cells = soup(seed, 128, 128);
    const universe = empty.clone().setCells(cells).advance(1000);
    expect(universe.equals(universeOf({ rule: "B3/S23" }, cells, { threads: 1 }).advance(1000))).toBe(true);
    universe.dispose();
  }
  expect(workers.failures).toBe(1);
});

/** Makes the platform refuse new memories of one kind, as a limit on address space does. */
function refuseMemories(shared: boolean) {
  const { Memory } = WebAssembly;
  const refusing = new Proxy(Memory, {
    construct: (_target, [descriptor]) => {
      if (descriptor.shared === shared) throw new RangeError("could not allocate memory");
      return new Memory(descriptor);
    },
  });
  WebAssembly.Memory = refusing;
  onTestFinished(() => void Object.assign(WebAssembly, { Memory }));
}

test("without room for a shared memory, a long job runs on one thread", () => {
  tickingClock(1);
  refuseMemories(true);
  const run = (threads: number) =>
    universeOf({ rule: "B3/S23" }, soup(1, 256, 256), { threads, algorithm: "hashlife" }).advance(1000);
  const universe = run(2);
  expect([universe.stats.threads, universe.equals(run(1))]).toEqual([1, true]);
});

test("without room for any memory, the error is memory-limit, with the cause", () => {
  refuseMemories(false);
  const reason = expect.stringContaining("address space");
  expect(() => Universe.empty()).toThrow(expect.objectContaining({ code: "memory-limit", reason }));
});
