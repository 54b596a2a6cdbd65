import type { OverlayProgram } from "../model/program.js";

/** How a family adds states to a two-state rule. Sets of states are masks, and `lives` is the base rule's verdict. */
export interface Overlay {
  /** Whether the base rule, applied to a cell in state `centre`, sees `state` as a live cell. */
  isAlive(state: number, centre: number): boolean;
  /** Whether `next` is the same for both verdicts. */
  ignoresBase(centre: number): boolean;
  /** The states whose presence among the neighbours can affect `next`. */
  watched(centre: number, lives: boolean): number;
  /** `seen` holds the watched states that are present, and perhaps others that are. */
  next(centre: number, lives: boolean, seen: number): number;
}

export function overlayFor(kind: OverlayProgram["kind"], states: number): Overlay {
  if (kind === "generations") return generations(states);
  return kind === "investigator" ? investigator() : marked(kind === "super");
}

function setOf(...states: number[]): number {
  return states.reduce((set, state) => set | (1 << state), 0);
}

function generations(states: number): Overlay {
  return {
    isAlive: (state) => state === 1,
    ignoresBase: (centre) => centre > 1,
    watched: () => 0,
    next: (centre, lives) => (centre <= 1 && lives ? 1 : centre === 0 ? 0 : (centre + 1) % states),
  };
}

/** History, and Super, which extends it from 7 states to 26. */
function marked(isSuper: boolean): Overlay {
  const BOUNDARY = 6;
  const ODD = 0x2aaaaaa;
  const NO_TRAIL = ODD & (-1 << 13);
  const REMAINS = [0, 2, 0, 4, 0, 4, 0, 8, 0, 10, 0, 12];
  /** For each label that can change while dead: the neighbours that change it, and what it becomes. */
  const LABELS = new Map([
    [16, [ODD | setOf(14), 14]],
    [18, [setOf(22), 22]],
    [20, [setOf(18), 18]],
    [22, [setOf(20), 20]],
    [24, [ODD | setOf(14, 18), 18]],
  ]);
  const isErasable = (centre: number): boolean => centre === 7 || centre === 8 || centre >= 13;

  const newborn = (parents: number): number => {
    const highest = 31 - Math.clz32(parents);
    const others = parents & ~(1 << highest);
    if (highest >= 9 && (others === 0 || others === setOf(highest >= 13 ? 3 : 7))) return highest;
    return parents !== 0 && (parents & ~(NO_TRAIL | setOf(7))) === 0 ? 13 : 1;
  };

  return {
    isAlive: (state) => state % 2 === 1,
    ignoresBase: (centre) => centre === BOUNDARY,
    watched(centre, lives) {
      const boundary = isErasable(centre) || (centre % 2 === 1 && lives) ? setOf(BOUNDARY) : 0;
      if (centre % 2 === 1 || centre === 4 || centre === BOUNDARY || centre === 8 || !isSuper) return boundary;
      return boundary | (lives ? ODD : (LABELS.get(centre)?.[0] ?? 0));
    },
    next(centre, lives, seen) {
      const atBoundary = (seen & setOf(BOUNDARY)) !== 0;
      if (atBoundary && isErasable(centre)) return 0;
      if (centre % 2 === 1) return lives && !atBoundary ? centre : (REMAINS[centre] ?? 0);
      if (centre === BOUNDARY) return centre;
      if (lives) return centre === 4 || centre === 8 ? centre - 1 : newborn(seen & ODD);
      const label = LABELS.get(centre);
      if (label && seen & label[0]) return label[1];
      return centre === 14 ? 0 : centre;
    },
  };
}

function investigator(): Overlay {
  const KILLERS = setOf(2, 3, 6, 7, 14, 16);
  const SOURCES = setOf(8, 9, 12, 13, 14);
  const CATALYSTS = setOf(15, 16);
  const ALIVE_TO_ALL = setOf(1, 2, 4, 6, 8, 10, 12, 15, 16);
  const ALIVE_TO_DEAD = ALIVE_TO_ALL | setOf(17, 19);
  const ALIVE_TO_LIVE = ALIVE_TO_ALL | setOf(18, 20);
  const RISING = setOf(6, 10, 12, 19);
  const FALLING = RISING << 1;

  return {
    isAlive: (state, centre) => ((centre === 0 ? ALIVE_TO_DEAD : ALIVE_TO_LIVE) & (1 << state)) !== 0,
    ignoresBase: (centre) => centre > 1,
    watched(centre, lives) {
      if (centre === 0) return lives ? SOURCES | CATALYSTS | setOf(1) : SOURCES;
      return centre === 1 && lives ? KILLERS : 0;
    },
    next(centre, lives, seen) {
      if (centre > 1) return centre + ((RISING >> centre) & 1) - ((FALLING >> centre) & 1);
      if (centre === 1) return lives && (seen & KILLERS) === 0 ? 1 : 0;
      if (seen & SOURCES) return 1;
      return lives && ((seen & CATALYSTS) === 0 || (seen & setOf(1)) !== 0) ? 1 : 0;
    },
  };
}
