// The names that forum posts and LifeViewer files use in place of rule strings.

const SPELLINGS: Readonly<Record<string, string>> = {
  "2x2": "B36/S125",
  "34 Life": "B34/S34",
  Amoeba: "B357/S1358",
  Anneal: "B4678/S35678",
  AntiLife: "B0123478/S01234678",
  Assimilation: "B345/S4567",
  "Bosco's Rule": "R5,C0,M1,S34..58,B34..45,NM",
  "Brian's Brain": "/2/3",
  Coagulations: "B378/S235678",
  "Conway's Life": "B3/S23",
  Coral: "B3/S45678",
  "Day and Night": "B3678/S34678",
  Diamoeba: "B35678/S5678",
  DotLife: "B3/S023",
  DryLife: "B37/S23",
  EightLife: "B3/S238",
  Fireworks: "2/13/21",
  Flock: "B3/S12",
  Fredkin: "B1357/S02468",
  Frogs: "12/34/3",
  Gnarl: "B1/S1",
  "Grounded Life": "B35/S23",
  HighLife: "B36/S23",
  HoneyLife: "B38/S238",
  "Just Friends": "B2-a/S12",
  LeapLife: "B2n3/S23-q",
  "Life without Death": "B3/S012345678",
  "Live Free or Die": "B2/S0",
  "Long Life": "B345/S5",
  LowLife: "B3/S13",
  Maze: "B3/S12345",
  Mazectric: "B3/S1234",
  Morley: "B368/S245",
  Move: "B368/S245",
  "Pedestrian Life": "B38/S23",
  Replicator: "B1357/S1357",
  Salad: "B2i34c/S2-i3",
  Seeds: "B2/S",
  Serviettes: "B234/S",
  Snowflakes: "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
  Stains: "B3678/S235678",
  "Star Wars": "345/2/4",
  tlife: "B3/S2-i34q",
  Vote: "B5678/S45678",
  "Walled Cities": "B45678/S2345",
};

/** Case, blanks, apostrophes of any shape, and `&` for `and` make no difference to a name. */
function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s'`´‘’ʼ]/g, "")
    .replaceAll("&", "and");
}

/** The rule string that a well-known name stands for. History, Super or Investigator may follow the name. */
export function spellingOfAlias(name: string): string | undefined {
  const [, base, overlay = ""] = /^(.*?)(history|super|investigator)?$/.exec(keyOf(name)) as RegExpExecArray;
  const alias = Object.keys(SPELLINGS).find((other) => keyOf(other) === base);
  return alias && SPELLINGS[alias] + overlay;
}
