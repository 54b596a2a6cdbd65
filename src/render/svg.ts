import { badInput } from "../base/errors.js";
import type { Universe } from "../universe/universe.js";
import type { RenderOptions } from "./layout.js";
import { toHex } from "./palette.js";
import { type Scene, sceneOf } from "./scene.js";
import { escapeXml, svgDocument } from "./xml.js";

const MAX_SHAPES = 2_000_000;
/** XML parsers refuse very long attributes. */
const SHAPES_PER_PATH = 10_000;

/** The rectangles of each ink, as path data. Samples that touch in a row make one. */
function shapesByInk({ layout: { zoom }, inks, columns, rows, x, y, mark }: Scene): Map<number, string[]> {
  const shapes = new Map<number, string[]>();
  let count = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 0, run = 1; column < columns; column += run, run = 1) {
      const at = row * columns + column;
      const ink = inks[at];
      if (ink === 0) continue;
      while (mark === zoom && column + run < columns && inks[at + run] === ink) run++;
      if (++count > MAX_SHAPES) {
        throw badInput(`the SVG would have more than ${MAX_SHAPES} shapes: choose a smaller size, or PNG`);
      }
      if (!shapes.has(ink)) shapes.set(ink, []);
      shapes.get(ink)?.push(`M${x + column * zoom} ${y + row * zoom}h${run * mark}v${mark}h-${run * mark}z`);
    }
  }
  return shapes;
}

/** Draws a universe as an SVG file, with its name as the title and its comments as the description. */
export function renderSvg(universe: Universe, options: RenderOptions = {}): string {
  const scene = sceneOf(universe, options);
  const { width, height } = scene.layout;
  const { name, rule, generation, comments } = universe;
  const elements = [
    `<title>${escapeXml(name ?? `${rule}, generation ${generation}`)}</title>`,
    ...(comments.length > 0 ? [`<desc>${escapeXml(comments.join("\n"))}</desc>`] : []),
    `<rect width="${width}" height="${height}" fill="${toHex(scene.colors[0])}"/>`,
  ];
  for (const [ink, shapes] of shapesByInk(scene)) {
    for (let i = 0; i < shapes.length; i += SHAPES_PER_PATH) {
      elements.push(`<path fill="${toHex(scene.colors[ink])}" d="${shapes.slice(i, i + SHAPES_PER_PATH).join("")}"/>`);
    }
  }
  return svgDocument(width, height, 'shape-rendering="crispEdges"', elements);
}
