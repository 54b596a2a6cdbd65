// Where everything is in the memory of a board, which is the set of tiles of one pattern. TypeScript imports this too.
//
//     header | each thread's scratch | tiles | two maps of who is awake | pending tiles | index | links
//
// docs/tiles.md explains the algorithm.

// The header's words that describe the kind of tile and the grid. They never change.
/** A tile is 2^LEVEL cells wide. */
export const LEVEL = 0;
export const REACH = 4;
/** How many planes of 32x32 bits hold a tile's cells, or 0 if a cell is a byte. */
export const PLANES = 8;
/** How many of those planes, from the first, a cell's neighbours can see. */
export const SEEN_PLANES = 12;
/** The size of one generation of a tile's cells. */
export const CELL_BYTES = 16;
export const TILE_BYTES = 20;
export const TILES = 24;
/** The grid's size in cells. 0 is infinite. */
export const WIDTH = 28;
export const HEIGHT = 32;
/** Whether the grid's edges are joined. */
export const IS_JOINED = 36;
/** Whether the store's leaves are 16x16 bits, and not 4x4 bytes. */
export const HAS_BIT_LEAVES = 40;
/** A thread takes this many tiles at a time: a multiple of 16. */
export const CHUNK_TILES = 44;

// Those that change when the board grows.
/** How many tiles there is room for, tile 0 included: a multiple of CHUNK_TILES. */
export const CAPACITY = 64;
export const AWAKE = 68;
export const PENDING = 72;
export const INDEX = 76;
/** One less than the number of the index's entries, which is a power of two. */
export const INDEX_MASK = 80;
export const LINKS = 84;
export const LINKS_USED = 88;

// The state of the run.
/** No tile from this one on has ever been used. */
export const USED = 128;
/** How many tiles exist. */
export const COUNT = 132;
export const FIRST_FREE = 136;
/** Generations since the board was loaded. */
export const AGE = 140;
/** Which of a tile's two generations is the present one. Under B0, it is 1 at odd generations. */
export const ODD = 144;
/** The tiles before this one have been taken to the next generation. */
export const CURSOR = 148;
/** Once it is not 0, the pattern is proved to repeat after this many generations, an even number. */
export const PERIOD = 152;
export const SNAPSHOT_AGE = 156;
/** A tile that differed from the snapshot at the last look. */
export const WITNESS = 160;
/** Whether any tile has been stepped in the generation under way. */
export const IS_ACTIVE = 164;
/** A count for TypeScript to read and reset. */
export const TILES_STEPPED = 168;
export const PENDING_COUNT = 192;

// How threads share out a batch of chunks.
export const BATCH_CHUNKS = 256;
/** The batch is cut into this many equal shares, at most MOST_SHARES. */
export const SHARES = 260;
export const CHUNKS_DONE = 264;
export const STEPPED_IN_BATCH = 268;
export const STOP = 272;

/** A leaf on its way in or out. */
export const LEAF = 320;
/** What `findBounds` has found: four doubles, for the first and last column and the first and last row. */
export const BOUNDS = 352;
/** Four planes with a bit for each cell inside the grid: of a whole tile, the last column of tiles, the last row, and both. */
export const MASKS = 512;
/** By state, its bits in the planes, as 16 bits; and by those bits, the state, as a byte. */
export const CODES = 1024;
export const STATES = 1536;
/** For each share, on a cache line of its own: how many of its chunks nobody has taken yet. */
export const CHUNKS_LEFT = 2048;
export const MOST_SHARES = 16;
export const CACHE_LINE = 64;
export const HEADER_BYTES = 3072;

// A tile. Tile 0 stands for every tile that does not exist, and stays all zeros.
/** The numbers of nine tiles: NW N NE W, itself, E SW S SE. A set of these has bit 0 for NW. */
export const TILE_NEIGHBORS = 0;
export const TILE_X = 36;
export const TILE_Y = 40;
export const TILE_MASK = 44;
/** 16 bits: the neighbours that do not exist but could, and SELF if a joined edge shows some of its cells elsewhere. */
export const TILE_ATTENTION = 48;
/** 16 bits, while it is pending: the tiles that can see its latest change. */
export const TILE_CHANGES = 50;
/** 16 bits each: how many of its columns and rows are inside the grid. Both are 0 if none of its cells is. */
export const TILE_COLUMNS = 52;
export const TILE_ROWS = 54;
export const TILE_FIRST_LINK = 56;
/** -1 until its links have been worked out. */
export const TILE_LINK_COUNT = 60;
/** Two generations, and on a bounded grid a snapshot of an earlier one. */
export const TILE_CELLS = 64;
export const SELF = 16;
/** Vector i of a plane holds rows i, i + 8, i + 16 and i + 24, with column x in bit x of each. */
export const PLANE_BYTES = 128;

// A link: a line of a tile's cells that shows beyond a joined edge.
export const LINK_X = 0;
export const LINK_Y = 4;
export const LINK_DX = 8;
export const LINK_DY = 12;
export const LINK_LENGTH = 16;
/** The tile in which it shows, where it starts there, and whether it runs down and not to the right. */
export const LINK_TARGET = 20;
export const LINK_TARGET_X = 24;
export const LINK_TARGET_Y = 28;
export const LINK_IS_COLUMN = 32;
export const LINK_BYTES = 36;

// Why `run` has returned.
export const DONE = 0;
export const PAUSED = 1;
export const FULL = 2;
/** The last pending tile needs its links. */
export const UNLINKED = 3;
export const PERIODIC = 4;
/** A helper has taken a chunk and not finished it. */
export const STALLED = 5;
