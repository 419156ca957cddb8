export type {
  LoadOptions,
  LoadStage,
  Model,
  ModelSummary,
  PrimitiveSource,
  SplitName,
} from './model.js';
export { listNames } from '../../text/list-names.js';
export { ModelLoader } from './model-loader.js';
export { droppedFiles } from './sources/dropped-files.js';
