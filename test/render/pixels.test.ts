import fc from "fast-check";
import { convertIndexedToRgb, decode } from "fast-png";
import { expect, test } from "vitest";
import { render, renderPng, renderSvg, renderText, Universe } from "../../src/index.js";
import { bundled, CELL, colorAt, DARK, HOSTILE, lit } from "./support.js";

const SEED = { seed: 6, numRuns: 150 };
const WIREWORLD = [DARK, "0080ff", "ffffff", "ff8000"];
const position = fc.oneof(fc.bigInt(-40n, 40n), fc.bigInt(-(2n ** 120n), 2n ** 120n));
const red = (color: string) => Number.parseInt(color.slice(0, 2), 16);

test("zoomed in, every pixel has the colour of its cell, anywhere on the plane", () => {
  const cell = fc.record({ x: fc.nat(70), y: fc.nat(70), state: fc.integer({ min: 1, max: 3 }) });
  const cells = fc.array(cell, { maxLength: 300, size: "max" });
  fc.assert(
    fc.property(cells, position, position, fc.integer({ min: 1, max: 7 }), fc.boolean(), (list, x, y, zoom, life) => {
      const universe = Universe.empty({ rule: life ? "Life" : "WireWorld" });
      universe.setCells(list.map((cell) => ({ ...cell, state: life ? 1 : cell.state }))).shift(x, y);
      const region = { x: x + 9n, y: y - 3n, width: 37, height: 41 };
      const picture = render(universe, { region, width: 37 * zoom });
      expect(picture.height).toBe(41 * zoom);
      const seen = [];
      const expected = [];
      for (let i = 0; i < 37 * 41; i++) {
        const [column, row] = [i % 37, Math.floor(i / 37)];
        seen.push(colorAt(picture, column * zoom, row * zoom));
        expected.push(
          (life ? [DARK, CELL] : WIREWORLD)[universe.getCell(region.x + BigInt(column), region.y + BigInt(row))],
        );
      }
      expect(seen.join()).toBe(expected.join());
    }),
    { ...SEED, numRuns: 40 },
  );
});

test("zoomed out to any scale, each cell lights a pixel at most one from its own, and nothing else is lit", () => {
  const step = fc.oneof(fc.bigInt(2n, 40n), fc.bigInt(2n, 2n ** 20n), fc.bigInt(2n, 2n ** 200n));
  const share = fc.bigInt(0n, 2n ** 20n - 1n);
  const places = fc.array(fc.tuple(share, share), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(places, step, position, fc.constantFrom("Life", "WireWorld"), (list, step, corner, rule) => {
      const side = 30n * step;
      const cells = list.map(([x, y]) => ({ x: (x * side) >> 20n, y: (y * side) >> 20n }));
      const universe = Universe.empty({ rule }).setCells(cells).setCell(-1, -1).setCell(side, 0).shift(corner, corner);
      const region = { x: corner, y: corner, width: side, height: side };
      const pixels = lit(render(universe, { region, width: 30, height: 30 }));
      const own = cells.map(({ x, y }) => ({ x: Number(x / step), y: Number(y / step) }));
      const slack = step < 8n ? 0 : 1;
      const near = (a, b) => Math.abs(a.x - b.x) <= slack && Math.abs(a.y - b.y) <= slack;
      expect(own.filter((cell) => !pixels.some((pixel) => near(cell, pixel)))).toEqual([]);
      expect(pixels.filter((pixel) => !own.some((cell) => near(cell, pixel)))).toEqual([]);
    }),
    SEED,
  );
});

test("a lone glider stays plain to see in a picture 2^4000 cells wide", () => {
  const universe = bundled("glider").union(bundled("block").shift(2n ** 4000n, 2n ** 3999n));
  const pixels = lit(render(universe, { width: 200, height: 100 }));
  expect(pixels).toHaveLength(2);
  for (const { color } of pixels) expect(red(color) - red(DARK)).toBeGreaterThan(50);
});

test("a denser patch is brighter", () => {
  const universe = Universe.empty();
  [32, 8, 4, 1].forEach((gap, patch) => {
    const along = Array.from({ length: 32 / gap }, (_, i) => i * gap);
    universe.setCells(along.flatMap((y) => along.map((x) => ({ x: x + 32 * patch, y }))));
  });
  const pixels = lit(render(universe, { region: { x: 0, y: 0, width: 128, height: 32 }, width: 4 }));
  const reds = pixels.map(({ color }) => red(color));
  expect(new Set(reds).size).toBe(4);
  expect(reds).toEqual(reds.toSorted((a, b) => a - b));
  expect(pixels[3].color).toBe(CELL);
});

