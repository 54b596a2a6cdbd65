// Copies of a pattern and its rule in a temporary folder, for the processes of a benchmark to read.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runAsync } from "../base/job.js";
import { embeddedRuleText, withoutGrid } from "../formats/embedded-rule.js";
import { farCellsWarning } from "../formats/golly-limits.js";
import { stemFor } from "../rules/file-names.js";
import type { Rule } from "../rules/model/rule.js";
import type { Universe } from "../universe/universe.js";
import { mayNeedRuleFile } from "./bench/golly.js";
import { onFile } from "./files.js";
import { writeAtomically } from "./output.js";
import { ruleSourcesFor } from "./rule-folders.js";
import { writingUniverse } from "./write.js";

/** An RLE of more cells would take longer to write and read than most runs. */
const MOST_RLE_CELLS = 20_000_000n;

export class Copies {
  readonly rule: Rule;
  private readonly universe: Universe;
  private madeFolder?: string;
  private readonly written = new Set<string>();

  /** It copies the universe as it is now, and must be disposed of. */
  constructor(universe: Universe) {
    this.universe = universe.clone();
    // Golly misreads long lines of these.
    this.universe.name = undefined;
    this.universe.comments = [];
    this.rule = this.universe.world.store.rule;
  }

  get generation(): bigint {
    return this.universe.generation;
  }

  get folder(): string {
    this.madeFolder ??= onFile("write", tmpdir(), () => mkdtempSync(join(tmpdir(), "hashlife-bench-")));
    return this.madeFolder;
  }

  /** Whether an RLE of the pattern is of a fair size, and one that Golly reads rightly. */
  async fitsRle(signal: AbortSignal): Promise<boolean> {
    const population = await runAsync(this.universe.world.population(), { signal });
    return population <= MOST_RLE_CELLS && farCellsWarning(this.universe.bounds) === undefined;
  }

  /** The path of a copy in this format. */
  async pattern(format: "rle" | "mc", signal: AbortSignal): Promise<string> {
    const path = join(this.folder, `pattern.${format}`);
    if (!this.written.has(path)) await runAsync(writingUniverse(this.universe, path, {}), { signal });
    this.written.add(path);
    return path;
  }

  /** Puts a file of the rule's name in the folder, and gives its path. The text is that of the rule's own table. */
  ruleFile(text = embeddedRuleText(this.rule)): string {
    const path = join(this.folder, `${stemFor(withoutGrid(this.rule.name))}.rule`);
    if (!this.written.has(path)) writeAtomically(path, text);
    this.written.add(path);
    return path;
  }

  /** The path of a pattern of one cell under the rule. Any rule file that Golly could need for it is put beside it. */
  probeForGolly(): string {
    const { rule } = this;
    if (rule.source) this.ruleFile();
    else if (mayNeedRuleFile(rule)) {
      const [found] = ruleSourcesFor(undefined, []).flatMap((source) => source.find(withoutGrid(rule.name)) ?? []);
      if (found) this.ruleFile(found.text);
    }
    const path = join(this.folder, "probe.rle");
    writeAtomically(path, `x = 1, y = 1, rule = ${rule.name}\no!\n`);
    return path;
  }

  dispose(): void {
    this.universe.dispose();
    if (this.madeFolder !== undefined) rmSync(this.madeFolder, { recursive: true, force: true });
  }
}
