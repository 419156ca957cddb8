export type { Model, ModelSummary, PrimitiveSource, SplitName } from '../../models/index.js';
export { droppedFiles } from './dropped-files.js';
export { ModelLoader } from './model-loader.js';
