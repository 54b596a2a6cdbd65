import type { BenchOptions, BenchResult } from "../src/node/index.js";
import { benchFile, dataFile, fail } from "./processes.js";

export interface Workload {
  readonly name: string;
  /** In `large/patterns` of the data folder. Its rule, if it has a table, is in `corpus/rules`. */
  readonly file: string;
  readonly generations: string;
  /** As Golly 3.3 gives it, or for `LONG_STREAMS` as the `hashlife` algorithm does. */
  readonly population: string;
  /** Golly's hashing algorithm for the rule. */
  readonly algorithm: "HashLife" | "RuleLoader";
  readonly publishedAt: string;
  /** Set for soups, on which Golly's QuickLife, which does not hash, is worth timing too. */
  readonly soup?: boolean;
}

const ENGINES = "github.com/das67333/gol_engines, in res/very_large_patterns";
const GOLLY = "Golly's pattern collection";
const TABLES = "github.com/GollyGang/ruletablerepository";

function life(name: string, file: string, generations: string, population: string, publishedAt: string): Workload {
  return { name, file, generations, population, algorithm: "HashLife", publishedAt };
}

function table(name: string, file: string, generations: string, population: string, publishedAt: string): Workload {
  return { name, file, generations, population, algorithm: "RuleLoader", publishedAt };
}

function soup(name: string, population: string, what: string): Workload {
  return {
    ...life(name, `${name}.rle.gz`, "2^13", population, `nowhere: any random soup of ${what} will do`),
    soup: true,
  };
}

export const WORKLOADS: readonly Workload[] = [
  life("caterloopillar", "caterloopillar-c17.mc.gz", "2^100", "99703", ENGINES),
  life("demonoid", "0hd-demonoid-p438852.mc.gz", "2^17", "27573", ENGINES),
  life("pi-calculator", "pi.mc.gz", "2^33", "1189603", ENGINES),
  life("caterpillar", "caterpillar.mc.gz", "2^8", "11976812", ENGINES),
  life("gemini", "gemini.mc.gz", "2^17", "846909", ENGINES),
  life("waterbear", "waterbear.mc.gz", "10^18", "199435", ENGINES),
  life("novelty", "unlimited-novelty.mc", "2^18", "1066698", GOLLY),
  life("metacatacryst", "metacatacryst.mc", "2^32", "96610819553", GOLLY),
  soup("soup-life", "34472", "1024x1024 cells under B3/S23"),
  soup("soup-isotropic", "49173", "1536x1536 cells under B3/S2-i34q"),
  table("wireworld-primes", "primes.mc", "2^24", "62037", GOLLY),
  table("codd-replicator", "Goucher-replicator.mc.gz", "2^27", "5811087", GOLLY),
  table("wwe2-replicator", "WWE2_64LayerReplicator.rle", "2^26", "39495", TABLES),
];

/** Long enough for opposing streams to have met many times over. Golly takes minutes for these. */
export const LONG_STREAMS: readonly Workload[] = [
  life("demonoid-2^19", "0hd-demonoid-p438852.mc.gz", "2^19", "27599", ENGINES),
  life("gemini-2^20", "gemini.mc.gz", "2^20", "846294", ENGINES),
];

/** The workloads with these names, or all if there is no name. */
export function workloadsNamed(names: readonly string[], all = WORKLOADS): readonly Workload[] {
  const named = all.filter(({ name }) => names.length === 0 || names.includes(name));
  return named.length < names.length ? fail(`The workloads are: ${all.map(({ name }) => name).join(", ")}.`) : named;
}

/** Times a workload with the harness of `hashlife bench`. */
export function benchWorkload(workload: Workload, options: Partial<BenchOptions>): Promise<readonly BenchResult[]> {
  const { file, publishedAt, generations, population, soup } = workload;
  return benchFile(dataFile(`large/patterns/${file}`, publishedAt), {
    generations,
    ruleFolders: [dataFile("corpus/rules", `Golly's Rules folder and ${TABLES}`)],
    // Any soup will do, so Golly counts its cells anew.
    gollyPopulation: soup ? undefined : BigInt(population),
    ...options,
  });
}
