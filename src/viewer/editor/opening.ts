// Opening patterns and rule files.
import { HashLifeError } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { withoutGrid } from "../../formats/embedded-rule.js";
import { bundledRules } from "../../rules/parse.js";
import { Universe } from "../../universe/universe.js";
import type { Calls, Input, Outcome } from "../shared/protocol.js";
import { newId } from "./history/steps.js";
import { changeRule } from "./rule-change.js";
import { ruleFilesIn } from "./rule-inputs.js";
import { hasOwnTable, isFileOf, recordOf } from "./user-rules.js";
import type { Workspace } from "./workspace.js";

/** Text that the readers only guess to be a pattern is as likely to be whatever else was last copied. */
export function questionAbout(warnings: readonly string[]): Outcome["question"] {
  const doubt = warnings.find((warning) => warning.endsWith("it may be no pattern"));
  return doubt === undefined ? undefined : { text: `This text was not used: ${doubt}`, answer: "Use it anyway" };
}

export function* beginPattern(space: Workspace, universe: Universe, label: string, link?: string): Work<void> {
  const { name, comments } = universe;
  const rule = recordOf(universe.world.store.rule);
  yield* space.history.begin({ pattern: newId(), name, comments, link, rule, tables: rule.files }, universe, { label });
}

export function openingCalls(space: Workspace): Pick<Calls, "open" | "stopWaiting" | "clear" | "setRule"> {
  const { history, rules } = space;
  /** A pattern that could not be opened for want of its rule. */
  let waiting: Input | undefined;

  /** Says so if one of the user's files has taken the place of a bundled rule. */
  function shadowWarnings({ world }: Universe): string[] {
    const { rule } = world.store;
    const name = withoutGrid(rule.name);
    const isUsers = rules.files.some(({ text }) => text === rule.source?.text);
    const isShadow = isUsers && hasOwnTable(rule) && bundledRules.find(name) !== undefined;
    return isShadow ? [`${name} here is the table that you opened, and not the bundled one`] : [];
  }

  function* read(input: Input, warnings: string[], insist: boolean): Work<Outcome> {
    const { file, content, link } = input;
    const onWarning = (message: string): void => void warnings.push(message);
    let universe: Universe;
    try {
      const sources = rules.sources(input === waiting ? undefined : input.rules);
      universe = yield* Universe.parsing(content, { ...space.engine, file, onWarning, sources });
    } catch (error) {
      if (!(error instanceof HashLifeError) || error.problem !== "unknown-rule") throw error;
      waiting = input;
      return { waiting: error.message };
    }
    const question = file === undefined && !insist ? questionAbout(warnings) : undefined;
    if (question) return { question };
    universe.name ??= file;
    yield* beginPattern(space, universe, "opening", link);
    waiting = undefined;
    return { isOpened: true, warnings: [...warnings, ...shadowWarnings(universe)] };
  }

  function* open(inputs: readonly Input[], insist: boolean): Work<Outcome> {
    const ruleFiles = inputs.map(ruleFilesIn);
    const names = ruleFiles.flat().flatMap((file) => rules.add(file));
    const patterns = inputs.filter((_, i) => ruleFiles[i].length === 0);
    const pattern = patterns.at(0) ?? waiting;
    if (pattern) return yield* read(pattern, patterns.length > 1 ? [`only ${pattern.file} was opened`] : [], insist);
    const { rule, tables } = history.chapter.title;
    const isPresent = names.some((name) => name.toLowerCase() === withoutGrid(rule.name).toLowerCase());
    const unreplaced = tables.filter((table) => !names.some((name) => isFileOf(name, table)));
    return yield* changeRule(space, isPresent ? rule.name : names[0], unreplaced, insist);
  }

  return {
    open: ({ inputs, insist = false }) => space.edit(() => open(inputs, insist)),
    stopWaiting: () => {
      waiting = undefined;
    },
    clear: () => space.edit(() => beginPattern(space, space.emptyUnder(history.chapter.title.rule), "new pattern")),
    setRule: ({ rule, insist = false }) =>
      space.edit(() => changeRule(space, rule, history.chapter.title.tables, insist)),
  };
}
