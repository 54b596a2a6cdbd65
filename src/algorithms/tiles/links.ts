// Joined edges. The cells within reach of a grid, beyond its edges, are copies of cells inside it. A link is a straight
// line of those copies, within one tile, whose originals are within one tile too. A tile's links are worked out when its
// cells first change, so a huge grid costs no more than a small one.
import * as layout from "../../core/tiles/layout.js";
import { gridSource } from "../../rules/grid.js";
import type { Grid } from "../../rules/model/rule.js";
import type { Board } from "./board.js";

/** Positions count from the grid's top-left cell. */
interface Link {
  /** The first copy. The others lie below it, or to its right. */
  readonly x: number;
  readonly y: number;
  readonly isColumn: boolean;
  readonly length: number;
  /** The first original, and the step to the next. */
  readonly fromX: number;
  readonly fromY: number;
  readonly dx: number;
  readonly dy: number;
}

/** From this reach on, the copies beside a grid are in rows too, which are copied 16 cells at a time. */
const LEAST_ROW = 32;

class Edges {
  constructor(
    private readonly grid: Grid,
    private readonly side: number,
    private readonly reach: number,
  ) {}

  /** The links whose originals are in the tile at this position. */
  linksFrom(x: number, y: number): Link[] {
    // Seeing is mutual: the copies of this tile's cells lie around the tiles whose copies lie around this one.
    const opposite = new Map<string, [number, number]>();
    for (const link of this.linksAround(x, y)) opposite.set(`${this.tileOf(link)}`, this.tileOf(link));
    const links = [...opposite.values()].flatMap((tile) => this.linksAround(...tile));
    return links.filter((link) => this.tileOf(link)[0] === x && this.tileOf(link)[1] === y);
  }

  private tileOf({ fromX, fromY }: Link): [number, number] {
    return [Math.floor(fromX / this.side), Math.floor(fromY / this.side)];
  }

  /** The links that make up all the copies which the cells of a tile can see. */
  private linksAround(tileX: number, tileY: number): Link[] {
    const { grid, reach } = this;
    const [left, right] = [tileX * this.side - reach, this.endOfTile(tileX * this.side, grid.width) + reach];
    const [top, bottom] = [tileY * this.side - reach, this.endOfTile(tileY * this.side, grid.height) + reach];
    const isBeyond = (at: number, size: number): boolean => size !== 0 && (at < 0 || at >= size);
    const links: Link[] = [];
    for (let y = top; y < bottom; y++) if (isBeyond(y, grid.height)) this.addLine(links, left, y, false, right - left);
    // The corners have gone with the rows.
    const [first, end] = grid.height === 0 ? [top, bottom] : [Math.max(0, top), Math.min(grid.height, bottom)];
    if (reach >= LEAST_ROW && grid.width !== 0) {
      for (let y = first; y < end; y++) {
        this.addLine(links, left, y, false, -left);
        this.addLine(links, grid.width, y, false, right - grid.width);
      }
      return links;
    }
    for (let x = left; x < right; x++) if (isBeyond(x, grid.width)) this.addLine(links, x, first, true, end - first);
    return links;
  }

  /** The first column after `at` that is in another tile or beyond a grid of this size, and likewise for rows. */
  private endOfTile(at: number, size: number): number {
    const end = (Math.floor(at / this.side) + 1) * this.side;
    return size === 0 ? end : Math.min(end, size);
  }

  /** Cuts a line of copies into links. */
  private addLine(links: Link[], startX: number, startY: number, isColumn: boolean, cells: number): void {
    const { grid, side } = this;
    const size = isColumn ? grid.height : grid.width;
    for (let done = 0; done < cells; ) {
      const [x, y] = isColumn ? [startX, startY + done] : [startX + done, startY];
      const at = isColumn ? y : x;
      // Between two of the lines that the grid's edges lie on, a straight line is the copy of a straight line.
      const toEdge = size === 0 ? side : size - modulo(at, size);
      let length = Math.min(cells - done, side - modulo(at, side), toEdge);
      const [fromX, fromY] = gridSource(grid, x, y) as [number, number];
      const [nextX, nextY] = gridSource(grid, isColumn ? x : x + 1, isColumn ? y + 1 : y) as [number, number];
      let [dx, dy] = [nextX - fromX, nextY - fromY];
      if (length === 1 || Math.abs(dx) + Math.abs(dy) !== 1) [length, dx, dy] = [1, 1, 0];
      const [from, fromSize] = dx === 0 ? [fromY, grid.height] : [fromX, grid.width];
      length = Math.min(length, dx + dy > 0 ? this.endOfTile(from, fromSize) - from : modulo(from, side) + 1);
      links.push({ x, y, isColumn, length, fromX, fromY, dx, dy });
      done += length;
    }
  }
}

function modulo(value: number, size: number): number {
  return ((value % size) + size) % size;
}

/** Gives a tile its links, and makes the tiles that they lead to. Gives their number. */
export function link(board: Board, id: number): number {
  const side = 2 ** board.kind.level;
  const tile = board.tileAt(id);
  const edges = new Edges(board.store.rule.grid as Grid, side, board.shape.reach);
  const links = edges.linksFrom(board.get(tile + layout.TILE_X), board.get(tile + layout.TILE_Y));
  const targets = new Set(links.map(({ x, y }) => `${Math.floor(x / side)} ${Math.floor(y / side)}`));
  // Following a link may need eight more tiles, and making room for those would drop the link again.
  if (board.engine.room() < targets.size + 16) board.makeRoom(targets.size + 16);
  const first = board.get(layout.LINKS_USED);
  let at = board.newLinks(links.length);
  for (const { x, y, isColumn, length, fromX, fromY, dx, dy } of links) {
    board.set(at + layout.LINK_X, modulo(fromX, side));
    board.set(at + layout.LINK_Y, modulo(fromY, side));
    board.set(at + layout.LINK_DX, dx);
    board.set(at + layout.LINK_DY, dy);
    board.set(at + layout.LINK_LENGTH, length);
    board.set(at + layout.LINK_TARGET, board.engine.ensureTile(Math.floor(x / side), Math.floor(y / side)));
    board.set(at + layout.LINK_TARGET_X, modulo(x, side));
    board.set(at + layout.LINK_TARGET_Y, modulo(y, side));
    board.set(at + layout.LINK_IS_COLUMN, Number(isColumn));
    at += layout.LINK_BYTES;
  }
  board.set(tile + layout.TILE_FIRST_LINK, first);
  board.set(tile + layout.TILE_LINK_COUNT, links.length);
  return links.length;
}
