import { FileError } from 'boxwood-bvh/formats';
import { openAsBlob } from 'node:fs';
import { access, constants, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import {
  SIDE_EXTENSIONS,
  extensionOf,
  foldCase,
  isRelative,
  type SourceFile,
} from '../models/index.js';

export interface DiskFile extends SourceFile {
  path: string;
  fileAt(path: string): Promise<DiskFile | undefined>;
}

/** Only these types are served, so that a model cannot expose a key or a document by naming it. */
export const isSideFile = (path: string): boolean => SIDE_EXTENSIONS.includes(extensionOf(path));

/** Throws a message that names the path, unless it is a file that can be read. */
export async function checkReadable(path: string): Promise<void> {
  const found = await stat(path).catch(() => null);
  if (!found) throw new FileError(path, 'there is no such file');
  if (!found.isFile()) throw new FileError(path, 'this is not a file; name a model');
  await access(path, constants.R_OK);
}

/** @param accepts Says which paths may be side files. It is asked about a link's target too. */
export async function diskFile(
  path: string,
  accepts: (path: string) => boolean = () => true,
): Promise<DiskFile> {
  const fileAt = async (relativePath: string): Promise<DiskFile | undefined> => {
    if (!isRelative(relativePath)) return undefined;
    const found = await followIgnoringCase(dirname(path), relativePath.split('/'));
    const target = found && (await realpath(found).catch(() => undefined));
    if (!target || !accepts(found) || !accepts(target)) return undefined;
    return (await stat(target)).isFile() ? diskFile(found, accepts) : undefined;
  };
  return { path, name: basename(path), content: await openAsBlob(path), fileAt };
}

/** Follows each step from `folder`. A name with the exact spelling is preferred. */
async function followIgnoringCase(folder: string, steps: string[]): Promise<string | undefined> {
  let path = folder;
  for (const step of steps) {
    const names = ['', '.', '..', ...(await readdir(path).catch(() => []))];
    const name = names.includes(step) ? step : names.find((at) => foldCase(at) === foldCase(step));
    if (name === undefined) return undefined;
    path = join(path, name);
  }
  return path;
}
