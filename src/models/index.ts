export { Fingerprint } from '../formats/fingerprint.js';
export { indexScene } from './index-scene.js';
export type { LoadOptions, SplitName } from './loaded-scene.js';
export {
  FORMAT_NAMES,
  formatByExtension,
  SIDE_EXTENSIONS,
  sideReferencesOf,
} from './model-formats.js';
export { openModel, type OpenedModel } from './open-model.js';
export type { Platform } from './platform.js';
export { countGeometryBytes, drawablesUnder } from './scene-resources.js';
export { extensionOf, unescapeUri } from './sources/file-names.js';
export { fileSource, localSource } from './sources/local-source.js';
export type { ModelSource, SourceFile } from './sources/model-source.js';
export { remoteSource } from './sources/remote-source.js';
export { findSideFile, foldCase, isRelative } from './sources/side-files.js';
