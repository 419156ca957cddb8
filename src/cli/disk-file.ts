import { openAsBlob } from 'node:fs';
import { access, constants, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { FileError } from 'boxwood-bvh/formats';
import { extensionOf } from '../viewer/model/sources/file-names.js';
import { SIDE_EXTENSIONS } from '../viewer/model/sources/model-format.js';
import type { SourceFile } from '../viewer/model/sources/model-source.js';

/** A model is no reason to serve a key or a document, whatever it refers to. */
const SIDE_FILE_TYPES = [...SIDE_EXTENSIONS, 'gif', 'glbin', 'glbuf'];

export const isSideFile = (path: string): boolean => SIDE_FILE_TYPES.includes(extensionOf(path));

/** Whether a reference starts from its own file, and not from a root, a drive or a host. */
export const isRelative = (reference: string): boolean =>
  !/^([\\/]|[a-z][\w+.-]*:)/i.test(reference);

/** Throws a message that names the path, unless it is a file that can be read. */
export async function checkReadable(path: string): Promise<void> {
  const found = await stat(path).catch(() => null);
  if (!found) throw new FileError(path, 'there is no such file');
  if (!found.isFile()) throw new FileError(path, 'this is not a file; name a model');
  await access(path, constants.R_OK);
}

export async function diskFile(path: string): Promise<SourceFile> {
  return {
    name: basename(path),
    content: await openAsBlob(path),
    async sideFile(reference) {
      const found = await findSideFile(path, reference, () => true);
      return found === undefined ? undefined : diskFile(found);
    },
  };
}

/**
 * The file that the one at `from` names. Exporters write paths that held only on the author's disk,
 * so letter case is ignored, and leading folders are dropped until a file is found.
 */
export async function findSideFile(
  from: string,
  reference: string,
  accepts = isSideFile,
): Promise<string | undefined> {
  const steps = reference.split(/[\\/]+/).filter((step) => isRelative(reference) || step !== '..');
  for (let first = 0; first < steps.length; first++) {
    const path = await follow(dirname(from), steps.slice(first));
    const target = path && (await realpath(path).catch(() => undefined));
    // A link must not pass off a file of another type.
    if (!target || !accepts(path) || !accepts(target)) continue;
    if ((await stat(target)).isFile()) return path;
  }
  return undefined;
}

async function follow(folder: string, steps: string[]): Promise<string | undefined> {
  const loosely = (name: string): string => name.normalize().toLowerCase();
  let path = folder;
  for (const step of steps) {
    const names = ['', '.', '..', ...(await readdir(path).catch(() => []))];
    const name = names.includes(step) ? step : names.find((at) => loosely(at) === loosely(step));
    if (name === undefined) return undefined;
    path = join(path, name);
  }
  return path;
}
