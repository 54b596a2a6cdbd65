export type { FoundObject, ObjectInventory, ObjectsOptions } from "../../analysis/inventory/fields.js";
export { countObjects, countObjectsAsync, listObjects, listObjectsAsync } from "../../analysis/objects.js";
