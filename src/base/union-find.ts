/** The numbers below a size, in sets that can be joined. */
export class UnionFind {
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = Int32Array.from({ length: size }, (_, i) => i);
  }

  /** The least member of the set that holds `member`. */
  find(member: number): number {
    const { parents } = this;
    let at = member;
    for (; parents[at] !== at; at = parents[at]) parents[at] = parents[parents[at]];
    return at;
  }

  join(a: number, b: number): void {
    const [one, other] = [this.find(a), this.find(b)];
    this.parents[Math.max(one, other)] = Math.min(one, other);
  }

  /** The items, which are numbered from `first`, by the set that each is in. */
  group<T>(items: readonly T[], first = 0): Map<number, T[]> {
    const groups = new Map<number, T[]>();
    items.forEach((item, i) => {
      const set = this.find(first + i);
      if (!groups.get(set)?.push(item)) groups.set(set, [item]);
    });
    return groups;
  }
}
