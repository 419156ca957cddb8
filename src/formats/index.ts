export type { CadOptions } from './cad/read-cad.js';
export { FileError, type FilePlace } from './file-error.js';
export type { FileContent, SourceOptions } from './input/byte-source.js';
export { diagnoseContent } from './input/diagnose-content.js';
export type { DecoderUrls } from './input/load-decoder.js';
export { LIMITS } from './limits.js';
export {
  partPrimitives,
  type MaterialRange,
  type MeshFile,
  type MeshPart,
  type Omission,
  type PartKind,
  type PartPositions,
} from './mesh-file.js';
export { readMaterials, type MaterialLibrary, type MtlMaterial } from './obj/read-materials.js';
export type { TextureMap } from './obj/texture-map.js';
export { readMesh, type MeshFormat, type ReadOptions } from './read-mesh.js';
