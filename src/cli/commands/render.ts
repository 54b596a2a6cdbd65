import { type Command, InvalidArgumentError, Option } from "commander";
import type { RenderFlags } from "../actions/draw.js";
import { action } from "../shared/job.js";
import {
  count,
  PATTERN_HELP,
  smallCount,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "../shared/options.js";
import { region } from "../shared/places.js";

function size(text: string): RenderFlags["size"] {
  const [, width, height] = /^(\d*)x(\d*)$/i.exec(text) ?? [];
  if (!width && !height) throw new InvalidArgumentError("expected a size such as 800x600, 800x or x600");
  return { width: width ? Number(width) : undefined, height: height ? Number(height) : undefined };
}

export function addRender(program: Command): void {
  const command = program
    .command("render")
    .description("draw a pattern as a PNG, an SVG or an animated GIF, or in the terminal")
    .argument("<pattern>", PATTERN_HELP)
    .option("-g, --generations <n>", "steps to take first", count)
    .option("-o, --output <file>", "a .png, .svg or .gif file (default: the terminal)")
    .option("--size <WxH>", "in pixels, or in characters for the terminal; W or H may be left out", size)
    .option("--region <X,Y,W,H>", "the cells to draw (default: all)", region)
    .addOption(new Option("--theme <theme>", "for rules without colours (default: dark)").choices(["dark", "light"]))
    .option("--no-icons", "draw plain squares, whatever icons the rule has")
    .option("--legend", "name the colours of the states, below the picture")
    .option("--frames <k>", "GIF: how many (default: one period, or 100)", smallCount)
    .option("--step <n>", "GIF: generations from frame to frame", count)
    .option("--delay <ms>", "GIF: milliseconds a frame (default: 80)", smallCount)
    .option("--no-follow", "GIF: keep the camera still, and let a spaceship fly by")
    .option("--max-generations <n>", "GIF: how far to look for a period (default: briefly)", count)
    .action(action<RenderFlags>(async (...input) => (await import("../actions/draw.js")).draw(...input)));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(
    command,
    "render pulsar",
    "render acorn -g 5206 --region -150,-120,300,240 --size 900x720 -o acorn.png",
    "render wwe-clock --legend -o clock.png",
    "render cordership -o cordership.gif",
  );
}
