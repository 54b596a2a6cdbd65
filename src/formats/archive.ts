import { badInput, HashLifeError } from "../base/errors.js";
import type { Work } from "../base/job.js";
import type { MemoryAccount } from "../pattern/memory-account.js";
import { ruleNameOfFile } from "../rules/file-names.js";
import type { NamedRule } from "./embedded-rule.js";
import { gunzip, inflate, MAX_DEFLATE_RATIO, uint32At } from "./inflate.js";
import { checkTextSize } from "./limits.js";
import { decoding } from "./text.js";
import { type ZipEntry, zipEntries } from "./zip-directory.js";

/** Enough for a gzipped pattern in a zip that was gzipped again on its way. */
const MAX_LAYERS = 3;
const STORED = 0;
const DEFLATED = 8;

export interface Unpacked {
  readonly bytes: Uint8Array;
  readonly file: string | undefined;
  /** The rule files that came in the same zip. */
  readonly rules: readonly NamedRule[];
}

export interface UnpackOptions {
  /** The budget that the text must fit. */
  readonly memory: number;
  readonly account?: MemoryAccount;
  /** Told of a zip with several patterns, of which the first is then taken. Default: such a zip is refused. */
  onSeveral?(paths: readonly string[], file: string | undefined): void;
}

/** A file of a collection. */
export interface Member {
  /** Absent if it is in no zip. */
  readonly path?: string;
  unpack(): Work<Unpacked>;
}

function roleOf(path: string): "rule" | "text" | "pattern" | "other" {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  if (name === "" || name.startsWith(".") || path.includes("__MACOSX")) return "other";
  if (ruleNameOfFile(name) !== undefined) return "rule";
  if (/readme|^licen[cs]e|\.(?:colors|icons|docx?|html?|md|pdf|lua|py|pl|png|gif|jpe?g|db)$/i.test(name)) {
    return "other";
  }
  return /\.txt$/i.test(name) ? "text" : "pattern";
}

/** A text file counts only where there is nothing better. */
function patternsAmong(entries: readonly ZipEntry[], file: string | undefined): ZipEntry[] {
  const named = entries.filter(({ path }) => roleOf(path) === "pattern");
  const patterns = named.length > 0 ? named : entries.filter(({ path }) => roleOf(path) === "text");
  if (patterns.length === 0) throw badInput("this zip holds no pattern: expected one, such as an .rle file", { file });
  return patterns;
}

function refuseSeveral(paths: readonly string[], file: string | undefined): never {
  const list = paths.slice(0, 20).join(", ") + (paths.length > 20 ? ", ..." : "");
  throw badInput(`this zip holds ${paths.length} patterns (${list}): unpack it and open one of them`, { file });
}

function packingOf(bytes: Uint8Array): "gzip" | "zip" | undefined {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return "gzip";
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 8 ? "zip" : undefined;
}

/** Does `work`, and blames any error of the unpacking code on the file. */
function* blamingDamage<T>(packing: string, file: string | undefined, work: Work<T>): Work<T> {
  try {
    return yield* work;
  } catch (error) {
    if (error instanceof HashLifeError) throw error;
    const detail = error instanceof Error ? error.message : String(error);
    throw badInput(`this ${packing} file is damaged or cut short (${detail}): fetch it again`, { file });
  }
}

function* openGzip({ bytes, file, rules }: Unpacked, memory: number): Work<Unpacked> {
  // The last four bytes give the unpacked size, unless the file is cut short.
  const statedSize = uint32At(bytes, bytes.length - 4);
  if (statedSize <= bytes.length * MAX_DEFLATE_RATIO) {
    checkTextSize(statedSize, Number.POSITIVE_INFINITY, file, ", or else the file is cut short");
  }
  return { bytes: yield* gunzip(bytes, (size) => checkTextSize(size, memory, file)), file, rules };
}

interface Zip {
  readonly patterns: readonly ZipEntry[];
  open(pattern: ZipEntry): Work<Unpacked>;
}

