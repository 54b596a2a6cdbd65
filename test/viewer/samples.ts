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
