import type { MeshFormat } from 'boxwood-bvh/formats';
import { extensionOf } from './file-names.js';

export type ModelFormat = MeshFormat | 'gltf';

/** In order of preference, for a folder that holds one model in several formats. */
export const MODEL_EXTENSIONS = ['glb', 'gltf', 'obj', 'ply', 'stl'];

export const SIDE_EXTENSIONS = [
  'mtl',
  'bin',
  'png',
  'jpg',
  'jpeg',
  'webp',
  'avif',
  'ktx2',
  'bmp',
  'tga',
];

export const SUPPORTED = 'Boxwood opens glTF, GLB, OBJ, STL and PLY files, and zips of them';

const SIGNATURES: [ModelFormat | 'zip', RegExp][] = [
  ['gltf', /^glTF|^\s*\{.*"(asset|accessors)"/s],
  ['zip', /^PK\p{Cc}{2}/u],
  ['ply', /^ply\s/],
  ['stl', /^\s*solid\s/i],
  ['obj', /^(v\s+[-+.\d]|mtllib\s)/m],
];

/** By extension or, for a download that has none to go by, by how the file begins. */
export async function formatOf(
  name: string,
  content: Blob,
): Promise<ModelFormat | 'zip' | undefined> {
  const extension = extensionOf(name);
  if (extension === 'glb') return 'gltf';
  if (extension === 'zip' || MODEL_EXTENSIONS.includes(extension)) {
    return extension as ModelFormat | 'zip';
  }
  const head = await content.slice(0, 4096).text();
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}
