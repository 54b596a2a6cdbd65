// A helper thread in a browser. Its one message is its orders, and it ends when it has been idle for long.
import { helpTiles, type TileOrders } from "../algorithms/tiles/helpers.js";
import { type HelperOrders, help } from "../store/helper.js";

self.onmessage = ({ data: orders }: MessageEvent<HelperOrders | TileOrders>): void => {
  try {
    if ("shape" in orders) helpTiles(orders);
    else help(orders);
  } finally {
    self.close();
  }
};
