// Any other rule of range 1, on tiles of bytes: each cell walks the rule's decision tree.
import { DecisionTree } from "../../../rules/decision-tree.js";
import type { StateKernel } from "../../../rules/model/rule.js";
import type { ByteKernel, ByteKind, BytePlace } from "./kind.js";

const LEVEL = 5;
const SIDE = 1 << LEVEL;
const COST = 80;

function tableKernel(rule: StateKernel, { memory, corner, stride, result }: BytePlace): ByteKernel {
  const tree = new DecisionTree(rule);
  const table = new Int32Array(tree.capacity);
  tree.reset(table);
  const offsetOf = (position: number): number => (Math.floor(position / 3) - 1) * stride + (position % 3) - 1;
  const offsets = Int32Array.from(tree.order, offsetOf);
  const around = new Uint8Array(9);
  let view = new Uint8Array(memory.buffer);

  const learn = (cell: number): number => {
    for (let position = 0; position < 9; position++) around[position] = view[cell + offsetOf(position)];
    return tree.learn(table, around);
  };

  // Cells beyond the edge of a grid are left out, since a traced rule would note the lines that they use.
  return (_odd, columns, rows) => {
    // Growing a memory empties the views of it.
    if (view.length === 0) view = new Uint8Array(memory.buffer);
    const bytes = view;
    for (let y = 0; y < rows; y++) {
      let to = result + y * SIDE;
      let cell = corner + y * stride;
      let west = bytes[cell - 1 - stride] | bytes[cell - 1] | bytes[cell - 1 + stride];
      let middle = bytes[cell - stride] | bytes[cell] | bytes[cell + stride];
      for (const end = cell + columns; cell < end; cell++, to++) {
        const east = bytes[cell + 1 - stride] | bytes[cell + 1] | bytes[cell + 1 + stride];
        // Empty space stays empty.
        let entry = ~0;
        if ((west | middle | east) !== 0) {
          entry = table[bytes[cell + offsets[0]]];
          for (let depth = 1; entry > 0; depth++) entry = table[entry + bytes[cell + offsets[depth]]];
        }
        bytes[to] = entry === 0 ? learn(cell) : ~entry;
        west = middle;
        middle = east;
      }
    }
  };
}

export function tableKind(rule: StateKernel): ByteKind {
  return { cells: "bytes", level: LEVEL, cost: COST, scratchBytes: 0, kernel: (place) => tableKernel(rule, place) };
}
