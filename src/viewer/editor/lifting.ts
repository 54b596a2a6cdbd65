// Beginning a paste, from the editor's own copy or from a text.
import { badInput, HashLifeError } from "../../base/errors.js";
import { runAsync, type Work } from "../../base/job.js";
import { withoutGrid } from "../../formats/embedded-rule.js";
import { shift } from "../../pattern/tree.js";
import { Universe } from "../../universe/universe.js";
import type { Calls, Outcome } from "../shared/protocol.js";
import type { Clipboard } from "./clipboard.js";
import { questionAbout } from "./opening.js";
import { ruleFilesIn } from "./rule-inputs.js";
import { sourcesOf } from "./user-rules.js";
import type { Workspace } from "./workspace.js";

export function liftingCalls(space: Workspace, clipboard: Clipboard): Pick<Calls, "lift"> {
  /** Reads a text under its own rule, or under the one in view if its own is unknown or lacks its states. */
  function* read(text: string, warnings: string[]): Work<Universe> {
    const { rule } = space.history.chapter.title;
    const sources = [...sourcesOf(rule.files), ...space.rules.sources()];
    const options = {
      memory: space.engine.memory,
      sources,
      onWarning: (message: string) => void warnings.push(message),
    };
    try {
      return yield* Universe.parsing(text, options);
    } catch (error) {
      if (!(error instanceof HashLifeError) || error.code !== "bad-input") throw error;
      warnings.splice(
        0,
        warnings.length,
        `This was read under ${withoutGrid(rule.name)}, as its own rule failed: ${error.reason}`,
      );
      return yield* Universe.parsing(text, { ...options, rule: withoutGrid(rule.name) });
    }
  }

  function* liftText(text: string, insist: boolean): Work<Outcome> {
    if (ruleFilesIn({ content: text }).length > 0) return { needsOpening: true };
    const warnings: string[] = [];
    const { world, bounds, rule } = yield* read(text, warnings);
    const question = insist ? undefined : questionAbout(warnings);
    if (question) return { question };
    if (!bounds) throw badInput("there is nothing to paste: the pattern has no live cell");
    const here = withoutGrid(space.history.chapter.title.rule.name);
    if (withoutGrid(rule) !== here && /\brule\s*=|^#R /im.test(text)) {
      if (space.history.chapter.universe.world.isEmpty) return { needsOpening: true };
      warnings.push(`This was written for ${withoutGrid(rule)}, and here it will run under ${here}.`);
    }
    const piece = { ...bounds, tree: shift(world.tree, -bounds.x, -bounds.y) };
    return { ...(yield* clipboard.lift(piece, insist)), warnings };
  }

  function* liftCopy(insist: boolean): Work<Outcome> {
    return yield* clipboard.lift(yield* clipboard.copiedPiece(), insist);
  }

  return {
    lift: ({ text, insist = false }) =>
      space.jobs.look((options) => runAsync(text === undefined ? liftCopy(insist) : liftText(text, insist), options)),
  };
}
