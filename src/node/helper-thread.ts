import { workerData } from "node:worker_threads";
import { helpTiles } from "../algorithms/tiles/helpers.js";
import { help } from "../store/helper.js";

if ("shape" in workerData) helpTiles(workerData);
else help(workerData);
