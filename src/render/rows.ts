// A scene as rows of palette indices. It is sampled a strip at a time, so drawing can pause, and the memory that it
// works in does not grow with the picture.
import type { Work } from "../base/job.js";
import { legendPixels } from "./legend.js";
import { stateOfShade } from "./palette.js";
import type { Scene } from "./scene.js";

/** Takes a row of palette indices, which it must not keep, and the row's number from the top. */
type RowSink = (indices: Uint16Array, row: number) => void;

/** Samples, or pixels, between two pauses: some tens of milliseconds' worth at most. */
const STRIP_SIZE = 1 << 17;

function* sampleRows({ sampler, columns, rows }: Scene): Generator<[indices: Uint16Array, row: number]> {
  const stripRows = Math.ceil(STRIP_SIZE / columns);
  for (let start = 0; start < rows; start += stripRows) {
    const end = Math.min(rows, start + stripRows);
    const strip = sampler(start, end);
    for (let row = start, at = 0; row < end; row++, at += columns) yield [strip.subarray(at, at + columns), row];
  }
}

export function* eachSampleRow(scene: Scene, use: RowSink): Work<void> {
  const rowsBetweenPauses = Math.ceil(STRIP_SIZE / scene.columns);
  for (const [indices, row] of sampleRows(scene)) {
    use(indices, row);
    if ((row + 1) % rowsBetweenPauses === 0) yield;
  }
  yield;
}

/** Fills `line` with the pixels that lie `depth` rows below the top of a row of cells. */
function drawLine({ layout, styling, icons, x }: Scene, cells: Uint16Array, depth: number, line: Uint16Array): void {
  const { squareSide, iconSide = 0 } = styling;
  line.fill(0);
  if (depth >= squareSide) return;
  const scale = iconSide / squareSide;
  const iconRow = Math.floor((depth + 0.5) * scale) * iconSide;
  for (let column = 0, left = x; column < cells.length; column++, left += layout.zoom) {
    if (cells[column] === 0) continue;
    const [start, end] = [Math.max(0, left), Math.max(0, Math.min(layout.width, left + squareSide))];
    const icon = icons[stateOfShade(cells[column])];
    if (!icon) line.fill(cells[column], start, end);
    else for (let at = start; at < end; at++) line[at] = icon[iconRow + Math.floor((at - left + 0.5) * scale)];
  }
}

/** The rows of the whole picture, with its legend. */
export function* eachPixelRow(scene: Scene, use: RowSink): Work<void> {
  const { layout, styling, legend, width } = scene;
  const { height, zoom } = layout;
  const line = new Uint16Array(width);
  const rowsBetweenPauses = Math.ceil(STRIP_SIZE / width);
  if (zoom === 1) {
    yield* eachSampleRow(scene, (indices, y) => {
      line.set(indices);
      use(line, y);
    });
  } else {
    for (const [cells, row] of sampleRows(scene)) {
      const top = scene.y + row * zoom;
      const first = Math.max(0, top);
      for (let y = first; y < Math.min(height, top + zoom); y++) {
        const isLikeLast = y > first && y !== top + styling.squareSide && styling.iconSide === undefined;
        if (!isLikeLast) drawLine(scene, cells, y - top, line);
        use(line, y);
        if (y % rowsBetweenPauses === 0) yield;
      }
    }
  }
  if (!legend) return;
  const pixels = legendPixels(legend, styling);
  for (let y = 0; y < legend.height; y++) use(pixels.subarray(y * width, (y + 1) * width), height + y);
}
