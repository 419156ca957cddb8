import { FileError } from 'boxwood-bvh/formats';
import { listNames } from '../../../text/list-names.js';
import { baseName, extensionOf } from './file-names.js';
import { openEntry, type FileEntry } from './file-set.js';
import { formatOf, MODEL_EXTENSIONS, SUPPORTED } from './model-format.js';
import type { ModelSource, SourceFile } from './model-source.js';

/** What macOS adds to folders and zips: "._part.obj" is no model. */
const METADATA = /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;

/** Model sites pack an author's own zip into theirs. */
const MOST_NESTED_ZIPS = 2;

/** Chooses the model among files and zips. The rest are its side files. */
export async function localSource(files: File[], signal?: AbortSignal): Promise<ModelSource> {
  if (files.length === 0) throw new Error('No file was given.');
  const failures: Error[] = [];
  const entries = await withZipsOpened(files.map(entryOf), failures, signal);
  const [model, ...others] = entries.filter((entry) => formatRank(entry) >= 0).sort(byPreference);
  const chosen = model ?? (entries.length === 1 ? entries[0] : undefined);
  const file = chosen && (await openEntry(chosen, entries));
  const format = file && (await formatOf(file.name, file.content));
  if (!file || !format || format === 'zip') {
    const names = listNames(files.map(({ name }) => name));
    throw failures[0] ?? new FileError(names, `no model was found. ${SUPPORTED}`);
  }

  const skipped = listNames(others.map(({ path }) => baseName(path)));
  const notices = skipped ? [`Opened ${file.name}. Also given, but not opened: ${skipped}.`] : [];
  notices.push(...failures.map(({ message }) => `${message}.`));
  const leftOut = notices.map(() => 'unopened' as const);
  return { file, format, notices, leftOut, absence: 'was not among the files given' };
}

/** One file that finds its own side files, unless it is a zip. */
export async function fileSource(
  file: SourceFile,
  absence: string,
  signal?: AbortSignal,
): Promise<ModelSource> {
  const format = await formatOf(file.name, file.content);
  if (format === 'zip') return localSource([new File([file.content], file.name)], signal);
  if (!format) throw new FileError(file.name, `this is no model. ${SUPPORTED}`);
  return { file, format, notices: [], leftOut: [], absence };
}

function entryOf(file: File): FileEntry {
  const path = file.webkitRelativePath || file.name;
  return { path, size: file.size, open: () => Promise.resolve(file) };
}

/** Each zip counts as a folder. One that cannot be read is added to `failures`. */
async function withZipsOpened(
  entries: FileEntry[],
  failures: Error[],
  signal: AbortSignal | undefined,
  depth = 0,
): Promise<FileEntry[]> {
  // Only a lone file is looked into: a folder may hold thousands.
  const isLone = depth === 0 && entries.length === 1;
  const expand = async (entry: FileEntry): Promise<FileEntry[]> => {
    const type = isLone ? await formatOf(entry.path, await entry.open()) : extensionOf(entry.path);
    if (type !== 'zip' || depth === MOST_NESTED_ZIPS) return [entry];
    const { zipEntries } = await import('./zip-entries.js');
    try {
      const inside = await zipEntries(entry.path, await entry.open(), signal);
      return await withZipsOpened(inside, failures, signal, depth + 1);
    } catch (error) {
      failures.push(error as Error);
      return [];
    }
  };
  return (await Promise.all(entries.filter(({ path }) => !METADATA.test(path)).map(expand))).flat();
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
