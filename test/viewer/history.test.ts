// The editor against a plain model: a list of states, each a list of cells, run by the naive stepper.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";
import { type NaiveCell, naiveRule, naiveRun } from "../../src/reference/index.js";
import { bundledRules } from "../../src/rules/parse.js";
import type { Calls, Turn } from "../../src/viewer/shared/protocol.js";
import { figuresOf, frameOf, newEditor, rleOf } from "./editor-support.js";
import { SWAP, storedWork1 } from "./samples.js";

const RULES = [
  "B3/S23",
  "B03/S23",
  "B2/S34H",
  "W30",
  "345/2/4",
  "LifeHistory",
  "WireWorld",
  "R2,C0,M1,S5..9,B4..6,NM",
  "B3/S23:T40,40",
];

interface Moment {
  readonly generation: number;
  readonly cells: NaiveCell[];
}
/** `edits` are the moments that were opened or edited on the way here, the start first. */
interface State extends Moment {
  readonly rule: string;
  readonly edits: Moment[];
}
type Box = { x: number; y: number; width: number; height: number };

const inside = (box: Box) => (cell: NaiveCell) =>
  cell.x >= box.x && cell.y >= box.y && cell.x < box.x + box.width && cell.y < box.y + box.height;
const outside = (box: Box) => (cell: NaiveCell) => !inside(box)(cell);
const toRect = ({ x, y, width, height }: Box) => ({
  x: BigInt(x),
  y: BigInt(y),
  width: BigInt(width),
  height: BigInt(height),
});
const moved = (cells: NaiveCell[], dx: number, dy: number) =>
  cells.map(({ x, y, state }) => ({ x: x + dx, y: y + dy, state }));
const statesOf = (rule: string) => Universe.empty({ rule }).states;
const wireWorld = bundledRules.find("WireWorld").text;
const run = ({ cells, generation }: Moment, rule: string, by: number) =>
  naiveRun(cells, naiveRule(rule, rule === "WireWorld" ? wireWorld : undefined), by, generation);

/** Later cells win, and the result is in reading order. */
function overlaid(...cells: NaiveCell[]) {
  const byPlace = new Map(cells.map((cell) => [`${cell.x},${cell.y}`, cell]));
  return [...byPlace.values()].filter(({ state }) => state !== 0).sort((a, b) => a.y - b.y || a.x - b.x);
}

/** The cells of a box, turned, with the box's corner at (0, 0). */
function pieceOf(cells: NaiveCell[], box: Box, turn: Turn) {
  const [right, bottom] = [box.width - 1, box.height - 1];
  const piece = moved(cells.filter(inside(box)), -box.x, -box.y).map(({ x, y, state }) => {
    const to = {
      clockwise: [bottom - y, x],
      anticlockwise: [y, right - x],
      "left-right": [right - x, y],
      "top-bottom": [x, bottom - y],
    };
    return { x: to[turn][0], y: to[turn][1], state };
  });
  const [width, height] = turn.endsWith("wise") ? [box.height, box.width] : [box.width, box.height];
  return { piece, width, height };
}

class Model {
  at = 0;
  constructor(
    public editor: Calls,
    public states: State[],
  ) {}

  get now() {
    return this.states[this.at];
  }

  add(state: State) {
    this.states = [...this.states.slice(0, ++this.at), state];
  }

  edit(...changed: NaiveCell[]) {
    const { generation, edits } = this.now;
    const cells = overlaid(...changed);
    if (JSON.stringify(cells) === JSON.stringify(this.now.cells)) return;
    this.add({
      ...this.now,
      cells,
      edits: [...edits.filter((each) => each.generation < generation), { generation, cells }],
    });
  }

  goTo(generation: number) {
    if (generation === this.now.generation) return;
    const edits = this.now.edits.filter((each) => each.generation <= generation);
    const from = edits.at(-1);
    this.add({ ...this.now, generation, edits, cells: run(from, this.now.rule, generation - from.generation) });
  }

