// This is zip.js's ready-made bundle. Built from its modules, the chunk comes out differently when
// node_modules is in another place, and the build would not be reproducible.
import {
  BlobReader,
  BlobWriter,
  ERR_ENCRYPTED,
  ERR_UNSUPPORTED_COMPRESSION,
  ERR_UNSUPPORTED_ENCRYPTION,
  ZipReader,
  type FileEntry as ZippedFile,
} from '@zip.js/zip.js/index-native.min.js';
import { FileError } from '../file-error.js';
import { checkLimit } from '../limits.js';
import { diagnoseContent } from './diagnose-content.js';

/** A file that was given, or that lies in a zip and is inflated only when it is wanted. */
export interface FileEntry {
  path: string;
  size: number;
  open(): Promise<Blob>;
}

const CAUSES: Record<string, string | undefined> = {
  [ERR_ENCRYPTED]: 'is protected by a password',
  [ERR_UNSUPPORTED_ENCRYPTION]: 'is protected by a password',
  [ERR_UNSUPPORTED_COMPRESSION]: 'is compressed by a method other than deflate',
};

/** Lists a zip. An entry is inflated when it is opened, and never past its declared size. */
export async function zipEntries(
  name: string,
  content: Blob,
  signal?: AbortSignal,
): Promise<FileEntry[]> {
  checkLimit(name, 'fileBytes', content.size);
  const reader = new ZipReader(new BlobReader(content), {
    checkCrc32: true,
    // Nothing is written to a disk, so a name such as "../part.obj" can do no harm.
    filenameValidation: 'tolerant',
    useWebWorkers: false,
  });
  const listed = await reader.getEntries().catch(async () => {
    const reason = (await diagnoseContent(content)) ?? 'it is not a zip, or is cut short';
    throw new FileError(name, reason);
  });
  const files = listed.filter((entry) => !entry.directory);
  const unzippedBytes = files.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  checkLimit(`${name}, unzipped`, 'fileBytes', unzippedBytes);

  const inflate = (entry: ZippedFile): Promise<Blob> =>
    entry.getData(new BlobWriter(), { signal }).catch((error: Error) => {
      signal?.throwIfAborted();
      throw new FileError(name, `${entry.filename} ${CAUSES[error.message] ?? 'is corrupt'}`);
    });
  return files.map((entry) => ({
    path: `${name}/${entry.filename}`,
    size: entry.uncompressedSize,
    open: () => inflate(entry),
  }));
}
