import { type Automaton, type Direction, HEXAGONAL, MOORE, VON_NEUMANN } from "./types.js";

const RINGS: Record<string, readonly Direction[]> = {
  vonNeumann: VON_NEUMANN,
  Moore: MOORE,
  hexagonal: HEXAGONAL,
  oneDimensional: ["w", "e"],
};

/** The first `@TABLE` or `@TREE` of a well-formed rule file. */
export function ruleFile(text: string): Automaton {
  const lines = text
    .split(/[\r\n]/)
    .map((line) => line.split("#")[0].trim())
    .filter((line) => line !== "");
  const start = lines.findIndex((line) => line === "@TABLE" || line === "@TREE");
  const end = lines.findIndex((line, index) => index > start && line.startsWith("@"));
  const body = lines.slice(start + 1, end < 0 ? undefined : end);
  return body[0].startsWith("num_") ? tree(body) : table(body);
}

function tree(lines: readonly string[]): Automaton {
  const setting = (key: string): number => Number(lines.find((line) => line.startsWith(key))?.split("=")[1]);
  const nodes = lines.filter((line) => /^\d/.test(line)).map((line) => line.split(/\s+/).slice(1).map(Number));
  const corners: Direction[] = setting("num_neighbors") === 8 ? ["nw", "ne", "sw", "se"] : [];
  const order: Direction[] = [...corners, "n", "w", "e", "s", "c"];
  return {
    states: setting("num_states"),
    next: (cells) => order.reduce((node, at) => nodes[node][cells[at]], nodes.length - 1),
  };
}

/** The states that each entry of a line allows: the centre, the neighbours, and the output. */
type Row = ReadonlyArray<readonly number[]>;

function table(lines: readonly string[]): Automaton {
  const settings: Record<string, string> = {};
  const variables = new Map<string, number[]>();
  const valuesOf = (token: string): number[] => variables.get(token) ?? [Number.parseInt(token, 10)];
  const rows: Row[] = [];

  for (const line of lines) {
    if (line.includes(":")) {
      const [key, value] = line.split(":");
      settings[key.toLowerCase()] = value.trim();
    } else if (/^var\s/.test(line)) {
      const [, name, ...members] = line.split(/[\s={},]+/).filter(Boolean);
      variables.set(name, members.flatMap(valuesOf));
    } else {
      const written = /^\d+$/.test(line) ? [...line] : line.split(/[\s,]+/).filter(Boolean);
      const tokens = written.slice(0, RINGS[settings.neighborhood].length + 2);
      const isRepeated = (name: string): boolean => tokens.indexOf(name) !== tokens.lastIndexOf(name);
      // Each name in turn becomes the outermost loop, so the first in ASCII order changes fastest.
      let choices: Row[] = [tokens.map(valuesOf)];
      for (const name of [...variables.keys()].filter(isRepeated).sort()) {
        const inner = choices;
        choices = valuesOf(name).flatMap((value) =>
          inner.map((row) => row.map((entry, i) => (tokens[i] === name ? [value] : entry))),
        );
      }
      for (const row of choices) rows.push(row);
    }
  }

  const ring = RINGS[settings.neighborhood];
  const { symmetries } = settings;
  return {
    states: Number(settings.n_states),
    next(cells) {
      const around = ring.map((at) => cells[at]);
      const views = symmetricViews(around, symmetries);
      const matches = (row: Row): boolean =>
        symmetries === "permute"
          ? matchesInSomeOrder(around, row.slice(1, -1))
          : views.some((view) => view.every((state, i) => row[1 + i].includes(state)));
      const winner = rows.find((row) => row[0].includes(cells.c) && matches(row));
      return winner ? winner[ring.length + 1][0] : cells.c;
    },
  };
}

/** The ring of neighbours, turned and mirrored in every way that the symmetry allows. */
function symmetricViews(around: readonly number[], symmetries: string): number[][] {
  const turns = symmetries.startsWith("rotate") ? Number(symmetries[6]) : 1;
  const views = Array.from({ length: turns }, (_, turn) => {
    const by = (turn * around.length) / turns;
    return [...around.slice(by), ...around.slice(0, by)];
  });
  if (symmetries === "reflect") return [...views, [around[1], around[0]]];
  if (!symmetries.includes("reflect")) return views;
  return [...views, ...views.map(([north, ...others]) => [north, ...others.reverse()])];
}

/** Whether the states can be dealt out, one to each entry. */
function matchesInSomeOrder(states: readonly number[], entries: Row): boolean {
  if (entries.length === 0) return true;
  if (!entries.every((entry) => states.some((state) => entry.includes(state)))) return false;
  return states.some(
    (state, i) =>
      states.indexOf(state) === i &&
      entries[0].includes(state) &&
      matchesInSomeOrder(states.toSpliced(i, 1), entries.slice(1)),
  );
}
