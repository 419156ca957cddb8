export { assumedUnitNotice } from './convert-unit.js';
export { DECODER_ROUTES } from './decoder-packages.js';
export { likelyUp } from './likely-up.js';
export type { LoadOptions, SplitName } from './loaded-scene.js';
export {
  FORMAT_NAMES,
  formatByExtension,
  SIDE_EXTENSIONS,
  sideReferencesOf,
} from './model-formats.js';
export type { Model, ModelSummary, PrimitiveSource } from './model.js';
export { openModel } from './open-model.js';
export type { Platform } from './platform.js';
export { drawablesUnder } from './scene-resources.js';
export { extensionOf, unescapeUri } from './sources/file-names.js';
export { fileSource, localSource } from './sources/local-source.js';
export type { SourceFile } from './sources/model-source.js';
export { remoteSource } from './sources/remote-source.js';
export { findSideFile, foldCase, isRelative } from './sources/side-files.js';
