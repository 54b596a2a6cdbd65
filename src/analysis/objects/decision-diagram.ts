import type { Work } from "../../base/job.js";
import type { Residue, Unfolding } from "../../rules/unfold/unfolding.js";

/** A diagram is given up once it has handled this many numbers, which take about a tenth of a second and a few megabytes. */
const MOST_ENTRIES = 500_000;

/** Thrown by a diagram that has outgrown its bound. */
export class DiagramTooLarge extends Error {}

/**
 * A rule as a reduced decision diagram, in which equal functions of a neighbourhood are one node. So two rules are
 * compared on every neighbourhood by comparing two numbers. A node is ~state, or an index of one that reads a cell.
 */
export class DecisionDiagram {
  /** For each node: the index in `order` of the cell that it reads, and where each state of that cell leads. */
  private readonly nodes: Array<{ readonly depth: number; readonly children: readonly number[] }> = [];
  private readonly byContents = new Map<string, number>();
  private root = ~0;
  private entries = 0;

  private constructor(
    private readonly order: readonly number[],
    private readonly states: number,
  ) {}

  static *of(unfolding: Unfolding, states: number): Work<DecisionDiagram> {
    const diagram = new DecisionDiagram(unfolding.order, states);
    const memo = new Map<string, number>();
    function* build(residue: Residue, depth: number): Work<number> {
      const key = `${depth} ${Array.from(residue)}`;
      diagram.count(residue.length);
      let node = memo.get(key);
      if (node !== undefined) return node;
      const children: number[] = [];
      for (let state = 0; state < states; state++) {
        const rest = unfolding.read(residue, depth, state);
        children.push(typeof rest === "number" ? ~rest : yield* build(rest, depth + 1));
      }
      node = diagram.nodeFor(depth, children);
      memo.set(key, node);
      yield;
      return node;
    }
    diagram.root = yield* build(unfolding.start, 0);
    return diagram;
  }

  /** The positions in the neighbourhood that can affect the outcome. */
  get positions(): number[] {
    return [...new Set(this.nodes.map(({ depth }) => this.order[depth]))];
  }

  /** Whether the rule is the same if it reads each of its positions at `move(position)`, which must be one of them too. */
  *isUnchangedBy(move: (position: number) => number): Work<boolean> {
    const [moved, selections] = [new Map<number, number>(), new Map<string, number>()];
    const depthOf = (node: number): number => (node < 0 ? Infinity : this.nodes[node].depth);

    /** The node that goes on as `choices[state]`, by the state of the cell at `depth`. No choice reads that cell. */
    function* select(diagram: DecisionDiagram, depth: number, choices: readonly number[]): Work<number> {
      const top = Math.min(...choices.map(depthOf));
      if (depth < top) return diagram.nodeFor(depth, choices);
      const key = `${depth} ${choices}`;
      diagram.count(choices.length);
      let node = selections.get(key);
      if (node !== undefined) return node;
      const children: number[] = [];
      for (let state = 0; state < diagram.states; state++) {
        const given = choices.map((each) => (depthOf(each) === top ? diagram.nodes[each].children[state] : each));
        children.push(yield* select(diagram, depth, given));
      }
      node = diagram.nodeFor(top, children);
      selections.set(key, node);
      yield;
      return node;
    }

    function* rename(diagram: DecisionDiagram, node: number): Work<number> {
      if (node < 0 || moved.has(node)) return moved.get(node) ?? node;
      const { depth, children } = diagram.nodes[node];
      const choices: number[] = [];
      for (const child of children) choices.push(yield* rename(diagram, child));
      const result = yield* select(diagram, diagram.order.indexOf(move(diagram.order[depth])), choices);
      moved.set(node, result);
      return result;
    }

    return (yield* rename(this, this.root)) === this.root;
  }

  private nodeFor(depth: number, children: readonly number[]): number {
    this.count(children.length);
    if (children.every((child) => child === children[0])) return children[0];
    const key = `${depth} ${children}`;
    const node = this.byContents.get(key) ?? this.nodes.push({ depth, children }) - 1;
    this.byContents.set(key, node);
    return node;
  }

  private count(entries: number): void {
    this.entries += entries;
    if (this.entries > MOST_ENTRIES) throw new DiagramTooLarge();
  }
}
