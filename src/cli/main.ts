#!/usr/bin/env node
import "../node/host.js";
import { Command, CommanderError } from "commander";
import { VERSION } from "../generated/version.js";
import { addCensus } from "./census.js";
import { addConvert } from "./convert.js";
import { addGrowth } from "./growth.js";
import { addIdentify } from "./identify.js";
import { addInfo } from "./info.js";
import { addList } from "./list.js";
import { withExamples } from "./options.js";
import { print, raiseStatus, toJson } from "./output.js";
import { addRender } from "./render.js";
import { addResume } from "./resume.js";
import { addRun } from "./run.js";
import { addVerify } from "./verify.js";
import { addView } from "./view.js";

const program = new Command("hashlife")
  .description("Run Conway's Life and multi-state rules with HashLife, and prove periods and speeds.")
  .version(VERSION)
  .exitOverride();
addRun(program);
addResume(program);
addInfo(program);
addConvert(program);
addIdentify(program);
addVerify(program);
addCensus(program);
addGrowth(program);
addRender(program);
addView(program);
addList(program);
withExamples(program, "run cordership -g 10^30", "identify copperhead", "view");

// A reader that has seen enough, such as head, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") {
    print(`error: cannot write to standard output: ${error.message}`, process.stderr);
    raiseStatus(2);
  }
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  if (error.exitCode !== 0) {
    const message = error.message.replace(/^error: /, "");
    if (process.argv.includes("--json")) print(toJson({ error: { code: "bad-input", message } }));
    raiseStatus(2);
  }
}
