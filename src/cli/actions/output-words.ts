import type { Identification } from "../../analysis/identify.js";
import { commonNames } from "../../analysis/objects/common-names.js";
import { formatInteger } from "../../base/print-numbers.js";
import type { Universe } from "../../universe/universe.js";

/** What a gun or a puffer adds in a period, such as `1 xq4_153 (glider) going SE, 2 xs4_33 (block)`. */
export function describeOutput(output: NonNullable<Identification["output"]>, universe: Universe): string {
  const names = commonNames(universe.world.store.rule);
  const phrases = output.map(({ code, count, direction }) => {
    const name = names?.get(code);
    const way = direction?.includes(",") ? `(${direction})` : direction;
    return `${formatInteger(count)} ${code}${name ? ` (${name})` : ""}${way ? ` going ${way}` : ""}`;
  });
  return phrases.join(", ") || "nothing";
}
