// The operations of `edit`, as they are written on the command line.
import type { EditOperation } from "../../analysis/edit.js";
import { badInput } from "../../base/errors.js";
import { toCount, toInteger } from "../../base/read-numbers.js";
import { reflection, rotation } from "../../pattern/transform.js";
import type { Mirror } from "../../universe/method-types.js";
import { region } from "../shared/places.js";

/** An `add` or a `remove`, whose pattern has yet to be read. */
export interface PlacedFile {
  readonly name: "add" | "remove";
  readonly file: string;
  readonly x: bigint;
  readonly y: bigint;
}

export type WrittenOperation = EditOperation | PlacedFile;

interface OperationOption {
  readonly flags: string;
  readonly description: string;
  parse(text: string): WrittenOperation;
}

/** The parts of `text` that the groups of `form` match. */
function partsOf(text: string, form: RegExp, expected: string): string[] {
  const parts = form.exec(text)?.slice(1);
  if (!parts) throw badInput(`expected ${expected}`);
  return parts;
}

function placedFile(name: PlacedFile["name"], text: string): PlacedFile {
  const [file, x, y] = partsOf(text, /^(.+)@([^@,]*),([^@,]*)$/s, "PATTERN@X,Y, such as glider@10,-20");
  return { name, file, x: toInteger(x, "X"), y: toInteger(y, "Y") };
}

export const OPERATION_OPTIONS: readonly OperationOption[] = [
  {
    flags: "--rotate <degrees>",
    description: "turn clockwise about (0, 0), by a multiple of 90",
    parse: (text) => {
      rotation(text);
      return { rotate: text };
    },
  },
  {
    flags: "--reflect <mirror>",
    description: "mirror through (0, 0): left-right, top-bottom, diagonal or antidiagonal",
    parse: (text) => {
      reflection(text);
      return { reflect: text as Mirror };
    },
  },
  {
    flags: "--shift <DX,DY>",
    description: "move right and down",
    parse: (text) => {
      const [dx, dy] = partsOf(text, /^([^,]*),([^,]*)$/, "DX,DY, such as 10,-20");
      return { shift: { dx: toInteger(dx, "DX"), dy: toInteger(dy, "DY") } };
    },
  },
  {
    flags: "--crop <X,Y,W,H>",
    description: "keep only the cells there",
    parse: (text) => ({ crop: region(text) }),
  },
  {
    flags: "--add <PATTERN@X,Y>",
    description: "write a pattern's live cells, with the corner of their box at X,Y",
    parse: (text) => placedFile("add", text),
  },
  {
    flags: "--remove <PATTERN@X,Y>",
    description: "clear the cells under them",
    parse: (text) => placedFile("remove", text),
  },
  {
    flags: "--tile <COLUMNSxROWS@DX,DY>",
    description: "repeat, in columns that are DX apart and rows that are DY apart",
    parse: (text) => {
      const form = /^([^x@]*)x([^x@]*)@([^,]*),([^,]*)$/i;
      const [columns, rows, dx, dy] = partsOf(text, form, "COLUMNSxROWS@DX,DY, such as 10x5@40,20");
      const counts = { columns: toCount(columns, "COLUMNS"), rows: toCount(rows, "ROWS") };
      if (counts.columns === 0n || counts.rows === 0n) throw badInput("expected at least one column and one row");
      return { tile: { ...counts, dx: toInteger(dx, "DX"), dy: toInteger(dy, "DY") } };
    },
  },
  {
    flags: "--advance <n>",
    description: "run so many generations",
    parse: (text) => ({ advance: toCount(text, "it") }),
  },
];
