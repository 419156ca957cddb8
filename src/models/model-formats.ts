import { EXTENSIONS, type MeshFormat } from '../formats/read-mesh.js';
import type { DecoderName } from './decoder-packages.js';
import { gltfReferences } from './gltf/gltf-json.js';
import type { LoadedScene, LoadOptions } from './loaded-scene.js';
import { meshReader } from './mesh-file/read-mesh-scene.js';
import { mtlReferences, objReferences, plyReferences } from './mesh-file/side-references.js';
import type { Platform } from './platform.js';
import { extensionOf } from './sources/file-names.js';
import type { ModelSource, SourceFile } from './sources/model-source.js';
import type { SideReference } from './sources/side-files.js';

/** Rejects with a `FileError` if the file cannot be read. Warnings go to `source.notices`. */
export type ModelReader = (
  source: ModelSource,
  platform: Platform,
  options: LoadOptions,
) => Promise<LoadedScene>;

export interface ModelFormat {
  /** The format's name in messages and help texts. */
  name: string;
  /** In lower case, without the dot. */
  extensions: string[];
  /** Matches the start of the file, read as text. It is used if the extension is not known. */
  signature?: RegExp;
  /** The axis that points up, if the format has a rule or a custom for it. */
  up?: 'y' | 'z';
  /**
   * Downloads often hold such files beside a mesh, as its source or as a table of its parts. So among
   * several files, one of these is chosen only if there is no other model.
   */
  isSecondary?: boolean;
  read: ModelReader;
  /** Lists the side files that a file names, so that the command can serve them to the viewer. */
  sideReferences?: (file: SourceFile) => Promise<SideReference[]>;
}

const GLTF = {
  up: 'y',
  // A large reader is imported only when a file needs it.
  read: async (...args) => (await import('./gltf/read-gltf-scene.js')).readGltfScene(...args),
  sideReferences: gltfReferences,
} satisfies Partial<ModelFormat>;

function secondary(format: MeshFormat, decoder?: DecoderName): Omit<ModelFormat, 'name'> {
  const read = meshReader(format, decoder);
  return { extensions: EXTENSIONS[format], up: 'z', isSecondary: true, read };
}

/** Every format that can be opened. Of one model in several formats, the earliest is chosen. */
export const MODEL_FORMATS: ModelFormat[] = [
  { name: 'GLB', extensions: ['glb'], signature: /^glTF/, ...GLTF },
  { name: 'glTF', extensions: ['gltf'], signature: /^\s*\{.*"(asset|accessors)"/s, ...GLTF },
  {
    name: 'OBJ',
    extensions: ['obj'],
    signature: /^(v\s+[-+.\d]|mtllib\s)/m,
    read: meshReader('obj'),
    sideReferences: objReferences,
  },
  {
    name: 'PLY',
    extensions: ['ply'],
    signature: /^ply\s/,
    read: meshReader('ply'),
    sideReferences: plyReferences,
  },
  { name: 'STL', extensions: ['stl'], signature: /^\s*solid\s/i, up: 'z', read: meshReader('stl') },
  { name: '3MF', ...secondary('3mf') },
  { name: 'STEP', signature: /^\s*ISO-10303-21/, ...secondary('step', 'occt-import-js') },
  { name: 'IGES', signature: /^.{72}S[ 0]{6}1/, ...secondary('iges', 'occt-import-js') },
  { name: 'LAS', signature: /^LASF/, ...secondary('las', 'laz-perf'), extensions: ['las'] },
  { name: 'LAZ', ...secondary('las', 'laz-perf'), extensions: ['laz'] },
  ...EXTENSIONS.xyz.map((extension) => ({
    ...secondary('xyz'),
    name: extension.toUpperCase(),
    extensions: [extension],
  })),
];

/** The types of side file that the command may serve: materials, glTF buffers and images. */
export const SIDE_EXTENSIONS = 'mtl bin glbin glbuf png jpg jpeg webp avif ktx2 bmp gif tga'.split(
  ' ',
);

/** All the names, as a list in a sentence. */
export const FORMAT_NAMES = new Intl.ListFormat('en-GB').format(
  MODEL_FORMATS.map(({ name }) => name),
);

const ZIP_SIGNATURE = /^PK\p{Cc}{2}/u;
const SIGNATURE_BYTES = 4096;

/** A zip is not a format of its own: it is opened as a folder. */
export function formatByExtension(path: string): ModelFormat | 'zip' | undefined {
  const extension = extensionOf(path);
  if (extension === 'zip') return 'zip';
  return MODEL_FORMATS.find(({ extensions }) => extensions.includes(extension));
}

/** Goes by the extension or, if that is not known, by the signature that matches earliest. */
export async function formatOf(
  name: string,
  content: Blob,
): Promise<ModelFormat | 'zip' | undefined> {
  const named = formatByExtension(name);
  if (named) return named;
  const head = await content.slice(0, SIGNATURE_BYTES).text();
  if (ZIP_SIGNATURE.test(head)) return 'zip';
  const matchAt = ({ signature }: ModelFormat): number => (signature ? head.search(signature) : -1);
  return MODEL_FORMATS.filter((format) => matchAt(format) >= 0).sort(
    (a, b) => matchAt(a) - matchAt(b),
  )[0];
}

/** The side files that a model or an MTL file names. No geometry is read. */
export async function sideReferencesOf(file: SourceFile): Promise<SideReference[]> {
  if (extensionOf(file.name) === 'mtl') return mtlReferences(file);
  const format = await formatOf(file.name, file.content);
  return format === 'zip' ? [] : (format?.sideReferences?.(file) ?? []);
}
