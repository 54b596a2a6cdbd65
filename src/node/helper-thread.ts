import { workerData } from "node:worker_threads";
import { help } from "../engine/helper.js";

help(workerData);
