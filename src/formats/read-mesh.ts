import { readCad, type CadOptions } from './cad/read-cad.js';
import { FileError } from './file-error.js';
import { ByteSource, type FileContent, type SourceOptions } from './input/byte-source.js';
import { diagnoseContent } from './input/diagnose-content.js';
import { readLas } from './las/read-las.js';
import type { MeshFile } from './mesh-file.js';
import { assembleParts } from './mesh/assemble-parts.js';
import type { PolygonSoup } from './mesh/polygon-soup.js';
import { readObj } from './obj/read-obj.js';
import { readPly } from './ply/read-ply.js';
import { readStl } from './stl/read-stl.js';
import { readXyz } from './xyz/read-xyz.js';

/** Each format's extensions, in lower case. */
export const EXTENSIONS = {
  obj: ['obj'],
  stl: ['stl'],
  ply: ['ply'],
  '3mf': ['3mf'],
  step: ['step', 'stp'],
  iges: ['iges', 'igs'],
  las: ['las', 'laz'],
  xyz: ['xyz', 'pts', 'asc', 'csv'],
};

export type MeshFormat = keyof typeof EXTENSIONS;

type Reader = (source: ByteSource, options: ReadOptions) => Promise<PolygonSoup>;

const READERS: Record<MeshFormat, Reader> = {
  obj: readObj,
  stl: readStl,
  ply: readPly,
  // Its zip and XML libraries are large, so they are imported only when a file needs them.
  '3mf': async (source) => (await import('./3mf/read-3mf.js')).read3mf(source),
  step: (source, options) => readCad('STEP', source, options),
  iges: (source, options) => readCad('IGES', source, options),
  las: readLas,
  xyz: readXyz,
};

const FORMATS = Object.keys(READERS) as MeshFormat[];

const anyOf = (choices: string[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices);

function formatOfName(name: string): MeshFormat {
  const endings = (format: MeshFormat): string[] => EXTENSIONS[format].map((each) => `.${each}`);
  const format = FORMATS.find((each) =>
    endings(each).some((end) => name.toLowerCase().endsWith(end)),
  );
  if (format) return format;
  throw new FileError(name, `the name does not end in ${anyOf(FORMATS.flatMap(endings))}`);
}

export interface ReadOptions extends SourceOptions, CadOptions {
  /** @defaultValue The one that the name's extension stands for. */
  format?: MeshFormat;
  /**
   * Joins objects, groups and solids, so that there is at most one part of each kind.
   * @defaultValue false
   */
  merge?: boolean;
}

/**
 * Reads an OBJ, STL, PLY, 3MF, STEP, IGES, LAS or LAZ file, or a point cloud as text.
 * Rejects with a {@link FileError} if it cannot be read.
 *
 * @example
 * const file = await readMesh(await openAsBlob('part.stl'), { name: 'part.stl', merge: true });
 * const tree = AabbTree.build(partPrimitives(file.parts[0]));
 */
export function readMesh(
  content: FileContent,
  options: ReadOptions & { merge?: false },
): Promise<MeshFile<Float32Array>>;
export function readMesh(content: FileContent, options: ReadOptions): Promise<MeshFile>;
export async function readMesh(content: FileContent, options: ReadOptions): Promise<MeshFile> {
  if (!options?.name && !options?.format) throw new TypeError("Give the file's name, as { name }");
  const format = options.format ?? formatOfName(options.name);
  if (!FORMATS.includes(format)) {
    throw new TypeError(
      `format is "${format}": it must be ${anyOf(FORMATS.map((each) => `'${each}'`))}`,
    );
  }
  const source = new ByteSource(content, options);
  const soup = await READERS[format](source, options).catch(async (error: unknown) => {
    const reason = error instanceof FileError && (await diagnoseContent(content));
    throw reason ? new FileError(source.name, reason) : error;
  });
  const file = assembleParts(soup, options.merge ?? false);
  options.onProgress?.(1);
  return file;
}
