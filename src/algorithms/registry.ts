import { badInput } from "../base/errors.js";
import { oneOf, quote } from "../base/wording.js";
import type { Rule } from "../rules/model/rule.js";
import { HASHLIFE } from "./hashlife/hashlife.js";
import type { Algorithm } from "./seam/algorithm.js";
import type { World } from "./seam/world.js";
import { STREAMS } from "./streams/streams.js";
import { TILES } from "./tiles/tiles.js";
/** Every algorithm. The first serves every rule, and `auto` uses it unless another says that it pays. */
export const ALGORITHMS: Algorithm[] = [HASHLIFE, STREAMS, TILES];

/** All that the option `algorithm` accepts. */
export function algorithmNames(): string[] {
  return ["auto", ...ALGORITHMS.map(({ name }) => name)];
}

/** The algorithm that an option names, or undefined for `auto`. Throws if there is none, or it cannot run the rule. */
export function namedAlgorithm(name: string, rule: Rule): Algorithm | undefined {
  if (name === "auto") return undefined;
  const algorithm = ALGORITHMS.find((other) => other.name === name);
  if (!algorithm) throw badInput(`unknown algorithm ${quote(String(name))}: expected ${oneOf(algorithmNames())}`);
  const refusal = algorithm.refusal(rule);
  if (refusal) throw badInput(`the ${name} algorithm cannot run ${rule.name}: ${refusal}`);
  return algorithm;
}

/** The algorithm that should run the world now. Under `auto` that may change at any pause of a jump. */
export function chooseAlgorithm(world: World): Algorithm {
  const { store, experience } = world;
  const named = namedAlgorithm(store.options.algorithm, store.rule);
  if (named) return named;
  const chosen = ALGORITHMS.find(
    (other) => other.pays && !other.refusal(store.rule) && other.pays(world, other.name === experience.chosen),
  );
  experience.chosen = chosen?.name;
  return chosen ?? ALGORITHMS[0];
}