  async check() {
    const universe = Universe.parse(await rleOf(this.editor));
    const cells = [...universe.cells()].map(({ x, y, state }) => ({ x: Number(x), y: Number(y), state }));
    const { undo, redo, generation } = figuresOf(this.editor);
    expect([universe.rule, Number(generation), cells]).toEqual([
      Universe.empty({ rule: this.now.rule }).rule,
      this.now.generation,
      this.now.cells,
    ]);
    expect([undo !== undefined, redo !== undefined]).toEqual([this.at > 0, this.at < this.states.length - 1]);
  }
}

const started = (rule: string, generation: number, cells: NaiveCell[]): State => ({
  rule,
  generation,
  cells,
  edits: [{ generation, cells }],
});
const place = fc.integer({ min: -6, max: 6 });
const side = fc.integer({ min: 1, max: 9 });
const box = fc.record({ x: place, y: place, width: side, height: side });
const turn = fc.constantFrom<Turn>("clockwise", "anticlockwise", "left-right", "top-bottom");
const points = fc.array(fc.record({ x: place, y: place }), { minLength: 1, maxLength: 25, size: "max" });

/** An action changes the editor and the model alike. It prints as its name and its arguments. */
function action<T>(
  name: string,
  weight: number,
  values: fc.Arbitrary<T>,
  act: (model: Model, value: T) => Promise<unknown>,
) {
  return { weight, arbitrary: values.map((value) => ({ name, value, act })) };
}

const actions = fc.oneof(
  action("stroke", 4, fc.tuple(points, fc.nat(6)), async (model, [[first, ...rest], number]) => {
    const chosen = 1 + (number % (statesOf(model.now.rule) - 1));
    const state = model.now.cells.some((cell) => cell.x === first.x && cell.y === first.y && cell.state === chosen)
      ? 0
      : chosen;
    await model.editor.beginStroke({ x: BigInt(first.x), y: BigInt(first.y), state: chosen });
    await model.editor.continueStroke(rest.map(({ x, y }) => ({ x: BigInt(x), y: BigInt(y) })));
    model.edit(...model.now.cells, ...[first, ...rest].map(({ x, y }) => ({ x, y, state })));
  }),
  action(
    "clear",
    1,
    fc.tuple(box, fc.constantFrom("cut", "clear", "clear-outside" as const)),
    async (model, [region, edit]) => {
      await model.editor.editRegion({ region: toRect(region), edit });
      model.edit(...model.now.cells.filter((edit === "clear-outside" ? inside : outside)(region)));
    },
  ),
  action("turn", 2, fc.tuple(box, turn), async (model, [region, edit]) => {
    await model.editor.editRegion({ region: toRect(region), edit });
    const { piece, width, height } = pieceOf(model.now.cells, region, edit);
    const [dx, dy] = [Math.trunc((region.width - width) / 2), Math.trunc((region.height - height) / 2)];
    model.edit(...model.now.cells.filter(outside(region)), ...moved(piece, region.x + dx, region.y + dy));
  }),
  action(
    "paste",
    2,
    fc.tuple(box, turn, place, place, fc.constantFrom("or", "copy", "xor" as const)),
    async (model, [region, how, x, y, mode]) => {
      const { editor, now } = model;
      await Promise.all([editor.copy(toRect(region)), editor.lift({}), editor.turnPaste(how)]);
      await editor.landPaste({ middle: { x: BigInt(x), y: BigInt(y) }, mode });
      const { piece, width, height } = pieceOf(now.cells, region, how);
      const target = { x: x - (width >> 1), y: y - (height >> 1), width, height };
      const isTaken = (cell: NaiveCell) => now.cells.some((other) => other.x === cell.x && other.y === cell.y);
      const placed = moved(piece, target.x, target.y).map((cell) =>
        mode === "xor" && isTaken(cell) ? { ...cell, state: 0 } : cell,
      );
      model.edit(...(mode === "copy" ? now.cells.filter(outside(target)) : now.cells), ...placed);
    },
  ),
  action("run", 3, fc.integer({ min: 1, max: 3 }), async (model, by) => {
    await model.editor.advance({ by: BigInt(by) });
    model.goTo(model.now.generation + by);
  }),
  action("go to", 1, fc.nat(4), async (model, after) => {
    const generation = model.now.edits[0].generation + after;
    await model.editor.goTo(BigInt(generation));
    model.goTo(generation);
  }),
  action("reset", 1, fc.constant(null), async (model) => {
    await model.editor.reset();
    model.goTo(model.now.edits[0].generation);
  }),
  action("new", 1, fc.constant(null), async (model) => {
    await model.editor.clear();
    model.add(started(model.now.rule, 0, []));
  }),
  action("rule", 1, fc.constantFrom(...RULES.filter((rule) => !rule.includes(":"))), async (model, rule) => {
    await model.editor.setRule({ rule, insist: true });
    const { now } = model;
    const states = statesOf(rule);
    const change = (state: number) =>
      now.rule === "LifeHistory" && states === 2 ? state & 1 : state < states ? state : 0;
    if (rule !== now.rule)
      model.add(
        started(rule, now.generation, overlaid(...now.cells.map((cell) => ({ ...cell, state: change(cell.state) })))),
      );
  }),
  action("undo", 4, fc.constant(null), async (model) => {
    await model.editor.undo();
    model.at = Math.max(0, model.at - 1);
  }),
  action("redo", 3, fc.constant(null), async (model) => {
    await model.editor.redo();
    model.at = Math.min(model.states.length - 1, model.at + 1);
  }),
  action("reload", 1, fc.constant(null), async (model) => {
    const work = structuredClone(await model.editor.pack());
    model.editor = await newEditor();
    await model.editor.restore(work);
  }),
);