/** Reads a zip's directory and its rules. The rules and any one pattern must fit the budget together. */
function* openZip({ bytes, file, rules: outerRules }: Unpacked, { memory, account }: UnpackOptions): Work<Zip> {
  const entries = yield* zipEntries(bytes, account);
  const patterns = patternsAmong(entries, file);
  const ruleFiles = entries.filter(({ path }) => roleOf(path) === "rule");
  checkTextSize(
    ruleFiles.reduce((sum, { size }) => sum + size, 0),
    memory,
    file,
  );

  const inside = (path: string): string => (file === undefined ? path : `${file}/${path}`);
  let ruleBytes = 0;
  const contentOf = ({ path, method, packed, checksum, size }: ZipEntry): Work<Uint8Array> => {
    if (method !== STORED && method !== DEFLATED) {
      throw badInput(`${path} is packed by method ${method}, where deflate was expected: unpack the zip`, { file });
    }
    const checkSize = (soFar: number): void => checkTextSize(ruleBytes + soFar, memory, file);
    checkSize(size);
    return blamingDamage("zip", file, inflate(packed, method === STORED, checksum, checkSize));
  };

  const whole: NamedRule[] = [];
  const bare: NamedRule[] = [];
  for (const entry of ruleFiles) {
    const { path } = entry;
    const content = yield* contentOf(entry);
    ruleBytes += content.length;
    const rule = { name: ruleNameOfFile(path) ?? "", file: inside(path), text: yield* decoding(content) };
    (/\.rule(?:\.txt)?$/i.test(path) ? whole : bare).push(rule);
  }
  // A .rule file comes before a bare table or tree of the same name, and a later one before an earlier, as in Golly.
  const rules = whole.reverse().concat(bare, outerRules);
  function* open(pattern: ZipEntry): Work<Unpacked> {
    return { bytes: yield* contentOf(pattern), file: inside(pattern.path), rules };
  }
  return { patterns, open };
}

function* firstOfZip(zip: Unpacked, options: UnpackOptions): Work<Unpacked> {
  const { patterns, open } = yield* openZip(zip, options);
  const paths = patterns.map(({ path }) => path);
  if (paths.length > 1) (options.onSeveral ?? refuseSeveral)(paths, zip.file);
  return yield* open(patterns[0]);
}

/** Takes off up to `MAX_LAYERS` of gzip and zip, which are known by their first bytes. */
function* unwrapped(packed: Unpacked, options: UnpackOptions, stopsAtZip = false): Work<Unpacked> {
  let current = packed;
  for (let layer = 0; layer < MAX_LAYERS; layer++) {
    const packing = packingOf(current.bytes);
    if (packing === undefined || (packing === "zip" && stopsAtZip)) break;
    const opening = packing === "gzip" ? openGzip(current, options.memory) : firstOfZip(current, options);
    current = yield* blamingDamage(packing, current.file, opening);
  }
  checkTextSize(current.bytes.length, options.memory, current.file);
  return current;
}

/** Takes a pattern out of gzip and zip. The text must fit the budget `memory`. */
export function unpacking(
  bytes: Uint8Array,
  file: string | undefined,
  memory: number,
  options: Omit<UnpackOptions, "memory"> = {},
): Work<Unpacked> {
  return unwrapped({ bytes, file, rules: [] }, { memory, ...options });
}

/** The pattern files of a zip, or else the input as the only one. */
export function* membersOf(bytes: Uint8Array, file: string | undefined, options: UnpackOptions): Work<Member[]> {
  const outer = yield* unwrapped({ bytes, file, rules: [] }, options, true);
  if (packingOf(outer.bytes) !== "zip") return [{ unpack: () => unwrapped(outer, options) }];
  const { patterns, open } = yield* blamingDamage("zip", file, openZip(outer, options));
  return patterns.map((pattern) => ({
    path: pattern.path,
    *unpack(): Work<Unpacked> {
      return yield* unwrapped(yield* open(pattern), options);
    },
  }));
}
