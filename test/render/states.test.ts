// Icons, legends and characters: what tells states apart besides their colours.
import { convertIndexedToRgb, decode } from "fast-png";
import { expect, test } from "vitest";
import {
  growth,
  type Picture,
  plotGrowth,
  type RenderOptions,
  render,
  renderGif,
  renderPng,
  renderSvg,
  renderText,
  stateStyles,
  Universe,
} from "../../src/index.js";
import { colorAt, HOSTILE_COMMENT, HOSTILE_NAME } from "./support.js";

/** Nothing changes under it. Its `@ICONS` line is line 11. */
const HEAD = `@RULE Still\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none
@COLORS\n0 0 0 0\n1 200 0 0\n2 0 200 0\n3 0 0 200\n@ICONS\n`;
const FLAG = ["AAAAB..", "AAAAB..", "A......", "A......", "A......", "A......", "A.....B"];
const CROSS = ["...A...", "...A...", "...A...", "BBBABBB", "...A...", "...A...", "...A..."];
const GREYS = ["#FFFFFF", "#808080"];

function xpm(icons: string[][], [a, b]: string[]) {
  const rows = icons.flat();
  const lines = [`${rows[0].length} ${rows.length} 3 1`, ". c #000000", `A c ${a}`, `B c ${b}`, ...rows];
  return `XPM\n${lines.map((line) => `"${line}"\n`).join("")}`;
}

/** A row of cells, with state 1 first. */
function everyState(rule: string) {
  const universe = Universe.empty({ rule });
  return universe.setCells(Array.from({ length: universe.states - 1 }, (_, x) => ({ x, y: 0, state: x + 1 })));
}

function atZoom({ states }: Universe, zoom: number): RenderOptions {
  return { region: { x: 0, y: 0, width: states - 1, height: 1 }, width: zoom * (states - 1) };
}

/** The pixels of one cell as rows of letters, less the line that parts it from the next. */
function iconIn(picture: Picture, state: number, zoom: number, letters: Record<string, string>) {
  const along = Array.from({ length: zoom - 1 }, (_, i) => i);
  return along.map((y) => along.map((x) => letters[colorAt(picture, (state - 1) * zoom + x, y)] ?? "?").join(""));
}

const COLORED = HEAD + xpm([FLAG, CROSS], ["#112233", "#FFEEDD"]);
const LETTERS = { "000000": ".", "112233": "A", ffeedd: "B" };

test("coloured icons are drawn as given, and the last serves all later states", () => {
  const universe = everyState(COLORED);
  const picture = render(universe, atZoom(universe, 8));
  expect([1, 2, 3].map((state) => iconIn(picture, state, 8, LETTERS))).toEqual([FLAG, CROSS, CROSS]);
});

test("grey icons are opacities of each state's own colour", () => {
  const universe = everyState(HEAD + xpm([FLAG], GREYS));
  const picture = render(universe, atZoom(universe, 8));
  expect(iconIn(picture, 1, 8, { "000000": ".", c80000: "A", "640000": "B" })).toEqual(FLAG);
  expect(iconIn(picture, 3, 8, { "000000": ".", "0000c8": "A", "000064": "B" })).toEqual(FLAG);
});

test("a set of the cell's own size is used, and a missing size is scaled", () => {
  const large = Array.from({ length: 15 }, (_, y) => "B".repeat(y).padEnd(15, "A"));
  const both = everyState(COLORED + xpm([large], ["#112233", "#FFEEDD"]));
  expect(iconIn(render(both, atZoom(both, 16)), 1, 16, LETTERS)).toEqual(large);
  expect(iconIn(render(both, atZoom(both, 8)), 1, 8, LETTERS)).toEqual(FLAG);
  const small = everyState(COLORED);
  const doubled = FLAG.flatMap((row) => Array(2).fill(row.replace(/./g, "$&$&")));
  expect(iconIn(render(small, atZoom(small, 15)), 1, 15, LETTERS)).toEqual(doubled);
});

