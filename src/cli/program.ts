import "../node/host.js";
import { Command } from "commander";
import { VERSION } from "../generated/version.js";
import { addBench } from "./commands/bench.js";
import { addCensus } from "./commands/census.js";
import { addCircuit } from "./commands/circuit.js";
import { addConvert } from "./commands/convert.js";
import { addDiff } from "./commands/diff.js";
import { addEdit } from "./commands/edit.js";
import { addExplain } from "./commands/explain.js";
import { addFind, addReplace } from "./commands/find.js";
import { addGrowth } from "./commands/growth.js";
import { addIdentify } from "./commands/identify.js";
import { addInfo } from "./commands/info.js";
import { addList } from "./commands/list.js";
import { addObjects } from "./commands/objects.js";
import { addProbe } from "./commands/probe.js";
import { addRender } from "./commands/render.js";
import { addResume } from "./commands/resume.js";
import { addRule } from "./commands/rule.js";
import { addRun } from "./commands/run.js";
import { addSoup } from "./commands/soup.js";
import { addVerify } from "./commands/verify.js";
import { addView } from "./commands/view.js";
import { withExamples } from "./shared/options.js";
import { standardError, standardOutput } from "./shared/streams.js";

/** In the order of the help. */
const COMMANDS = [
  addRun,
  addResume,
  addInfo,
  addConvert,
  addIdentify,
  addVerify,
  addCensus,
  addObjects,
  addCircuit,
  addFind,
  addReplace,
  addDiff,
  addEdit,
  addProbe,
  addRule,
  addExplain,
  addGrowth,
  addRender,
  addView,
  addBench,
  addSoup,
  addList,
];

/** The command, ready for `parseAsync`. Bad usage rejects with a `CommanderError`; all else sets `process.exitCode`. */
export function createProgram(): Command {
  const program = new Command("hashlife")
    .description("Run Conway's Life and multi-state rules with HashLife, and prove periods and speeds.")
    .version(VERSION)
    .configureOutput({ writeOut: (text) => standardOutput.write(text), writeErr: (text) => standardError.write(text) })
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return withExamples(program, "run cordership -g 1e30", "identify copperhead", "view");
}
