import { FileError } from 'boxwood-bvh/formats';
import { baseName, openEntry, type FileEntry } from './file-set.js';
import { extensionOf, formatOf, MODEL_EXTENSIONS, SUPPORTED } from './model-format.js';
import type { ModelSource } from './model-source.js';
import { listNames } from '../list-names.js';

/** What macOS adds to folders and zips: "._part.obj" is no model. */
const METADATA = /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;

/** Chooses the model among files and zips. The rest are its side files. */
export async function localSource(files: File[], signal?: AbortSignal): Promise<ModelSource> {
  if (files.length === 0) throw new Error('No file was given.');
  const listed = await Promise.all(files.map((file) => entriesOf(file, files.length, signal)));
  const entries = listed.flat().filter(({ path }) => !METADATA.test(path));
  const [model, ...others] = entries.filter((entry) => formatRank(entry) >= 0).sort(byPreference);
  const chosen = model ?? (entries.length === 1 ? entries[0] : undefined);
  const file = chosen && (await openEntry(chosen, entries));
  const format = file && (await formatOf(file.name, file.content));
  if (!file || !format || format === 'zip') {
    const names = listNames(files.map(({ name }) => name));
    throw new FileError(names, `no model was found. ${SUPPORTED}`);
  }

  const skipped = listNames(others.map(({ path }) => baseName(path)));
  const notices = skipped ? [`Opened ${file.name}. Also given, but not opened: ${skipped}.`] : [];
  return { file, format, notices, absence: 'was not among the files given' };
}

async function entriesOf(file: File, among: number, signal?: AbortSignal): Promise<FileEntry[]> {
  // Only a lone file is looked into: a folder may hold thousands.
  const type = among === 1 ? await formatOf(file.name, file) : extensionOf(file.name);
  if (type === 'zip') {
    const { zipEntries } = await import('./zip-entries.js');
    return zipEntries(file.name, file, signal);
  }
  const path = file.webkitRelativePath || file.name;
  return [{ path, size: file.size, open: () => Promise.resolve(file) }];
}

function formatRank({ path }: FileEntry): number {
  return MODEL_EXTENSIONS.indexOf(extensionOf(path));
}

/** The shallowest, then that in the richest format, then the largest. */
function byPreference(first: FileEntry, second: FileEntry): number {
  const depth = ({ path }: FileEntry): number => path.split('/').length;
  return (
    depth(first) - depth(second) ||
    formatRank(first) - formatRank(second) ||
    second.size - first.size
  );
}
