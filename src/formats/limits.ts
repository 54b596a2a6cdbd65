/** The most text in a pattern file, once unpacked. A JavaScript string ends at about 537 million characters. */
export const MAX_TEXT_BYTES = 500_000_000;

/** The longest run of live cells in an RLE. Runs of dead cells and of rows are bound only by the tree's depth. */
export const MAX_RUN_LENGTH = 1_000_000_000;

/** The most runs of live cells in an RLE that is written. */
export const MAX_RLE_RUNS = 50_000_000;

/** The largest bounding box, in cells, that is written as plaintext. */
export const MAX_PLAINTEXT_AREA = 100_000_000;

/** The most cells in a Life 1.05 or 1.06 file. */
export const MAX_LISTED_CELLS = 10_000_000;

/** The most digits in a count, a coordinate or a generation. */
export const MAX_DIGITS = 10_000;
