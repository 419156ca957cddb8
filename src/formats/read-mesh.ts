import { FileError } from './file-error.js';
import { ByteSource, type FileContent, type SourceOptions } from './input/byte-source.js';
import { diagnoseContent } from './input/diagnose-content.js';
import type { MeshFile } from './mesh-file.js';
import { assembleParts } from './mesh/assemble-parts.js';
import { readObj } from './obj/read-obj.js';
import { readPly } from './ply/read-ply.js';
import { readStl } from './stl/read-stl.js';

const READERS = { obj: readObj, stl: readStl, ply: readPly };

export type MeshFormat = keyof typeof READERS;

const FORMATS = Object.keys(READERS) as MeshFormat[];

const anyFormat = (spell: (format: MeshFormat) => string): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(FORMATS.map(spell));

export interface ReadOptions extends SourceOptions {
  /** @defaultValue The one that the name's extension stands for. */
  format?: MeshFormat;
  /**
   * Joins objects, groups and solids, so that there is at most one part of each kind.
   * @defaultValue false
   */
  merge?: boolean;
}

/**
 * Reads an OBJ, STL or PLY file. Rejects with a {@link FileError} if it cannot be read.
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
  const format =
    options.format ?? FORMATS.find((each) => options.name.toLowerCase().endsWith(`.${each}`));
  if (!format)
    throw new FileError(
      options.name,
      `the name does not end in ${anyFormat((each) => `.${each}`)}`,
    );
  if (!FORMATS.includes(format)) {
    throw new TypeError(`format is "${format}": it must be ${anyFormat((each) => `'${each}'`)}`);
  }
  const source = new ByteSource(content, options);
  const soup = await READERS[format](source).catch(async (error: unknown) => {
    const reason = error instanceof FileError && (await diagnoseContent(content));
    throw reason ? new FileError(source.name, reason) : error;
  });
  const file = assembleParts(soup, options.merge ?? false);
  options.onProgress?.(1);
  return file;
}
