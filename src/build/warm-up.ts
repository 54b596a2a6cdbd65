// Runs the command and then saves its compiled code, since V8 compiles a function only when it is first called.
import { writeFileSync } from "node:fs";
import { CODE_CACHE, compileCommand, runCommand } from "../cli/script.js";

const script = compileCommand();
await runCommand(script);
writeFileSync(CODE_CACHE, script.createCachedData());
