export {
  type CollectionEntry,
  parseCollection,
  parseCollectionAsync,
  type StatedMotion,
} from "../../universe/collection.js";
