declare module "gifenc" {
  interface Encoder {
    writeFrame(indices: Uint8Array, width: number, height: number, frame: { palette: number[][]; delay: number }): void;
    finish(): void;
    bytes(): Uint8Array;
  }

  /** Bundlers take the package's ES module, whose default is the function. Node takes its CommonJS exports. */
  const gifenc: (() => Encoder) | { GIFEncoder(): Encoder };
  export default gifenc;
}
