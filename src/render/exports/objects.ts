export { circuit, circuitAsync } from "../../analysis/circuit.js";
export type { Circuit, DestroyedCircuit, WorkingCircuit } from "../../analysis/circuits/fields.js";
export type { FoundObject, ObjectInventory, ObjectsOptions } from "../../analysis/inventory/fields.js";
export { countObjects, countObjectsAsync, listObjects, listObjectsAsync } from "../../analysis/objects.js";
