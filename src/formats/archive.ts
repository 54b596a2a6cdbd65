import { Gunzip, gzipSync, unzipSync } from "fflate";
import { badInput, HashLifeError } from "../base/errors.js";
import { host } from "../base/host.js";
import { abbreviate } from "../base/print-numbers.js";
import type { NamedRule } from "./embedded-rule.js";
import { MAX_TEXT_BYTES } from "./limits.js";
import { decodeText } from "./text.js";

/** Enough for a gzipped pattern in a zip that was gzipped again on its way. */
const MAX_LAYERS = 3;
/** Deflate cannot pack more tightly than this. */
const MAX_DEFLATE_RATIO = 1032;
const ZIP_DIRECTORY_ENTRY = 0x02014b50;

export interface Unpacked {
  readonly bytes: Uint8Array;
  readonly file: string | undefined;
  /** The rule files that came in the same zip. */
  readonly rules: readonly NamedRule[];
}

function uint32At(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}

/** fflate checks no checksums and exports no CRC-32, but it ends a gzip file with one. */
function crc32(bytes: Uint8Array): number {
  const stored = gzipSync(bytes, { level: 0 });
  return uint32At(stored, stored.length - 8);
}

function tooLarge(file: string | undefined, doubt = ""): HashLifeError {
  const found = `the unpacked text is over ${abbreviate(MAX_TEXT_BYTES)} bytes, which is the limit${doubt}`;
  return badInput(`${found}: a macrocell (.mc) file of the same pattern is usually far smaller`, { file });
}

/** The stand-in for `host.gunzip`. Small slices keep it from running far past the limit. */
function portableGunzip(bytes: Uint8Array, maxLength: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  let lastMember = 0;
  const stream = new Gunzip((chunk) => {
    length += chunk.length;
    if (length > maxLength) throw new RangeError("too long");
    chunks.push(chunk);
  });
  stream.onmember = () => {
    lastMember = length;
  };
  const slice = 1 << 15;
  for (let at = 0; at < bytes.length; at += slice)
    stream.push(bytes.subarray(at, at + slice), at + slice >= bytes.length);
  const whole = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  if (crc32(whole.subarray(lastMember)) !== uint32At(bytes, bytes.length - 8)) throw new Error("wrong checksum");
  return whole;
}

function damaged(kind: string, error: unknown, file: string | undefined): HashLifeError {
  const detail = error instanceof Error ? error.message : String(error);
  return badInput(`this ${kind} file is damaged or cut short (${detail}): fetch it again`, { file });
}

function gunzip(bytes: Uint8Array, file: string | undefined): Uint8Array {
  // The last four bytes give the unpacked size, unless the file is cut short.
  const statedSize = uint32At(bytes, bytes.length - 4);
  if (statedSize > MAX_TEXT_BYTES && statedSize <= bytes.length * MAX_DEFLATE_RATIO) {
    throw tooLarge(file, ", or else the file is cut short");
  }
  try {
    return (host.gunzip ?? portableGunzip)(bytes, MAX_TEXT_BYTES);
  } catch (error) {
    throw error instanceof RangeError ? tooLarge(file) : damaged("gzip", error, file);
  }
}

function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

function roleOf(path: string): "rule" | "text" | "pattern" | "other" {
  const name = baseName(path);
  if (name === "" || name.startsWith(".") || path.includes("__MACOSX")) return "other";
  if (/\.(?:rule|table|tree)$/i.test(name)) return "rule";
  if (/readme|^licen[cs]e|\.(?:colors|icons|docx?|html?|md|pdf|lua|py|pl|png|gif|jpe?g|db)$/i.test(name))
    return "other";
  return /\.txt$/i.test(name) ? "text" : "pattern";
}

/** The path of the one pattern among a zip's files. A text file counts only where there is nothing better. */
function solePattern(paths: readonly string[], file: string | undefined): string {
  const named = paths.filter((path) => roleOf(path) === "pattern");
  const patterns = named.length > 0 ? named : paths.filter((path) => roleOf(path) === "text");
  if (patterns.length === 1) return patterns[0];
  if (patterns.length === 0) throw badInput("this zip holds no pattern: expected one, such as an .rle file", { file });
  const list = patterns.slice(0, 20).join(", ") + (patterns.length > 20 ? ", ..." : "");
  throw badInput(`this zip holds ${patterns.length} patterns (${list}): unpack it and open one of them`, { file });
}

function unzip(zip: Uint8Array, file: string | undefined): Unpacked {
  const checksums = new Set<number>();
  let entries = 0;
  for (let at = zip.indexOf(0x50); at >= 0; at = zip.indexOf(0x50, at + 1)) {
    if (uint32At(zip, at) !== ZIP_DIRECTORY_ENTRY) continue;
    checksums.add(uint32At(zip, at + 16));
    entries++;
  }

  const paths: string[] = [];
  unzipSync(zip, {
    filter: ({ name }) => {
      if (paths.push(name) > entries) throw new Error("its directory lists files that are not there");
      return false;
    },
  });
  const pattern = solePattern(paths, file);
  let size = 0;
  const contents = unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      if (name !== pattern && roleOf(name) !== "rule") return false;
      size += originalSize;
      if (size > MAX_TEXT_BYTES) throw tooLarge(file);
      return true;
    },
  });

  const inside = (path: string): string => (file === undefined ? path : `${file}/${path}`);
  const rules: NamedRule[] = [];
  for (const [path, bytes] of Object.entries(contents)) {
    if (!checksums.has(crc32(bytes))) throw new Error(`wrong checksum for ${path}`);
    if (path === pattern) continue;
    const rule = { name: baseName(path).replace(/\.\w+$/, ""), file: inside(path), text: decodeText(bytes) };
    // A .rule file comes before a bare table or tree of the same name.
    if (/\.rule$/i.test(path)) rules.unshift(rule);
    else rules.push(rule);
  }
  return { bytes: contents[pattern], file: inside(pattern), rules };
}

/** Takes a pattern out of gzip and zip, which are known by their first bytes. */
export function unpack(input: Uint8Array, name: string | undefined): Unpacked {
  let unpacked: Unpacked = { bytes: input, file: name, rules: [] };
  for (let layer = 0; layer < MAX_LAYERS; layer++) {
    const { bytes, file, rules } = unpacked;
    if (bytes[0] === 0x1f && bytes[1] === 0x8b) unpacked = { bytes: gunzip(bytes, file), file, rules };
    else if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 8) {
      try {
        const inner = unzip(bytes, file);
        unpacked = { ...inner, rules: inner.rules.concat(rules) };
      } catch (error) {
        throw error instanceof HashLifeError ? error : damaged("zip", error, file);
      }
    }
  }
  if (unpacked.bytes.length > MAX_TEXT_BYTES) throw tooLarge(unpacked.file);
  return unpacked;
}
