import { badInput } from "../base/errors.js";
import { runSync, type Work } from "../base/job.js";
import type { Color } from "../rules/model/rule.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { checkedLabels } from "../universe/write.js";
import { LETTER_WIDTH } from "./font.js";
import { IMAGE_DEFAULTS, type RenderOptions } from "./layout.js";
import { LABEL_INDENT, type Legend, SWATCH_SIDE } from "./legend.js";
import { fullShade, stateOfShade, toHex } from "./palette.js";
import { eachSampleRow } from "./rows.js";
import { type Claim, drawing, type Scene } from "./scene.js";
import { escapeXml, svgDocument } from "./xml.js";

const MAX_SHAPES = 2_000_000;
/** XML parsers refuse very long attributes. */
const SHAPES_PER_PATH = 10_000;
/** A rectangle is some 20 characters, and is held in its path, in the document, and in the bytes that are written. */
const SHAPE_BYTES = 64;
/** The use of an icon is twice as long. */
const ICON_BYTES = 2 * SHAPE_BYTES;
/** A letter of a monospaced font is about this many times as wide as the font's size. */
const LETTER_ASPECT = 0.6;

/** Rectangles, gathered into paths of one colour each. */
class Rectangles {
  /** By palette index, as path data: those of each full path, and those for the next. */
  private readonly data = new Map<number, { readonly paths: string[]; readonly pending: string[] }>();

  /** Adds a square of `side` for each index, `pitch` apart, and gives the number of rectangles. Those that touch make one. */
  addRow(indices: Uint16Array, x: number, y: number, pitch: number, side = pitch): number {
    let count = 0;
    for (let column = 0, run = 1; column < indices.length; column += run, run = 1) {
      const index = indices[column];
      if (index === 0) continue;
      while (side === pitch && indices[column + run] === index) run++;
      const data = this.data.get(index) ?? { paths: [], pending: [] };
      this.data.set(index, data);
      // `join` makes one flat string, where a template would make a tree of pieces several times its size.
      data.pending.push(["M", x + column * pitch, " ", y, "h", run * side, "v", side, "h-", run * side, "z"].join(""));
      if (data.pending.length === SHAPES_PER_PATH) data.paths.push(data.pending.splice(0).join(""));
      count++;
    }
    return count;
  }

  toPaths(palette: readonly Color[]): string[] {
    return [...this.data].flatMap(([index, { paths, pending }]) =>
      [...paths, pending.join("")].filter(Boolean).map((data) => `<path fill="${toHex(palette[index])}" d="${data}"/>`),
    );
  }
}

function iconPaths(icon: Uint16Array, palette: readonly Color[]): string {
  const side = Math.sqrt(icon.length);
  const rectangles = new Rectangles();
  for (let y = 0; y < side; y++) rectangles.addRow(icon.subarray(y * side, (y + 1) * side), 0, y, 1);
  return rectangles.toPaths(palette).join("");
}

function* cellElements(scene: Scene, claim: Claim): Work<string[]> {
  const { layout, icons, x, y } = scene;
  const { palette, squareSide, iconSide } = scene.styling;
  const { zoom } = layout;
  const rectangles = new Rectangles();
  const elements = icons.flatMap((icon, state) => {
    const scale = squareSide / (iconSide ?? 1);
    return icon ? `<defs><g id="state${state}" transform="scale(${scale})">${iconPaths(icon, palette)}</g></defs>` : [];
  });
  const addIcons = (indices: Uint16Array, top: number): number => {
    const uses = [...indices].flatMap((index, column) =>
      index === 0 ? [] : `<use href="#state${stateOfShade(index)}" x="${x + column * zoom}" y="${top}"/>`,
    );
    if (uses.length > 0) elements.push(uses.join(""));
    return uses.length;
  };
  let count = 0;
  yield* eachSampleRow(scene, (indices, row) => {
    const top = y + row * zoom;
    const added = iconSide ? addIcons(indices, top) : rectangles.addRow(indices, x, top, zoom, squareSide);
    count += added;
    if (count > MAX_SHAPES)
      throw badInput(`the SVG would have more than ${MAX_SHAPES} shapes: choose a smaller size, or PNG`);
    claim(added * (iconSide ? ICON_BYTES : SHAPE_BYTES));
  });
  return [...elements, ...rectangles.toPaths(palette)];
}

function legendElements({ entries, scale, textColor }: Legend, { layout, styling }: Scene): string[] {
  const { palette } = styling;
  const size = (scale * LETTER_WIDTH) / LETTER_ASPECT;
  const lines = entries.map(({ state, label, x, y }) => {
    const icon = styling.icon(state, SWATCH_SIDE);
    const square = `<rect width="${SWATCH_SIDE}" height="${SWATCH_SIDE}" fill="${toHex(palette[fullShade(state)])}"/>`;
    const text = `<text x="${LABEL_INDENT}" y="${(SWATCH_SIDE + 0.7 * size) / 2}">${escapeXml(label)}</text>`;
    return `<g transform="translate(${x} ${layout.height + y})">${icon ? iconPaths(icon, palette) : square}${text}</g>`;
  });
  return [`<g font-family="monospace" font-size="${size}" fill="${toHex(palette[textColor])}">`, ...lines, "</g>"];
}

export function* drawingSvg(universe: Universe, options: RenderOptions): Work<string> {
  checkUniverse(universe);
  const { name = `${universe.rule}, generation ${universe.generation}`, comments } = checkedLabels(universe);
  return yield* drawing(universe, options, IMAGE_DEFAULTS, function* (scene, claim) {
    const { width, height, styling, legend } = scene;
    return svgDocument(width, height, 'shape-rendering="crispEdges"', [
      `<title>${escapeXml(name)}</title>`,
      ...(comments.length > 0 ? [`<desc>${escapeXml(comments.join("\n"))}</desc>`] : []),
      `<rect width="${width}" height="${height}" fill="${toHex(styling.palette[0])}"/>`,
      ...(yield* cellElements(scene, claim)),
      ...(legend ? legendElements(legend, scene) : []),
    ]);
  });
}

/** Draws a universe as an SVG file, with its name as the title and its comments as the description. */
export function renderSvg(universe: Universe, options: RenderOptions = {}): string {
  return runSync(drawingSvg(universe, options), options);
}
