import "../node/host.js";
import { Command } from "commander";
import { VERSION } from "../generated/version.js";
import { addBatchesCommands } from "./batches-commands.js";
import { addCensus } from "./census.js";
import { addConvert } from "./convert.js";
import { addGrowth } from "./growth.js";
import { addIdentify } from "./identify.js";
import { addInfo } from "./info.js";
import { addList } from "./list.js";
import { addObjectsCommands } from "./objects-commands.js";
import { withExamples } from "./options.js";
import { addRender } from "./render.js";
import { addResume } from "./resume.js";
import { addRulesCommands } from "./rules-commands.js";
import { addRun } from "./run.js";
import { addSearchCommands } from "./search-commands.js";
import { addSoup } from "./soup.js";
import { addStatesCommands } from "./states-commands.js";
import { standardError, standardOutput } from "./streams.js";
import { addVerify } from "./verify.js";
import { addView } from "./view.js";

/** The command, ready for `parseAsync`. Bad usage rejects with a `CommanderError`; all else sets `process.exitCode`. */
export function createProgram(): Command {
  const program = new Command("hashlife")
    .description("Run Conway's Life and multi-state rules with HashLife, and prove periods and speeds.")
    .version(VERSION)
    .configureOutput({ writeOut: (text) => standardOutput.write(text), writeErr: (text) => standardError.write(text) })
    .exitOverride();
  addRun(program);
  addResume(program);
  addInfo(program);
  addConvert(program);
  addIdentify(program);
  addVerify(program);
  addCensus(program);
  addObjectsCommands(program);
  addSearchCommands(program);
  addBatchesCommands(program);
  addStatesCommands(program);
  addRulesCommands(program);
  addGrowth(program);
  addRender(program);
  addView(program);
  addSoup(program);
  addList(program);
  return withExamples(program, "run cordership -g 1e30", "identify copperhead", "view");
}
