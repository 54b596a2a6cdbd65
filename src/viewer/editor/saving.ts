// The work as a file, as a link, and as the browser stores it.
import { gzipSync, strToU8 } from "fflate";
import { badInput } from "../../base/errors.js";
import { runAsync, type Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import type { Universe } from "../../universe/universe.js";
import { linkOf } from "../shared/link.js";
import type { Calls } from "../shared/protocol.js";
import { type StoredWork, WORK_FORMAT } from "../shared/stored-work.js";
import { hasOwnTable } from "./user-rules.js";
import type { Workspace } from "./workspace.js";

/** In characters. Browsers take far more, but the programs that links are sent through do not. */
const LONGEST_LINK = 16_000;
/** A pattern of more cells is not even tried as a link. */
const MOST_LINKED_CELLS = 1_000_000n;

async function linkTo(universe: Universe): Promise<string> {
  const embedRule = hasOwnTable(universe.world.store.rule);
  // The comments go if that makes the link short enough.
  for (const comments of universe.population <= MOST_LINKED_CELLS ? [universe.comments, []] : []) {
    const copy = Object.assign(universe.clone(), { comments });
    const text = await copy.writeAsync("rle", { embedRule }).finally(() => copy.dispose());
    const link = linkOf(gzipSync(strToU8(text), { level: 9, mtime: 0 }));
    if (link.length <= LONGEST_LINK) return link;
  }
  const limit = `${formatInteger(LONGEST_LINK)} characters`;
  throw badInput(`this pattern and its rule do not fit in a link of ${limit}: save a file instead`);
}

type SavingCalls = "hold" | "release" | "write" | "link" | "pack" | "restore";

export function savingCalls(space: Workspace): Pick<Calls, SavingCalls> {
  const { history, rules } = space;
  let held: Universe | undefined;
  const toSave = (): Universe => held ?? history.chapter.universe;

  function release(): void {
    held?.dispose();
    held = undefined;
  }

  function* restore(work: StoredWork): Work<void> {
    if (work.format !== WORK_FORMAT) throw badInput("a later release of the viewer stored it");
    yield* history.restore(work);
    rules.restore(work.rules);
  }

  return {
    hold: () => {
      release();
      held = history.chapter.universe.clone();
      return held.generation;
    },
    release,
    write: async (format) => {
      const universe = toSave();
      const [parts, warnings]: [BlobPart[], string[]] = [[], []];
      const onWarning = (message: string): void => void warnings.push(message);
      const needsTable = hasOwnTable(universe.world.store.rule);
      if (needsTable && format === "mc") onWarning(`Keep the file of the rule ${universe.rule}: a macrocell lacks it.`);
      const options = { embedRule: needsTable && format === "rle", onWarning };
      await runAsync(universe.writing(format, options, (chunk) => parts.push(chunk.slice())));
      return { file: new Blob(parts, { type: "application/octet-stream" }), warnings };
    },
    link: async () => {
      const copy = toSave().clone();
      return linkTo(copy).finally(() => copy.dispose());
    },
    pack: async () => ({ format: WORK_FORMAT, rules: rules.files, ...(await runAsync(history.pack())) }),
    restore: (work) => space.edit(() => restore(work)),
  };
}
