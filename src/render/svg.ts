import { badInput } from "../base/errors.js";
import { runSync, type Work } from "../base/job.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { checkedLabels } from "../universe/write.js";
import { IMAGE_DEFAULTS, type RenderOptions } from "./layout.js";
import { toHex } from "./palette.js";
import { type Claim, drawing, eachSampleRow, type Scene } from "./scene.js";
import { escapeXml, svgDocument } from "./xml.js";

const MAX_SHAPES = 2_000_000;
/** XML parsers refuse very long attributes. */
const SHAPES_PER_PATH = 10_000;
/** A shape is some 20 characters, and is held in its path, in the document, and in the bytes that are written. */
const SHAPE_BYTES = 64;

/** The rectangles of one colour, as path data: those of each full path, and those for the next. */
interface Shapes {
  readonly paths: string[];
  readonly pending: string[];
}

/** The paths of all colours. Samples that touch in a row make one rectangle. */
function* pathsOf(scene: Scene, claim: Claim): Work<string[]> {
  const { layout, palette, columns, x, y, squareSide } = scene;
  const { zoom } = layout;
  const shapesByIndex = new Map<number, Shapes>();
  let count = 0;
  yield* eachSampleRow(scene, (indices, row) => {
    const countBefore = count;
    for (let column = 0, run = 1; column < columns; column += run, run = 1) {
      const index = indices[column];
      if (index === 0) continue;
      while (squareSide === zoom && column + run < columns && indices[column + run] === index) run++;
      if (++count > MAX_SHAPES) {
        throw badInput(`the SVG would have more than ${MAX_SHAPES} shapes: choose a smaller size, or PNG`);
      }
      if (!shapesByIndex.has(index)) shapesByIndex.set(index, { paths: [], pending: [] });
      const { paths, pending } = shapesByIndex.get(index) as Shapes;
      const width = run * squareSide;
      // `join` makes one flat string, where a template would make a tree of pieces several times its size.
      pending.push(
        ["M", x + column * zoom, " ", y + row * zoom, "h", width, "v", squareSide, "h-", width, "z"].join(""),
      );
      if (pending.length === SHAPES_PER_PATH) paths.push(pending.splice(0).join(""));
    }
    claim((count - countBefore) * SHAPE_BYTES);
  });
  return [...shapesByIndex].flatMap(([index, { paths, pending }]) =>
    [...paths, pending.join("")].filter(Boolean).map((data) => `<path fill="${toHex(palette[index])}" d="${data}"/>`),
  );
}

export function* drawingSvg(universe: Universe, options: RenderOptions): Work<string> {
  checkUniverse(universe);
  const { name = `${universe.rule}, generation ${universe.generation}`, comments } = checkedLabels(universe);
  return yield* drawing(universe, options, IMAGE_DEFAULTS, function* (scene, claim) {
    const { width, height } = scene.layout;
    return svgDocument(width, height, 'shape-rendering="crispEdges"', [
      `<title>${escapeXml(name)}</title>`,
      ...(comments.length > 0 ? [`<desc>${escapeXml(comments.join("\n"))}</desc>`] : []),
      `<rect width="${width}" height="${height}" fill="${toHex(scene.palette[0])}"/>`,
      ...(yield* pathsOf(scene, claim)),
    ]);
  });
}

/** Draws a universe as an SVG file, with its name as the title and its comments as the description. */
export function renderSvg(universe: Universe, options: RenderOptions = {}): string {
  return runSync(drawingSvg(universe, options), options);
}