test("random edits, runs, undos, redos and reloads equal a plain model, and undoing all gives the start", async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...RULES),
    fc.array(actions, { maxLength: 24, size: "max" }),
    async (rule, list) => {
      const cells = [0, 1, 2].map((x) => ({ x, y: 0, state: 1 }));
      const model = new Model(await newEditor(`#CXRLE Pos=0,0\nx = 3, y = 1, rule = ${rule}\n3o!`), [
        started(rule, 0, cells),
      ]);
      for (const { act, value } of list) {
        await act(model, value as never);
        await model.check();
      }
      for (; model.at > 0; model.at--) await model.editor.undo();
      await model.check();
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("steps are forgotten, with a warning, rather than let the history overrun a small budget", async () => {
  const editor = await newEditor("o!", { memory: 4 * 2 ** 20 });
  const region = { x: 0n, y: 0n, width: 800n, height: 800n };
  const warnings = [];
  for (let i = 0; i < 40; i++) warnings.push(...(await editor.editRegion({ region, edit: "random" })).warnings);
  const { population } = figuresOf(editor);
  expect(warnings[0]).toContain("can no longer be undone");
  await editor.clear();
  await editor.undo();
  expect(figuresOf(editor).population).toBe(population);
});

test("work that was stored in format 1 still opens, with its history and its rules", async () => {
  const work = storedWork1();
  const editor = await newEditor();
  await editor.restore(work);
  const far = 2n ** 70n;
  const rleNow = async () => (await rleOf(editor)).split("\n@RULE")[0].trim();
  expect(await rleNow()).toBe(`#CXRLE Pos=0,0 Gen=1\nx = 3, y = 1, rule = Swap\nB.A!`);
  expect(frameOf(editor).info.colors.dark[1]).toEqual([255, 0, 0]);
  await editor.redo();
  expect(await rleNow()).toContain("\nB!");
  for (let i = 0; i < 3; i++) await editor.undo();
  expect(frameOf(editor).info).toMatchObject({ name: "Glider", comments: ["It flies."] });
  expect(figuresOf(editor)).toMatchObject({ generation: 4n * far, population: 6n, bounds: { x: -1n, y: -1n } });
  await editor.goTo(4n);
  expect(await rleNow()).toMatch(/Pos=1,1 Gen=4\n.*\nbo\$2bo\$3o!/s);
  await editor.setRule({ rule: "Swap" });
  expect(await rleOf(editor)).toContain(SWAP.split("@TABLE")[1]);
  await expect((await newEditor()).restore({ ...work, format: 2 })).rejects.toThrow("a later release");
});
