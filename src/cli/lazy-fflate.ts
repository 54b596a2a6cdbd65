// The command's build puts this in place of fflate. Only archives and PNGs need it, and it is slow to load.
import { createRequire } from "node:module";
import type * as Fflate from "fflate";

function load(): typeof Fflate {
  return createRequire(import.meta.url)("fflate");
}

// Each of these is called with `new`, like the class that it stands for.

export function Gunzip(onData: Fflate.FlateStreamHandler): Fflate.Gunzip {
  return new (load().Gunzip)(onData);
}

export function Inflate(onData: Fflate.FlateStreamHandler): Fflate.Inflate {
  return new (load().Inflate)(onData);
}

export function Zlib(options: Fflate.ZlibOptions, onData: Fflate.FlateStreamHandler): Fflate.Zlib {
  return new (load().Zlib)(options, onData);
}
