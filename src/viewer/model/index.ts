export type { SplitName } from '../../models/index.js';
export { droppedFiles } from './dropped-files.js';
export { ModelLoader } from './model-loader.js';
export type { Model, ModelSummary, PrimitiveSource } from './model.js';