test("a pattern of 10^59 cells is drawn, as an even diamond", () => {
  const picture = render(bundled("max").advance(2n ** 100n), { width: 100, height: 100 });
  const inside = [colorAt(picture, 40, 45), colorAt(picture, 60, 40), colorAt(picture, 52, 75)];
  for (const color of inside) expect(red(color)).toBeGreaterThan(red(CELL) - 8);
  expect([colorAt(picture, 15, 15), colorAt(picture, 85, 85)]).toEqual([DARK, DARK]);
});

test("zoomed out, a pixel shows its commonest state, and a live cell shows over its trail", () => {
  const options = { region: { x: 0, y: 0, width: 64, height: 64 }, width: 1 };
  const filled = (rule: string, state: number) =>
    Universe.empty({ rule }).setCells(Array.from({ length: 4096 }, (_, i) => ({ x: i & 63, y: i >> 6, state })));
  expect(colorAt(render(filled("WireWorld", 3).setCell(0, 0, 1), options), 0, 0)).toBe("ff8000");
  expect(colorAt(render(filled("LifeHistory", 2).setCell(20, 30, 1), options), 0, 0)).toBe("00e050");
});

test("@COLORS sets the background too, and the theme applies only to rules without colours", () => {
  const table = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
  const rule = `@RULE Paper\n${table}@COLORS\n0 250 240 230\n1 10 20 30\n`;
  const colors = (universe: Universe, theme: "light" | "dark") => {
    const picture = render(universe.setCell(0, 0), { region: { x: 0, y: 0, width: 2, height: 1 }, width: 2, theme });
    return [colorAt(picture, 0, 0), colorAt(picture, 1, 0)];
  };
  expect(colors(Universe.empty({ rule }), "dark")).toEqual(["0a141e", "faf0e6"]);
  expect(colors(Universe.empty(), "light")).toEqual(["102a54", "fcfcfa"]);
  expect(colors(Universe.empty({ rule: "WireWorld" }), "light")).toEqual(["0080ff", DARK]);
});

test("a PNG holds the pixels that render gives", () => {
  for (const universe of [bundled("wwe-clock"), bundled("acorn").advance(3000), Universe.empty()]) {
    const { width, height, data } = render(universe);
    const png = decode(renderPng(universe));
    expect([png.width, png.height]).toEqual([width, height]);
    expect(Buffer.from(convertIndexedToRgb(png)).equals(Buffer.from(data.filter((_, i) => i % 4 < 3)))).toBe(true);
  }
});

test("a PNG of a rule with 256 states keeps every state's colour", () => {
  const cells = Array.from({ length: 255 }, (_, x) => ({ x, y: 0, state: x + 1 }));
  const universe = Universe.empty({ rule: "23/3/256" }).setCells(cells);
  const options = { region: { x: 0, y: 0, width: 256, height: 1 }, width: 256 };
  const rgb = render(universe, options).data.filter((_, i) => i % 4 < 3);
  expect([...convertIndexedToRgb(decode(renderPng(universe, options)))]).toEqual([...rgb]);
});

test("an SVG holds no markup from the pattern's name and comments", () => {
  const tags = renderSvg(Universe.parse(HOSTILE)).match(/<\w+/g);
  expect(tags).toEqual(["<svg", "<title", "<desc", "<rect", "<path"]);
});

test("text has two cells a character, and escape codes only when it is asked for colour", () => {
  const glider = Universe.parse("bo$2bo$3o!");
  expect(renderText(glider, { columns: 3 })).toBe(" ▀▄\n▀▀▀\n");
  expect(renderText(glider, { columns: 3, colorDepth: 24 })).toContain("\x1b[38;2;150;235;255;48;2;13;17;26m▀");
});

test.each([
  [{ width: 0 }, /expected 1 to 16384/],
  [{ width: 1.5 }, /expected 1 to 16384/],
  [{ width: 16384, height: 16384 }, /too large/],
  [{ region: { x: 0, y: 0, width: 0, height: 4 } }, /at least 1 by 1/],
  [{ theme: "pink" as never }, /as the theme/],
])("a picture with %j is refused", (options, message) => {
  expect(() => render(bundled("glider"), options)).toThrow(message);
});
