import type { FileEntry } from '../../formats/input/zip-entries.js';
import { baseName } from './file-names.js';
import type { SourceFile } from './model-source.js';
import { foldCase } from './side-files.js';

/** The folders and name of a path, spelled one way whatever system wrote it. */
function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of foldCase(path).split(/[\\/]+/)) {
    if (segment === '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return segments;
}

/** The files that a user gave, with the contents of their zips. Nothing else is ever looked up. */
export class ListedFiles {
  private readonly files: { entry: FileEntry; segments: string[] }[];

  constructor(entries: FileEntry[]) {
    this.files = entries.map((entry) => ({ entry, segments: segmentsOf(entry.path) }));
  }

  async open(entry: FileEntry): Promise<SourceFile> {
    const fileAt = async (path: string): Promise<SourceFile | undefined> => {
      const found = this.find(entry.path, path);
      return found && this.open(found);
    };
    return { name: baseName(entry.path), content: await entry.open(), fileAt };
  }

  /**
   * Any file whose path ends in `path` will do, since a file picker drops folders and a zip adds
   * one. The best is the file at the exact place, then the one with most of the same last folders,
   * then the nearest.
   */
  private find(from: string, path: string): FileEntry | undefined {
    const wanted = segmentsOf(`${from}/../${path}`);
    const namesakes = this.files.filter(({ segments }) => segments.at(-1) === wanted.at(-1));
    const ranked = namesakes.flatMap(({ entry, segments }) => {
      const sharedEnd = sharedStart(segments.toReversed(), wanted.toReversed());
      if (sharedEnd < segmentsOf(path).length) return [];
      const isExact = sharedEnd === wanted.length && sharedEnd === segments.length;
      const hasSameCase = baseName(entry.path) === baseName(path);
      return { entry, rank: [+isExact, sharedEnd, sharedStart(segments, wanted), +hasSameCase] };
    });
    ranked.sort((a, b) => b.rank.map((value, at) => value - a.rank[at]).find(Boolean) ?? 0);
    return ranked[0]?.entry;
  }
}

function sharedStart(first: string[], second: string[]): number {
  const differsAt = first.findIndex((segment, at) => segment !== second[at]);
  return differsAt < 0 ? first.length : differsAt;
}
