import { workerData } from "node:worker_threads";
import { help } from "../store/helper.js";

help(workerData);
