// A checkpoint is a macrocell file with these comment lines straight after its first line:
//
//   #C hashlife checkpoint 1
//   #C checksum <SHA-256, in hex, of the whole file without this line>
//   #C target <the generation that the job ends at>
//   #C rule-data <base64 of the rule's file, over as many lines as it takes; absent for a built-in rule>
//   #C end of checkpoint
import { createHash, type Hash } from "node:crypto";
import { dirname } from "node:path";
import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { type Content, contentOfChunks, type Sink } from "./output.js";
import { Spool } from "./spool.js";

const VERSION = 1;
const LINE_FEED = 10;
const HEADING = "#C hashlife checkpoint ";
const RULE_DATA = "#C rule-data ";
const END = "#C end of checkpoint";

export interface CheckpointHeader {
  readonly target: bigint;
  /** The text of the rule's file, so that a checkpoint needs no other and its rule cannot change under it. */
  readonly ruleText?: string;
}

export interface CheckpointContents extends CheckpointHeader {
  /** The pattern as a macrocell file, without the lines above. */
  readonly macrocell: string;
}

function checksumLine(hash: Hash): string {
  return `#C checksum ${hash.digest("hex")}\n`;
}

function nextLine(text: string, from: number): number {
  return text.indexOf("\n", from) + 1 || text.length;
}

/** The checkpoint of a macrocell file, whose first line must come in one chunk. `path` is where it will be written. */
export function encodeCheckpoint(
  macrocell: Content,
  { target, ruleText = "" }: CheckpointHeader,
  path: string,
): Content {
  const ruleLines = Buffer.from(ruleText)
    .toString("base64")
    .replace(/.{1,96}/g, `${RULE_DATA}$&\n`);
  return function* (sink): Work<void> {
    const hash = createHash("sha256");
    // All that follows the checksum has to wait until it is known.
    const rest = new Spool(dirname(path), path);
    const pass = (chunk: Uint8Array, to: Sink): void => {
      hash.update(chunk);
      to(chunk);
    };
    let isFirstChunk = true;
    try {
      yield* macrocell((chunk) => {
        const split = isFirstChunk ? chunk.indexOf(LINE_FEED) + 1 : 0;
        if (isFirstChunk) {
          pass(Buffer.concat([chunk.subarray(0, split), Buffer.from(`${HEADING}${VERSION}\n`)]), sink);
          pass(Buffer.from(`#C target ${target}\n${ruleLines}${END}\n`), rest.add);
        }
        isFirstChunk = false;
        pass(chunk.subarray(split), rest.add);
      });
      sink(Buffer.from(checksumLine(hash)));
      yield* contentOfChunks(rest.chunks())(sink);
    } finally {
      rest.close();
    }
  };
}

/** The lines of `text` must end in LF, as they did when the checksum was made. A copy by way of Windows is not damage. */
export function decodeCheckpoint(text: string, file: string): CheckpointContents {
  // The offsets at which those lines start.
  const second = nextLine(text, 0);
  const third = nextLine(text, second);
  const fourth = nextLine(text, third);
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
  const checksum = checksumLine(createHash("sha256").update(text.slice(0, third)).update(text.slice(fourth)));
  if (text.slice(third, fourth) !== checksum || end < 0 || !target) {
    throw badInput("the checkpoint is damaged or cut short: its contents do not match its checksum", { file, line: 3 });
  }
  const ruleData = ruleLines.map((line) => line.slice(RULE_DATA.length)).join("");
  return {
    macrocell: text.slice(0, second) + text.slice(end + END.length + 2),
    target: BigInt(target),
    ruleText: ruleData === "" ? undefined : Buffer.from(ruleData, "base64").toString(),
  };
}
