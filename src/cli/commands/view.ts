import { basename } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { Flags } from "../shared/flags.js";
import { action, type Limits } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import {
  PATTERN_HELP,
  withEngineOptions,
  withExamples,
  withJsonOption,
  withMemoryOption,
  withRuleOptions,
} from "../shared/options.js";
import { print, toJson } from "../shared/print.js";

interface ViewFlags extends Flags {
  readonly port?: number;
}

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("expected a port from 0 to 65535");
  return Number(text);
}

async function view(pattern: string | undefined, flags: ViewFlags, limits: Limits): Promise<void> {
  const { serveViewer } = await import("../../node/serve.js");
  // A rule alone asks for something to draw on: an empty pattern.
  const source = pattern ?? (flags.rule === undefined ? undefined : "xs0_0");
  const universe = source === undefined ? undefined : await loadPattern(source, flags, limits);
  if (universe) universe.name ??= pattern === undefined || pattern === "-" ? undefined : basename(pattern);
  const { memory, threads, algorithm } = flags;
  const { url } = await serveViewer(universe, { port: flags.port, memory, threads, algorithm });
  print(flags.json ? toJson({ url }) : `The viewer is at ${url} (Ctrl-C stops it)`);
}

export function addView(program: Command): void {
  const command = program
    .command("view")
    .description("explore a pattern in the browser, on a page served to this machine only")
    .argument("[pattern]", PATTERN_HELP)
    .option("--port <port>", "the port on 127.0.0.1 (default: 8023, or any free one if that is taken)", port)
    .action(action(view));
  withJsonOption(withEngineOptions(withMemoryOption(withRuleOptions(command))));
  withExamples(command, "view", "view sir-robin --port 8080");
}
