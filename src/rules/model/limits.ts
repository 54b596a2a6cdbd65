export const MAX_STATES = 256;
export const MAX_GRID_SIZE = 2_000_000_000;
/** Characters in a rule string. */
export const MAX_RULE_LENGTH = 4000;
/** How far a cell of a Larger than Life rule can see. That is the rule's range, or twice its range if it is triangular. */
export const MAX_REACH = 500;
export const MAX_GAUSSIAN_RANGE = 50;
/** Bytes in a rule file, or characters if it comes as text. */
export const MAX_FILE_LENGTH = 32 * 1024 * 1024;
export const MAX_FILE_LINES = 2_000_000;
/** Transitions of a table, counting each value of the bound variables and each rotation or reflection. */
export const MAX_TABLE_ROWS = 1_000_000;
export const MAX_TREE_NODES = 1_000_000;
