// Work for a helper that has nothing to step: the first write to a page costs some microseconds in the kernel.
import { Address, fetchAdd } from "./context";
import { NEXT_PIECE, PAGE_BYTES, SWEEP_END, SYSTEM_PAGE_BYTES } from "./layout";

/** Writes to all of the sweep's next page, and changes nothing. False if there is none left. */
export function touchPage(): bool {
  const page = load<u32>(NEXT_PIECE);
  if (page >= load<u32>(SWEEP_END)) return false;
  for (let at = 0; at < PAGE_BYTES; at += SYSTEM_PAGE_BYTES) fetchAdd(<Address>page * PAGE_BYTES + at, 0);
  store<u32>(NEXT_PIECE, page + 1);
  return true;
}
