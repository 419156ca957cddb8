import { checkLimit, FileError } from 'boxwood-bvh/formats';
import { unzip, unzipSync, type UnzipFileInfo } from 'fflate';
import type { FileEntry } from './file-set.js';

/** macOS writes names in UTF-8 without setting the flag that says so. */
const filenameDecoder = (name: Uint8Array): string => new TextDecoder().decode(name);

/** Lists a zip. An entry is inflated when it is opened, and never past its declared size. */
export async function zipEntries(
  name: string,
  content: Blob,
  signal?: AbortSignal,
): Promise<FileEntry[]> {
  checkLimit(name, 'fileBytes', content.size);
  const archive = new Uint8Array(await content.arrayBuffer());
  const listed = listEntries(name, archive);
  const unzippedBytes = listed.reduce((sum, entry) => sum + entry.originalSize, 0);
  checkLimit(`${name}, unzipped`, 'fileBytes', unzippedBytes);
  return listed.map((entry) => ({
    path: `${name}/${entry.name}`,
    size: entry.originalSize,
    open: () =>
      inflate(archive, entry.name, signal).catch((error: Error) => {
        signal?.throwIfAborted();
        const cause = `it is damaged, encrypted or not deflated (${error.message})`;
        throw new FileError(name, `${entry.name} cannot be unzipped: ${cause}`);
      }),
  }));
}

function listEntries(name: string, archive: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  const noteAndSkip = (entry: UnzipFileInfo): boolean => {
    if (!entry.name.endsWith('/')) entries.push(entry);
    return false;
  };
  try {
    unzipSync(archive, { filter: noteAndSkip, filenameDecoder });
  } catch {
    throw new FileError(name, 'it is not a zip, or is cut short');
  }
  return entries;
}

function inflate(archive: Uint8Array, name: string, signal?: AbortSignal): Promise<Blob> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const filter = (entry: UnzipFileInfo): boolean => entry.name === name;
    const stop = unzip(archive, { filter, filenameDecoder }, (error, files) => {
      signal?.removeEventListener('abort', abort);
      if (error) reject(error);
      else resolve(new Blob([files[name]]));
    });
    function abort(): void {
      stop();
      reject(signal?.reason as Error);
    }
    signal?.addEventListener('abort', abort);
  });
}
