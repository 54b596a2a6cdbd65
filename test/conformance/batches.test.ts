import { expect, test } from "vitest";
import { exploding, injecting } from "../cli/support.js";
import { hashlife } from "../support/cli.js";
import { DATA, dataPath } from "../support/data.js";

/** Transitions that no phase of the glider meets, so that it flies with any choice of them. */
const SPARE = { births: ["3c", "3e", "3k", "3q", "3y", "6", "7", "8"], survivals: ["6", "7", "8"] };

function gliderRule(choice: number): string {
  const chosen = (transitions: string[], bits: number): string[] => transitions.filter((_, i) => (bits >> i) & 1);
  const births = chosen(SPARE.births, choice).join("").replaceAll("3", "");
  return `B3aijn${births}/S23${chosen(SPARE.survivals, choice >> SPARE.births.length).join("")}`;
}

test("verify --all checks 2,000 ships, each under another rule, within 400 MB", () => {
  const input = Array.from({ length: 2000 }, (_, i) => `5, ${gliderRule(i)}, 1, 1, 4, bo$2bo$3o!\n`).join("");
  const env = injecting(`process.on("exit", () => fs.writeSync(2, String(process.resourceUsage().maxRSS / 1024)));`);
  const { status, json, stderr } = hashlife(["verify", "--all", "-", "--json"], { input, env });
  expect(status).toBe(0);
  expect(new Set(json.filter(({ verified }) => verified).map(({ rule }) => rule)).size).toBe(2000);
  expect(Number.parseFloat(stderr)).toBeLessThan(400);
});

test("a batch gives back the memory of a large pattern before it goes on", () => {
  const printingLiveMemories = `
    const memories = [];
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct(Memory, args) { const memory = new Memory(...args); memories.push(new WeakRef(memory)); return memory; },
    });
    const bytes = () => memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);
    process.on("exit", () => fs.writeSync(2, " " + bytes()));`;
  const args = ["verify", "-", "block", "--period", "1300", "--algorithm", "hashlife", "--threads", "2", "--json"];
  const { json, stderr } = hashlife(args, { input: exploding().write(), env: injecting(printingLiveMemories) });
  expect(json[0].stats.peakMemory).toBeGreaterThan(2 ** 24);
  expect(Number.parseFloat(stderr)).toBeLessThan(2 ** 23);
});

test.skipIf(!DATA)("the WireWorld computer makes no fewer nodes in 16M than in 1G, and its states add up", () => {
  const args = ["run", dataPath("large/patterns/primes.mc"), "-g", "4e6", "--json"];
  const [tight, ample] = ["16M", "1G"].map((memory) => hashlife([...args, "--memory", memory]).json[0]);
  expect(tight.stats.nodes).toBeLessThan(ample.stats.nodes);
  expect(tight.stats.nodesCreated).toBeGreaterThanOrEqual(ample.stats.nodesCreated);
  const counts = Object.values<string>(tight.populations).map(Number);
  expect([counts.reduce((sum, count) => sum + count), tight.population]).toEqual([62037, "62037"]);
});
