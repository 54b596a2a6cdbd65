import type { RuleFile, RuleSource } from "../rule.js";
import { WIREWORLD } from "./wireworld.js";
import { WWE } from "./wwe.js";

const FILES = new Map<string, RuleFile>([
  ["wireworld", { file: "WireWorld.rule", text: WIREWORLD }],
  ["wwe", { file: "WWE.rule", text: WWE }],
]);

/** The rule files that come with the library. Their names ignore case. */
export const bundledRules: RuleSource = {
  place: "the bundled rules (WireWorld, WWE)",
  find: (name) => FILES.get(name.toLowerCase()),
};