test("cells are plain squares if they are small, or if icons are turned off", () => {
  const universe = everyState(COLORED);
  const plain = (zoom: number, icons?: boolean) =>
    iconIn(render(universe, { ...atZoom(universe, zoom), icons }), 1, zoom, { c80000: "R" }).join("");
  expect([plain(7), plain(8, false)]).toEqual(["R".repeat(36), "R".repeat(49)]);
});

test("a shape may be named in place of bitmaps", () => {
  const universe = everyState(`${HEAD}diamonds\n`);
  const rows = iconIn(render(universe, atZoom(universe, 16)), 1, 16, { "000000": ".", c80000: "R" });
  expect([rows[0][0], rows[2][2], rows[7][1], rows[7][7], rows[14][14]]).toEqual([".", ".", "R", "R", "."]);
});

test("a PNG, an SVG and a GIF all have the icons", () => {
  const universe = everyState(COLORED);
  const options = { ...atZoom(universe, 8), legend: true };
  const rgb = render(universe, options).data.filter((_, i) => i % 4 < 3);
  expect(Buffer.from(convertIndexedToRgb(decode(renderPng(universe, options)))).equals(Buffer.from(rgb))).toBe(true);

  const svg = renderSvg(universe, options);
  expect(svg).toContain('<use href="#state1" x="0" y="0"/><use href="#state2" x="8" y="0"/>');
  expect(svg).toMatch(/id="state1".*?<path fill="#112233" d="M0 0h4v1h-4zM0 1h4v1h-4zM0 2h1/);
  expect(renderSvg(universe, { ...options, icons: false })).not.toContain("#112233");

  const hasIconColor = (icons: boolean) =>
    Buffer.from(renderGif(universe, { ...options, icons })).includes("ffeedd", 0, "hex");
  expect([hasIconColor(true), hasIconColor(false)]).toEqual([true, false]);
});

test("icons with more colours than a PNG can have get the nearest that fit", () => {
  const hex = (value: number) => value.toString(16).padStart(2, "0");
  const keys = Array.from({ length: 961 }, (_, i) => i.toString(36).padStart(2, "0"));
  const colors = keys.map((key, i) => `${key} c #${hex(8 * (i % 31))}${hex(8 * Math.floor(i / 31))}80`);
  const rows = Array.from({ length: 31 }, (_, y) => keys.slice(31 * y, 31 * y + 31).join(""));
  const universe = everyState(
    `${HEAD}XPM\n${["31 31 961 2", ...colors, ...rows].map((line) => `"${line}"\n`).join("")}`,
  );
  const exact = render(universe, atZoom(universe, 32)).data.filter((_, i) => i % 4 < 3);
  const png = convertIndexedToRgb(decode(renderPng(universe, atZoom(universe, 32))));
  expect(Math.max(...exact.map((channel, i) => Math.abs(channel - png[i])))).toBeLessThanOrEqual(16);
});

test.each([
  ['"7 14 3 1"', '"seven"', /:13: in @ICONS, expected "width height/],
  ['"7 14 3 1"', '"7 13 3 1"', /:13: in @ICONS, the height is 13, expected a multiple of 7/],
  ['"7 14 3 1"', '"7 21 3 1"', /:30: in @ICONS, the icons end too soon/],
  ["#112233", "blue", /:15: in @ICONS, found "A c blue", expected a colour/],
  ["A.....B", "A.....", /:23: in @ICONS, the row has 6 characters, expected 7/],
  ["A.....B", "A.....Z", /:23: in @ICONS, the pixel "Z" is not one of the colours/],
])("icons with %s changed to %s give one warning with the line, and plain squares", (good, bad, message) => {
  const universe = everyState(COLORED.replace(good, bad));
  const warnings: string[] = [];
  const picture = render(universe, { ...atZoom(universe, 8), onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringMatching(message)]);
  expect(picture).toEqual(render(universe, { ...atZoom(universe, 8), icons: false }));
});

test("a JvN arrow points the way that its state passes a signal on", () => {
  const universe = everyState("JvN29");
  const picture = render(universe, atZoom(universe, 32));
  const ground = colorAt(picture, 31, 31);
  for (let state = 9; state < 25; state++) {
    const isLit = (dx: number, dy: number) => colorAt(picture, 32 * (state - 1) + 15 + dx, 15 + dy) !== ground;
    const excited = state + ((state - 9) & 4 ? 0 : 4);
    const [built] = [...Universe.empty({ rule: "JvN29" }).setCell(0, 0, excited).advance(1).cells()].filter(
      ({ x, y }) => x !== 0n || y !== 0n,
    );
    const [dx, dy] = [Number(built.x), Number(built.y)];
    // The head is widest just past the middle, and the tail is narrow just before it.
    expect([isLit(2 * dx + 9 * dy, 2 * dy + 9 * dx), isLit(-2 * dx + 9 * dy, -2 * dy + 9 * dx)]).toEqual([true, false]);
  }
});

test("a legend goes below the picture, and has the states that are shown", () => {
  const wire = Universe.parse("x = 4, y = 1, rule = WireWorld\nBA2C!");
  const labels = (options: RenderOptions) =>
    renderSvg(wire, { ...options, legend: true }).match(/(?<=>)[^<]+(?=<\/text)/g);
  expect(labels({})).toEqual(["1 electron head", "2 electron tail", "3 wire"]);
  expect(labels({ region: { x: 2, y: 0, width: 2, height: 1 } })).toEqual(["3 wire"]);

  const [bare, keyed] = [false, true].map((legend) => render(wire, { width: 400, height: 50, legend }));
  expect(Buffer.from(keyed.data.subarray(0, bare.data.length)).equals(Buffer.from(bare.data))).toBe(true);
  const below = Array.from({ length: 400 * (keyed.height - 50) }, (_, i) =>
    colorAt(keyed, i % 400, 50 + Math.floor(i / 400)),
  );
  expect([...new Set(below)].sort()).toEqual(["0080ff", "0d111a", "dee4ee", "ff8000", "ffffff"]);
});

test("the legend of a GIF has the states of all its frames", () => {
  const dying = Universe.parse("x = 1, y = 1, rule = /2/5\nA!");
  const heightOf = (frames: number) =>
    Buffer.from(renderGif(dying, { frames, step: 1, width: 40, height: 40, legend: true })).readUInt16LE(8);
  expect(heightOf(4) - heightOf(1)).toBe(3 * (heightOf(2) - heightOf(1)));
  expect(heightOf(2)).toBeGreaterThan(heightOf(1));
});

test("text without colour has a character for each state, and its legend names them", () => {
  const wire = Universe.parse("x = 4, y = 2, rule = WireWorld\nBA2C$3.C!");
  expect(renderText(wire, { legend: true })).toBe("o@..\n   .\n\n@  1 electron head\no  2 electron tail\n.  3 wire\n");
  for (const rule of ["/2/256", "Nobili32"]) {
    const universe = everyState(rule);
    const line = ` ${renderText(universe, { columns: 300 }).trimEnd()}`;
    expect(new Set(line).size).toBe(universe.states);
    expect([...line]).toEqual(stateStyles(universe).map(({ character }) => character));
  }
});

test("the names of states stay text in a picture, in a plot and in a terminal", () => {
  const universe = everyState(`${HEAD}@NAMES\n1 ${HOSTILE_NAME}\n2 ${HOSTILE_COMMENT}\n3 \x1b[2Jcleared\n`);
  const plot = plotGrowth(growth(universe, 2), { states: stateStyles(universe) });
  for (const svg of [renderSvg(universe, { legend: true }), plot]) {
    expect(svg).toContain("1 &#60;img src=x");
    expect(svg).not.toMatch(/<img|<script|<\/desc><\/svg/);
    expect(svg).not.toContain("\x1b");
  }
  expect(renderText(universe, { legend: true })).not.toContain("\x1b");
});

test("a plot has a line for each state that occurs, in its colour", () => {
  const wire = Universe.parse("x = 4, y = 1, rule = WireWorld\nBA2C!");
  const strokes = plotGrowth(growth(wire, 5), { states: stateStyles(wire) }).match(/<polyline.*/g) ?? [];
  expect(strokes.slice(3).map((line) => /stroke="(.*?)"/.exec(line)?.[1])).toEqual(["#0080ff", "#ffffff", "#ff8000"]);
});
