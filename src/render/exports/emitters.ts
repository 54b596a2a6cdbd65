export type { Output } from "../../analysis/objects/output-fields.js";
