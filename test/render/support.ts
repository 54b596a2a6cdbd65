import { bundledPatterns, type Picture, Universe } from "../../src/index.js";

export const DARK = "0d111a";
export const CELL = "96ebff";
export const HOSTILE_NAME = `<img src=x onerror="document.title='hit'">&amp;`;
export const HOSTILE_COMMENT = "</desc></svg><script>document.title='hit'</script>";
export const HOSTILE = `#N ${HOSTILE_NAME}\n#C ${HOSTILE_COMMENT}\nx = 3, y = 3\nbo$2bo$3o!\n`;

export function bundled(name: string) {
  return Universe.parse(bundledPatterns.find((pattern) => pattern.name === name)?.rle ?? "");
}

export function colorAt({ width, data }: Picture, x: number, y: number) {
  return Buffer.from(data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)).toString("hex");
}

/** The pixels that are not the dark background. */
export function lit(picture: Picture) {
  const pixels = [];
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      const color = colorAt(picture, x, y);
      if (color !== DARK) pixels.push({ x, y, color });
    }
  }
  return pixels;
}
