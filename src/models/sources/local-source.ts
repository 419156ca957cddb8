import { FileError } from 'boxwood-bvh/formats';
import type { FileEntry } from '../../formats/input/zip-entries.js';
import { listNames } from '../../text/list-names.js';
import { FORMAT_NAMES, formatOf, MODEL_FORMATS } from '../model-formats.js';
import { baseName, extensionOf } from './file-names.js';
import { ListedFiles } from './listed-files.js';
import type { ModelSource, SourceFile } from './model-source.js';

const SUPPORTED = `Boxwood opens ${FORMAT_NAMES} files, and zips of them`;

/** What macOS adds to folders and zips: "._part.obj" is no model. */
const METADATA = /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;

/** Model sites pack an author's own zip into theirs. */
const MAX_NESTED_ZIPS = 2;

/** Chooses the model among files and zips. The rest are its side files. */
export async function localSource(files: File[], signal?: AbortSignal): Promise<ModelSource> {
  if (files.length === 0) throw new Error('No file was given.');
  const failures: Error[] = [];
  const entries = await expandZips(files.map(entryOf), failures, signal);
  const models = entries.filter((entry) => formatRank(entry) >= 0);
  const primary = models.filter((entry) => !MODEL_FORMATS[formatRank(entry)].isSecondary);
  const model = (primary.length > 0 ? primary : models).sort(byPreference).at(0);
  const others = models.filter((entry) => entry !== model).sort(byPreference);
  const chosen = model ?? (entries.length === 1 ? entries[0] : undefined);
  const file = chosen && (await new ListedFiles(entries).open(chosen));
  const format = file && (await formatOf(file.name, file.content));
  if (!file || !format || format === 'zip') {
    const names = listNames(files.map(({ name }) => name));
    throw failures[0] ?? new FileError(names, `no model was found. ${SUPPORTED}`);
  }

  const skipped = listNames(others.map(({ path }) => baseName(path)));
  const notices = skipped ? [`Opened ${file.name}. Also given, but not opened: ${skipped}.`] : [];
  notices.push(...failures.map(({ message }) => `${message}.`));
  const hasRivals = (primary.length || models.length) > 1;
  const leftOut = Array<'unopened'>(failures.length + Number(hasRivals)).fill('unopened');
  return { file, format, notices, leftOut, notFoundReason: 'was not among the files given' };
}

/**
 * For one file on a disk or a server, with its side files around it. A zip is opened as a folder.
 */
export async function fileSource(
  file: SourceFile,
  notFoundReason: string,
  signal?: AbortSignal,
): Promise<ModelSource> {
  const format = await formatOf(file.name, file.content);
  if (format === 'zip') return localSource([new File([file.content], file.name)], signal);
  if (!format) throw new FileError(file.name, `this is no model. ${SUPPORTED}`);
  return { file, format, notices: [], leftOut: [], notFoundReason };
}

function entryOf(file: File): FileEntry {
  const path = file.webkitRelativePath || file.name;
  return { path, size: file.size, open: () => Promise.resolve(file) };
}

/** Each zip counts as a folder. One that cannot be read is added to `failures`. */
async function expandZips(
  entries: FileEntry[],
  failures: Error[],
  signal: AbortSignal | undefined,
  depth = 0,
): Promise<FileEntry[]> {
  // Content is sniffed only for a lone file, since a folder may hold thousands.
  const isLone = depth === 0 && entries.length === 1;
  const expand = async (entry: FileEntry): Promise<FileEntry[]> => {
    const type = isLone ? await formatOf(entry.path, await entry.open()) : extensionOf(entry.path);
    if (type !== 'zip' || depth === MAX_NESTED_ZIPS) return [entry];
    const { zipEntries } = await import('../../formats/input/zip-entries.js');
    try {
      const inside = await zipEntries(entry.path, await entry.open(), signal);
      return await expandZips(inside, failures, signal, depth + 1);
    } catch (error) {
      failures.push(error as Error);
      return [];
    }
  };
  return (await Promise.all(entries.filter(({ path }) => !METADATA.test(path)).map(expand))).flat();
}

function formatRank({ path }: FileEntry): number {
  return MODEL_FORMATS.findIndex(({ extensions }) => extensions.includes(extensionOf(path)));
}

/** Prefers the shallowest path, then the earliest format in the table, then the largest file. */
function byPreference(first: FileEntry, second: FileEntry): number {
  const depth = ({ path }: FileEntry): number => path.split('/').length;
  return (
    depth(first) - depth(second) ||
    formatRank(first) - formatRank(second) ||
    second.size - first.size
  );
}
