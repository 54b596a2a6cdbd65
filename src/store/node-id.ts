/** A node or a leaf of a store: the position of its slot in the arena. 0 is the empty node of every level. */
export type NodeId = number;

/** Something that holds nodes. While it is among a store's `pins`, the collector keeps them and all below them. */
export interface Pin {
  roots(): Iterable<NodeId>;
}
