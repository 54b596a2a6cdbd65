import { readFileSync } from "node:fs";

/** Its two live states change places in every generation, in a cell that has no neighbour. */
export const SWAP = `@RULE Swap
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
1,0,0,0,0,2
2,0,0,0,0,1
@COLORS
1 255 0 0
2 0 255 0
`;
export const SWAPPED = "x = 3, y = 1, rule = Swap\nA.B!";

/** A boiling torus, which neither settles nor outgrows its memory, however fast it is run. */
export const CHAOS = `x = 30, y = 30, rule = B34/S34:T128,128\n${Array.from({ length: 900 }, (_, i) => `${"bo"[((i * i) % 7) & 1]}${i % 30 === 29 ? "$\n" : ""}`).join("")}!`;

/** Work as format 1 stores it. Never make this file again: it stands for what users' browsers hold. */
export function storedWork1() {
  return JSON.parse(readFileSync(new URL("stored-work-1.json", import.meta.url), "utf8"), (key, value) =>
    key === "nodes" ? Int32Array.from(value) : /^-?\d+n$/.test(value) ? BigInt(value.slice(0, -1)) : value,
  );
}
