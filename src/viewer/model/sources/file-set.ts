import { baseName } from './file-names.js';
import type { SourceFile } from './model-source.js';

/** A file that was given, or that lies in a zip and is inflated only when it is wanted. */
export interface FileEntry {
  path: string;
  size: number;
  open(): Promise<Blob>;
}

/** The folders and name of a path, spelled one way whatever system wrote it. */
function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path
    .normalize()
    .toLowerCase()
    .split(/[\\/]+/)) {
    if (segment === '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return segments;
}

/** Opens an entry, whose side files are then looked for among `entries` and nowhere else. */
export async function openEntry(entry: FileEntry, entries: FileEntry[]): Promise<SourceFile> {
  return {
    name: baseName(entry.path),
    content: await entry.open(),
    sideFile: async (reference) => {
      const found = findEntry(entries, entry.path, reference);
      return found && openEntry(found, entries);
    },
  };
}

/**
 * Among files with the right name: the one at the very path, or else the one that shares most of
 * the path's last folders, or else the nearest. A file picker drops all folders, and exporters
 * write paths that held only on the author's disk.
 */
function findEntry(entries: FileEntry[], from: string, reference: string): FileEntry | undefined {
  const wanted = segmentsOf(`${from}/../${reference}`);
  const reversed = wanted.toReversed();
  const ranked = entries.flatMap((entry) => {
    const segments = segmentsOf(entry.path);
    const sharedEnd = sharedStart(segments.toReversed(), reversed);
    if (sharedEnd === 0) return [];
    const isExact = sharedEnd === wanted.length && sharedEnd === segments.length;
    const hasSameCase = baseName(entry.path) === baseName(reference);
    return { entry, rank: [+isExact, sharedEnd, sharedStart(segments, wanted), +hasSameCase] };
  });
  ranked.sort((a, b) => b.rank.map((value, at) => value - a.rank[at]).find(Boolean) ?? 0);
  return ranked[0]?.entry;
}

function sharedStart(first: string[], second: string[]): number {
  const differsAt = first.findIndex((segment, at) => segment !== second[at]);
  return differsAt < 0 ? first.length : differsAt;
}
