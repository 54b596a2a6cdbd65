import { WIREWORLD } from "./bundled/wireworld.js";
import { WWE } from "./bundled/wwe.js";
import type { RuleFile, RuleSource } from "./model/rule.js";

const FILES = new Map<string, RuleFile>([
  ["wireworld", { file: "WireWorld.rule", text: WIREWORLD, origin: "bundled" }],
  ["wwe", { file: "WWE.rule", text: WWE, origin: "bundled" }],
]);

/** The rule files that come with the library. Their names ignore case. */
export const bundledRules: RuleSource = {
  place: "the bundled rules (WireWorld, WWE)",
  find: (name) => FILES.get(name.toLowerCase()),
};
