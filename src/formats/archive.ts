import { badInput, HashLifeError } from "../base/errors.js";
import { complete, type Work } from "../base/job.js";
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

function roleOf(path: string): "rule" | "text" | "pattern" | "other" {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  if (name === "" || name.startsWith(".") || path.includes("__MACOSX")) return "other";
  if (ruleNameOfFile(name) !== undefined) return "rule";
  if (/readme|^licen[cs]e|\.(?:colors|icons|docx?|html?|md|pdf|lua|py|pl|png|gif|jpe?g|db)$/i.test(name)) {
    return "other";
  }
  return /\.txt$/i.test(name) ? "text" : "pattern";
}

/** The one pattern among a zip's files. A text file counts only where there is nothing better. */
function solePattern(entries: readonly ZipEntry[], file: string | undefined): ZipEntry {
  const named = entries.filter(({ path }) => roleOf(path) === "pattern");
  const patterns = named.length > 0 ? named : entries.filter(({ path }) => roleOf(path) === "text");
  if (patterns.length === 1) return patterns[0];
  if (patterns.length === 0) throw badInput("this zip holds no pattern: expected one, such as an .rle file", { file });
  const paths = patterns.slice(0, 20).map(({ path }) => path);
  const list = paths.join(", ") + (patterns.length > paths.length ? ", ..." : "");
  throw badInput(`this zip holds ${patterns.length} patterns (${list}): unpack it and open one of them`, { file });
}

function* openGzip({ bytes, file, rules }: Unpacked, memory: number): Work<Unpacked> {
  // The last four bytes give the unpacked size, unless the file is cut short.
  const statedSize = uint32At(bytes, bytes.length - 4);
  if (statedSize <= bytes.length * MAX_DEFLATE_RATIO) {
    checkTextSize(statedSize, Number.POSITIVE_INFINITY, file, ", or else the file is cut short");
  }
  return { bytes: yield* gunzip(bytes, (size) => checkTextSize(size, memory, file)), file, rules };
}

function* openZip(
  { bytes, file, rules: outerRules }: Unpacked,
  memory: number,
  account?: MemoryAccount,
): Work<Unpacked> {
  const entries = yield* zipEntries(bytes, account);
  const pattern = solePattern(entries, file);
  const ruleFiles = entries.filter(({ path }) => roleOf(path) === "rule");
  const statedSize = ruleFiles.reduce((sum, { size }) => sum + size, pattern.size);
  checkTextSize(statedSize, memory, file);

  const inside = (path: string): string => (file === undefined ? path : `${file}/${path}`);
  let total = 0;
  const contentOf = function* ({ path, method, packed, checksum }: ZipEntry): Work<Uint8Array> {
    if (method !== STORED && method !== DEFLATED) {
      throw badInput(`${path} is packed by method ${method}, where deflate was expected: unpack the zip`, { file });
    }
    const content = yield* inflate(packed, method === STORED, checksum, (size) =>
      checkTextSize(total + size, memory, file),
    );
    total += content.length;
    return content;
  };

  const whole: NamedRule[] = [];
  const bare: NamedRule[] = [];
  for (const entry of ruleFiles) {
    const { path } = entry;
    const rule = {
      name: ruleNameOfFile(path) ?? "",
      file: inside(path),
      text: yield* decoding(yield* contentOf(entry)),
    };
    (/\.rule(?:\.txt)?$/i.test(path) ? whole : bare).push(rule);
  }
  // A .rule file comes before a bare table or tree of the same name, and a later one before an earlier, as in Golly.
  const rules = whole.reverse().concat(bare, outerRules);
  return { bytes: yield* contentOf(pattern), file: inside(pattern.path), rules };
}

/** Takes a pattern out of gzip and zip, which are known by their first bytes. The text must fit the budget `memory`. */
export function* unpacking(
  input: Uint8Array,
  name: string | undefined,
  memory: number,
  account?: MemoryAccount,
): Work<Unpacked> {
  let unpacked: Unpacked = { bytes: input, file: name, rules: [] };
  for (let layer = 0; layer < MAX_LAYERS; layer++) {
    const { bytes, file } = unpacked;
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    if (!isGzip && !(bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 8)) break;
    try {
      unpacked = yield* isGzip ? openGzip(unpacked, memory) : openZip(unpacked, memory, account);
    } catch (error) {
      if (error instanceof HashLifeError) throw error;
      const detail = error instanceof Error ? error.message : String(error);
      throw badInput(`this ${isGzip ? "gzip" : "zip"} file is damaged or cut short (${detail}): fetch it again`, {
        file,
      });
    }
  }
  checkTextSize(unpacked.bytes.length, memory, unpacked.file);
  return unpacked;
}

export function unpack(input: Uint8Array, name: string | undefined): Unpacked {
  return complete(unpacking(input, name, Number.POSITIVE_INFINITY));
}
