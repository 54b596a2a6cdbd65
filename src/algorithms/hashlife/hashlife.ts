import { isTriangular } from "../../rules/model/rule.js";
import type { Algorithm } from "../seam/algorithm.js";
import { advanceInPowersOfTwo } from "../seam/powers-of-two.js";
import { jumpOnGrid } from "./grid-jump.js";
import { centreAfter, withEvenCorner, withRoom } from "./step.js";
import { stepperOf } from "./stepper.js";
/** Gosper's algorithm, on one quadtree. src/core/hashlife/README.md builds it up from nothing. */
export const HASHLIFE: Algorithm = {
  name: "hashlife",
  refusal: () => undefined,
  generationsInHand: (store) => stepperOf(store).generationsInHand,

  *advance(world, leg) {
    const { store } = world;
    if (store.rule.grid) return yield* jumpOnGrid(world, store.rule.grid, leg);
    yield* world.toTree();
    if (isTriangular(store.rule)) yield* world.update(withEvenCorner);
    yield* advanceInPowersOfTwo(world, leg, (log2, givesWay) => {
      const square = store.retryAfterCollectingSync(() => withRoom(world.tree, log2));
      return centreAfter(square, log2, world.odd, givesWay);
    });
  },
};
