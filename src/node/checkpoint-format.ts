// A checkpoint is a macrocell file with these comment lines straight after its first line:
//
//   #C hashlife checkpoint 1
//   #C checksum <SHA-256, in hex, of the whole file without this line>
//   #C target <the generation that the job ends at>
//   #C rule-data <base64 of the rule's file, over as many lines as it takes; absent for a built-in rule>
//   #C end of checkpoint
import { createHash } from "node:crypto";
import { badInput } from "../base/errors.js";

const VERSION = 1;
const HEADING = "#C hashlife checkpoint ";
const RULE_DATA = "#C rule-data ";
const END = "#C end of checkpoint";

export interface CheckpointContents {
  /** The pattern as a macrocell file, without the lines above. */
  readonly macrocell: string;
  readonly target: bigint;
  /** The text of the rule's file, so that a checkpoint needs no other and its rule cannot change under it. */
  readonly ruleText?: string;
}

function checksumLine(before: string, after: string): string {
  return `#C checksum ${createHash("sha256").update(before).update(after).digest("hex")}\n`;
}

function lineEnd(text: string, from: number): number {
  return text.indexOf("\n", from) + 1 || text.length;
}

export function encodeCheckpoint({ macrocell, target, ruleText = "" }: CheckpointContents): string {
  const split = lineEnd(macrocell, 0);
  const ruleLines = Buffer.from(ruleText)
    .toString("base64")
    .replace(/.{1,96}/g, `${RULE_DATA}$&\n`);
  const before = `${macrocell.slice(0, split)}${HEADING}${VERSION}\n`;
  const after = `#C target ${target}\n${ruleLines}${END}\n${macrocell.slice(split)}`;
  return before + checksumLine(before, after) + after;
}

export function decodeCheckpoint(saved: string, file: string): CheckpointContents {
  // A copy by way of Windows is not damage.
  const text = saved.replaceAll("\r\n", "\n");
  const second = lineEnd(text, 0);
  const third = lineEnd(text, second);
  const fourth = lineEnd(text, third);
  if (!text.startsWith(HEADING, second)) {
    throw badInput(`not a checkpoint: expected a line "${HEADING}${VERSION}"; use run for a pattern`, {
      file,
      line: 2,
    });
  }
  const version = text.slice(second + HEADING.length, third).trim();
  if (version !== String(VERSION)) {
    const found = version.slice(0, 20);
    throw badInput(`found checkpoint format ${found}, expected ${VERSION}: it needs a newer hashlife`, {
      file,
      line: 2,
    });
  }
  const end = text.indexOf(`\n${END}\n`, fourth);
  const [targetLine, ...ruleLines] = text.slice(fourth, end).split("\n");
  const target = /^#C target (\d+)$/.exec(targetLine)?.[1];
  if (text.slice(third, fourth) !== checksumLine(text.slice(0, third), text.slice(fourth)) || end < 0 || !target) {
    throw badInput("the checkpoint is damaged or cut short: its contents do not match its checksum", { file, line: 3 });
  }
  const ruleData = ruleLines.map((line) => line.slice(RULE_DATA.length)).join("");
  return {
    macrocell: text.slice(0, second) + text.slice(end + END.length + 2),
    target: BigInt(target),
    ruleText: ruleData === "" ? undefined : Buffer.from(ruleData, "base64").toString(),
  };
}
