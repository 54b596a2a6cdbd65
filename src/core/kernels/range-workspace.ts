// This thread's workspace under a rule of long range. range-layout.ts is its map.

export type Address = usize;

/** Where this thread's workspace is. */
export let workspace: Address = 0;

export function useWorkspace(start: Address): void {
  workspace = start;
}

/** A word of the workspace's header. */
export function setting(word: u32): i32 {
  return load<i32>(workspace + word);
}

/** The address that a word of the header gives. */
export function region(word: u32): Address {
  return workspace + setting(word);
}
