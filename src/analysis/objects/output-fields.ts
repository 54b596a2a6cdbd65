/** So many objects of one kind, which travel in one direction or stay in place. */
export interface Output {
  /** The object's key in a census: its apgcode, or else `p<period>_<population>_<hash>`. */
  readonly code: string;
  readonly count: number;
  /** For ships only: N, NE, E, SE, S, SW, W or NW, N being up, or `dx,dy` in lowest terms if they are oblique. */
  readonly direction?: string;
}
