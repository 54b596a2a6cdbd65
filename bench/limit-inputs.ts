// Inputs that test the limits: most are tiny as files and huge as patterns, and the rest are huge as files.
import { truncateSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

export interface LimitInput {
  readonly name: string;
  /** Writes the input to a file. */
  make?(path: string): void;
  /** Or else a shell command that writes it to standard input. */
  readonly pipe?: string;
  /** Flags for the commands that read it. */
  readonly flags?: readonly string[];
}

/** Seeded whole numbers, each below the bound that it is asked for with. */
function randomNumbers(): (bound: number) => number {
  let state = 1;
  return (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
}

function lines(count: number, line: (i: number) => string): string {
  return Array.from({ length: count }, (_, i) => `${line(i)}\n`).join("");
}

/** A macrocell file with one node at each level up to `top`. `quadrants` has an `n` wherever the node below goes. */
function nested(rule: string, leaf: string, leafLevel: number, top: number, quadrants = "n n n n"): string {
  const node = (i: number): string => `${leafLevel + 1 + i} ${quadrants.replaceAll("n", String(i + 1))}`;
  return `[M2]\n#R ${rule}\n${leaf}\n${lines(top - leafLevel, node)}`;
}

/** Each node has random children. Any shift of it, and so any step, has more distinct nodes than a store can hold. */
function tangle(): string {
  const [random, perLevel, top] = [randomNumbers(), 100, 40];
  const row = (): string => `${Array.from({ length: 8 }, () => ".*"[random(2)]).join("")}$`;
  const leaves = lines(perLevel, () => Array.from({ length: 8 }, row).join(""));
  const nodes = lines(perLevel * (top - 3), (i) => {
    const below = Math.floor(i / perLevel);
    return [below + 4, ...Array.from({ length: 4 }, () => 1 + below * perLevel + random(perLevel))].join(" ");
  });
  return `[M2]\n#R B3/S23\n${leaves}${nodes}`;
}

function scatteredCells(): string {
  const random = randomNumbers();
  return `#Life 1.06\n${lines(100_000, () => `${random(1e9)} ${random(1e9)}`)}`;
}

function largePlaintext(): string {
  const random = randomNumbers();
  return lines(101, () => Array.from({ length: 9999 }, () => ".O"[random(2)]).join("")).repeat(99);
}

/** A pattern with its own table of 100 states, whose lines `line` makes from a source of random states. */
function withTable(symmetries: string, count: number, line: (state: () => number, i: number) => string): string {
  const random = randomNumbers();
  const settings = `n_states:100\nneighborhood:Moore\nsymmetries:${symmetries}\n`;
  const table = lines(count, (i) => line(() => 1 + random(99), i));
  return `x = 3, y = 1, rule = Big\nABC!\n@RULE Big\n@TABLE\n${settings}${table}`;
}

const transition = (state: () => number): string => Array.from({ length: 10 }, state).join();

function written(name: string, contents: () => string | Uint8Array, flags?: readonly string[]): LimitInput {
  return { name, flags, make: (path) => writeFileSync(path, contents()) };
}

const BLOCK = "$.**$.**$";
const GLIDER = ".*$..*$***$";

export const LIMIT_INPUTS: readonly LimitInput[] = [
  written("long-torus", () => "x = 0, y = 0, rule = B3/S23:T20000000,1\n20000000o!"),
  written("long-klein-bottle", () => "x = 0, y = 0, rule = B36/S23:K1000000000*,4\n999999999o$o!"),
  written("scattered", scatteredCells),
  written("line", () => "x = 0, y = 0\n1000000000o!"),
  written("blocks-12", () => nested("B3/S23", BLOCK, 3, 12)),
  written("blocks-4000", () => nested("B3/S23", BLOCK, 3, 4000)),
  written("glider-dust", () => nested("B3/S23", GLIDER, 3, 100, "n n n 0")),
  written("wires", () => nested("WireWorld", "1 1 2 3 0", 1, 60, "n n 0 n")),
  written("history-as-life", () => nested("LifeHistory", "1 1 2 3 0", 1, 60, "n n 0 n"), ["--rule", "B3/S23"]),
  written("tangle", tangle),
  written("table-30mb", () => withTable("none", 999_000, transition)),
  written("table-of-a-million-rows", () => withTable("rotate8reflect", 62_000, transition)),
  written("variables", () => withTable("none", 100_000, (_, i) => `var v${i}={1,2}`)),
  written("row-30mb", () => `x = 0, y = 0\n${"ob".repeat(15e6)}!`),
  written("plaintext-100mb", largePlaintext),
  written("gzip-400mb", () => gzipSync(Buffer.alloc(4e8, "bo$"))),
  {
    name: "zeros-5gb",
    make: (path) => {
      writeFileSync(path, "");
      truncateSync(path, 5e9);
    },
  },
  { name: "zeros-5gb-piped", pipe: "head -c 5000000000 /dev/zero" },
];
