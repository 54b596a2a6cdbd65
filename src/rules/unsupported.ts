// The spellings of families that other programs run, so that a sound rule is not blamed on a slip of the keyboard.

/** The parts of a B/S or Generations rule, in any order, whose lists are made of `conditions`. */
function lists(conditions: string): string {
  return String.raw`(?:g\d+/?)?(?=[bs/]|.*/)(?:[bs/_]|${conditions})+(?:/[cg]\d+)?`;
}

/** The whole of a rule, which may end in a number of states or in the word of an overlay. */
function spelling(source: string): RegExp {
  return new RegExp(String.raw`^(?:${source})(?:/[cg]?\d+)?(?:history|super|investigator)?$`, "i");
}

function families(): ReadonlyArray<readonly [description: string, spelling: RegExp]> {
  const counts = String.raw`[-\dacei-knq-rtwyz]*`;
  return [
    ["an alternating rule", /^[^|]+\|[^|]+$/],
    ["an isotropic hexagonal rule", spelling(String.raw`(?=.*\d-?[omp])${lists(String.raw`[-\domp]`)}h`)],
    ["a hexagonal tripod rule", spelling(`${lists(String.raw`\d`)}ht`)],
    ["a triangular rule", spelling(`${lists(String.raw`[\dxyz]`)}l[eviobr]?`)],
    ["a Margolus rule", /^m(?:s,d)?\d+(?:[,;]\d+){15}$/i],
    ["a partitioned cellular automaton", /^2pca4(?:,\d+){16}$/i],
    ["a BSFKL rule", /^b\d*\/?s\d*\/?f\d*\/?k\d*\/?l\d*$/i],
    ["an Extended Generations rule", new RegExp(String.raw`^b?${counts}/?s?${counts}[/d]\d+(?:-\d+)+$`, "i")],
    ["a Deficient rule", new RegExp(`^b${counts}/?s${counts}/?dp?$`, "i")],
    ["a Weighted Life rule", /^nw-?\d+,nn-?\d+,/i],
    ["a cyclic rule", /^r\d+\/t\d+\/c\d+\/n[mn]/i],
    ["a three-dimensional rule", /^3d[\d,.]*\/[\d,.]*[a-z]?$/i],
    // Catagolue's spellings: r5b34t45s33t57 for intervals, and r2b0c0s1e0 for lists in hexadecimal.
    ["a Larger than Life rule as Catagolue spells it", /^(?:g\d+)?r\d+b(?:\d+t\d+s\d+t\d+|[\da-f]+s[\da-f]+z?)$/i],
  ];
}

/** The family of `text`, with its article, if it is a rule of one that is not built in. `text` has no blanks. */
export function unsupportedFamily(text: string): string | undefined {
  return families().find(([, pattern]) => pattern.test(text))?.[0];
}
