// These types are public, so this file imports nothing.

/** RLE, macrocell, plaintext and Life 1.06. */
export type Format = "rle" | "mc" | "cells" | "lif";

export interface WriteOptions {
  /** Puts the text of a rule table or tree after an RLE, so that the file needs no other. Default: false. */
  readonly embedRule?: boolean;
  /** Told if the file will lack the rule, or if Golly will misread or refuse it. */
  onWarning?(message: string): void;
}
