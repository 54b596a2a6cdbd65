import { closeSync } from "node:fs";
import { chunksOf, onFile } from "./files.js";
import { openTemporary, removeTransient, type Sink, writeAll } from "./output.js";

const MOST_BYTES_IN_MEMORY = 32 * 2 ** 20;

/** Holds an output that cannot be passed on until it is complete: the start in memory, and any more in a temporary file. */
export class Spool {
  private readonly held: Uint8Array[] = [];
  private size = 0;
  private overflow?: { readonly path: string; readonly descriptor: number };

  /** The temporary file goes in `folder`. Its failures are reported as those of `file`. */
  constructor(
    private readonly folder: string,
    private readonly file = folder,
  ) {}

  readonly add: Sink = (chunk) => {
    if (this.size < MOST_BYTES_IN_MEMORY) this.held.push(chunk);
    else {
      this.overflow ??= onFile("write", this.file, () => openTemporary(this.folder, 0o600));
      writeAll(this.overflow.descriptor, chunk, this.file);
    }
    this.size += chunk.length;
  };

  *chunks(): Generator<Uint8Array> {
    yield* this.held;
    if (this.overflow) yield* chunksOf(this.overflow.descriptor, 0);
  }

  close(): void {
    if (!this.overflow) return;
    closeSync(this.overflow.descriptor);
    removeTransient(this.overflow.path);
  }
}
