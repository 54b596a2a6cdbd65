// From what a user hands over to a world: which rule applies, where it is found, and the store to read into.

import { namedAlgorithm } from "../algorithms/registry.js";
import { World } from "../algorithms/seam/world.js";
import { HashLifeError, located } from "../base/errors.js";
import { complete } from "../base/job.js";
import { toBytes } from "../base/read-numbers.js";
import { readPattern } from "../formats/read.js";
import { crop } from "../pattern/crop.js";
import { gridRect } from "../pattern/grid.js";
import { population } from "../pattern/population.js";
import { squareOf, type Tree } from "../pattern/tree.js";
import type { Rule, RuleFile, RuleSource } from "../rules/model/rule.js";
import { bundledRules, parseRule, ruleFromFile } from "../rules/parse.js";
import { Store, type StoreOptions } from "../store/store.js";

export interface RuleOptions {
  /** The texts of rule files, by rule name. They come after any inside the pattern, and before the bundled ones. */
  readonly rules?: Readonly<Record<string, string>>;
  /** @internal The places to look in after `rules`. Default: the bundled rules. */
  readonly sources?: readonly RuleSource[];
  /** @internal A file to use as the rule, with its grid suffix. */
  readonly ruleFile?: { readonly file: RuleFile; readonly suffix: string };
}

export interface UniverseOptions extends RuleOptions {
  /** A rule string, a rule's name or the text of a rule file, in place of the pattern's own. Default: Life. */
  readonly rule?: string;
  /** The budget: bytes, or text such as `256M`. Default: what suits the machine, up to 4G. */
  readonly memory?: number | string;
  /** The most threads that a long job may use. Default: the machine's cores, up to 8; in a browser, one. */
  readonly threads?: number;
  /** `auto`, `hashlife` or `streams`. It never changes a result. Default: `auto`, which measures as it goes. */
  readonly algorithm?: string;
}

export interface ParseOptions extends UniverseOptions {
  /** What to call the input in messages. */
  readonly file?: string;
  /** Told of anything doubtful in input that could be read. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

export interface Opened {
  readonly world: World;
  readonly name?: string;
  readonly comments: readonly string[];
}

export const DEFAULT_RULE = "B3/S23";

function ruleSources({ rules, sources = [bundledRules] }: RuleOptions): readonly RuleSource[] {
  if (!rules) return sources;
  const find = (name: string): RuleFile | undefined =>
    Object.hasOwn(rules, name) ? { file: `${name}.rule`, text: rules[name] } : undefined;
  return [{ place: "the rules given", find }, ...sources];
}

/** The rule that the options ask for, if they ask for one. */
export function chosenRule(options: UniverseOptions, embedded: readonly RuleSource[] = []): Rule | undefined {
  const { rule, ruleFile } = options;
  const sources = [...embedded, ...ruleSources(options)];
  if (ruleFile) return ruleFromFile(ruleFile.file, ruleFile.suffix, sources);
  if (rule === undefined) return undefined;
  return /[\r\n]/.test(rule.trim())
    ? ruleFromFile({ file: "rule", text: rule }, "", sources)
    : parseRule(rule, sources);
}

export function storeOptions({ memory, threads, algorithm }: UniverseOptions): StoreOptions {
  return { memory: memory === undefined ? undefined : toBytes(memory), threads, algorithm };
}

/** The rule that `spec` spells, if it is one whose odd states are live cells and the rest a marking. */
function markedRule(spec: string | undefined): Rule | undefined {
  try {
    const rule = parseRule(spec ?? DEFAULT_RULE, []);
    return rule.base ? rule : undefined;
  } catch (error) {
    if (error instanceof HashLifeError) return undefined;
    throw error;
  }
}

/** The part of a tree that lies on its rule's grid, and how many cells lie off it. */
export function onGrid(tree: Tree): { tree: Tree; lost: bigint } {
  const { grid } = tree.store.rule;
  const inside = grid ? complete(crop(tree, gridRect(grid, squareOf(tree)))) : tree;
  return {
    tree: inside,
    lost: inside.node === tree.node ? 0n : complete(population(tree)) - complete(population(inside)),
  };
}

export function open(input: string | Uint8Array, options: ParseOptions): Opened {
  const { file, onWarning = console.warn } = options;
  let wanted: Rule | undefined;
  const openStore = (spec: string | undefined, embedded: readonly RuleSource[]): Store => {
    wanted = chosenRule(options, embedded) ?? parseRule(spec ?? DEFAULT_RULE, [...embedded, ...ruleSources(options)]);
    return new Store((wanted.states === 2 && markedRule(spec)) || wanted, storeOptions(options));
  };
  const { tree, generation, name, comments } = readPattern(input, { file, openStore, onWarning });
  if (wanted) namedAlgorithm(tree.store.options.algorithm, wanted);
  let world = new World(tree, generation);
  if (wanted && wanted !== tree.store.rule) world = complete(world.copyTo(new Store(wanted, storeOptions(options))));

  const { tree: inside, lost } = onGrid(world.tree);
  world.tree = inside;
  if (lost > 0n) {
    const cells = lost === 1n ? "1 cell lies" : `${lost} cells lie`;
    onWarning(located(`${cells} outside the grid of ${world.store.rule.name}, and will be left out`, { file }));
  }
  return { world, name, comments };
}
