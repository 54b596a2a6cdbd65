declare module "gifenc" {
  interface FrameOptions {
    readonly palette: number[][];
    readonly delay: number;
    readonly first: boolean;
  }

  interface Encoder {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    /** A copy of what has been written since the last `reset`. */
    bytes(): Uint8Array;
    reset(): void;
  }

  type NewEncoder = (options: { readonly auto: boolean }) => Encoder;

  /** Bundlers take the package's ES module, whose default is the function. Node takes its CommonJS exports. */
  const gifenc: NewEncoder | { readonly GIFEncoder: NewEncoder };
  export default gifenc;
}
