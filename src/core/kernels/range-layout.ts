// A thread's workspace under a rule of long range. This file is both AssemblyScript and TypeScript: the core reads what
// src/store/range-workspace.ts writes. All positions count in bytes from the start of the workspace, so it can move.
//
//   | header | values of the states | planes | terms | limits | verdicts | sums | rows of each plane | ids | window |

// The header's words.
export const REACH_X = 0;
export const REACH_Y = 4;
export const STATES = 8;
/** The size of a sum: 1, 2 or 4 bytes. */
export const LANE_BYTES = 12;
/** Set if the values of the states are those at VALUES. Otherwise state 1 has the value 1, and the others have 0. */
export const HAS_VALUES = 16;
/** The distance between two rows of a plane. */
export const ROW_BYTES = 20;
/** What a cell costs, in thousandths of the effort of handling a node. */
export const CELL_EFFORT = 24;
/** Set if even and odd generations follow different limits. */
export const ALTERNATES = 28;
/** Where the planes end. The terms of even cells start there. */
export const EVEN_TERMS = 32;
/** Where those end. Only a triangular rule has terms for odd cells, which start there. */
export const ODD_TERMS = 36;
/**
 * Five words: where the limits start for birth and for survival from an even generation, the same from an odd one, and
 * where the last of them end. A sum meets a condition if it is greater than an odd number of the condition's limits.
 */
export const LIMITS = 40;
export const SUMS = 60;
export const IDS = 64;
export const WINDOW = 68;
/** How far a birth can be from the box around the live cells. */
export const SPREAD_X = 72;
export const SPREAD_Y = 76;
/**
 * For a rule with many limits, which are then not read: where the sum 0 is in a table with a byte for each sum. Its
 * bits are the four conditions, in the order of their limits.
 */
export const VERDICTS = 80;
/** Set for Moore's neighbourhood, which has three planes of its own and no terms. */
export const IS_SQUARE = 84;
/** Eight words in which HashLife's base case notes how far it has got. */
export const PROGRESS = 96;
/** A signed byte for each state. */
export const VALUES = 128;
export const PLANES = VALUES + 256;

// A plane or a term is a record of these words.
/** Where the rows of its plane start. */
export const ROWS = 0;
/** A plane keeps only its last few rows. Their number is a power of two, and this is one less. */
export const ROW_MASK = 4;
/** For a plane, the step along which it adds. For a term, its offset from the cell. */
export const DX = 8;
export const DY = 12;
/** For a plane, where the record is of the plane that it adds up. */
export const SOURCE = 16;
/** For a term, what its entry is multiplied by. For sums of one byte, 0 to add it and -1 to subtract it. */
export const WEIGHT = 16;
/** For a term, the address of its entry for the first cell of the row in hand. */
export const ENTRY = 20;
export const RECORD_BYTES = 24;

/** A row of a plane starts this many cells to the left of the first that the rule can see. */
export const OVERHANG = 4;
/** The running sums start this many rows above the first that the rule can see. */
export const LEAD_ROWS = 2;
/** A sum of one byte is never negative, and is held less this much, to make use of the whole of a signed byte. */
export const BYTE_BIAS = 127;
/** Cells are stepped this many at a time. */
export const BLOCK = 16;
/** Work is counted in new nodes, and making one takes as long as this much of the effort of handling a node. */
export const EFFORT_PER_NODE = 5;
