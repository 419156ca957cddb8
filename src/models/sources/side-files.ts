// The rules for finding a side file, wherever its model came from. Local files, zips, disks and
// servers each supply only `SourceFile.fileAt`, which looks up one path.

import { unescapeUri } from './file-names.js';
import type { LookUpOptions } from './model-source.js';

/** The paths that one side file may have: as its model writes it, and then any fallbacks. */
export type SideReference = string[];

/** Limits the look-ups for one path, each of which may be a request to a server. */
const MAX_TAIL_SEGMENTS = 8;

/** The side file that `from` refers to, or undefined. Rejects if it exists but cannot be read. */
export async function findSideFile<File>(
  from: { fileAt(path: string, options: LookUpOptions): Promise<File | undefined> },
  reference: SideReference,
  options: LookUpOptions = {},
): Promise<File | undefined> {
  for (const path of new Set(reference.flatMap(candidatePaths))) {
    const file = await from.fileAt(path, options);
    if (file) return file;
  }
  return undefined;
}

/**
 * The path as written, then with its leading folders dropped one by one, down to the bare name.
 * Exporters often write paths that exist only on the author's disk.
 */
function candidatePaths(written: string): string[] {
  const path = written.replaceAll('\\', '/').replace(/^\.\//, '');
  const ignored = isRelative(path) ? ['', '.'] : ['', '.', '..'];
  const segments = path.split('/').filter((segment) => !ignored.includes(segment));
  const tail = segments.slice(-MAX_TAIL_SEGMENTS);
  return [path, ...tail.map((_, first) => tail.slice(first).join('/'))].filter(Boolean);
}

/** Whether a path starts from its own file, and not from a root, a drive or a host. */
export const isRelative = (path: string): boolean => !/^([\\/]|[a-z][\w+.-]*:)/i.test(path);

/** Names match if they are equal after this, which ignores letter case and Unicode composition. */
export const foldCase = (name: string): string => name.normalize().toLowerCase();

/** A URI should be percent-encoded, but some exporters write the file's name as it is. */
export const uriReference = (uri: string): SideReference => [unescapeUri(uri), uri];

/** People rename an OBJ and its only MTL together, and leave the old name inside the OBJ. */
export function libraryReferences(objName: string, libraries: string[]): SideReference[] {
  const fallbacks = libraries.length === 1 ? [objName.replace(/(\.obj)?$/i, '.mtl')] : [];
  return libraries.map((library) => [library, ...fallbacks]);
}
