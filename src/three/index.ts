export type { Drawable } from './drawn-attribute.js';
export { geometryPrimitives, type DrawRange } from './geometry-primitives.js';
export { SceneIndex, type TreeSource } from './scene-index.js';
export type { ScenePart } from './scene-part.js';
