// The command's build puts this in place of crc-32, which most runs never need.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export default {
  buf: (data: Uint8Array, seed?: number): number => require("crc-32").buf(data, seed),
};
