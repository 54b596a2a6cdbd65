#!/usr/bin/env node
import { existsSync, readFileSync } from "node:fs";
import { CODE_CACHE, compileCommand, runCommand } from "./script.js";

await runCommand(compileCommand(existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined));
