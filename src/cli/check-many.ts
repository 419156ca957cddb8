import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { extensionOf, formatByExtension } from '../models/index.js';
import { formatCount } from '../text/format-number.js';
import type { CheckResult } from './check.js';
import { checkVerdictWithAdvice } from './check-text.js';

interface Unread {
  file: string;
  ok: false;
  error: string;
}

/** What `boxwood check --json` prints for several files or a folder. */
export interface CheckResults {
  ok: boolean;
  files: (CheckResult | Unread)[];
}

export const isFolder = (path: string): Promise<boolean> =>
  stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  );

const unread = (file: string, error: unknown): Unread => ({
  file,
  ok: false,
  error: (error as Error).message,
});

/** Checks each model in turn, and prints its line at once. One that cannot be read does not stop the others. */
export async function checkMany(
  paths: string[],
  check: (path: string) => Promise<CheckResult>,
  printLine: (line: string) => void,
): Promise<CheckResults> {
  const entries = [...new Set((await Promise.all(paths.map(modelsAt))).flat())];
  const nameOf = (entry: string | Unread): string =>
    typeof entry === 'string' ? entry : entry.file;
  const width = entries.reduce((most, entry) => Math.max(most, nameOf(entry).length), 0);
  const files: CheckResults['files'] = [];
  for (const entry of entries) {
    const result =
      typeof entry === 'string' ? await check(entry).catch((error) => unread(entry, error)) : entry;
    const verdict = 'error' in result ? 'Not read.' : checkVerdictWithAdvice(result);
    printLine(`${result.file.padEnd(width)}  ${verdict}`.replaceAll('\n', ' '));
    files.push(result);
  }
  return { ok: files.every(({ ok }) => ok), files };
}

async function modelsAt(path: string): Promise<(string | Unread)[]> {
  if (!(await isFolder(path))) return [path];
  const found = await modelsUnder(path);
  return found.length > 0
    ? found
    : [unread(path, new Error(`${path}: this folder holds no models`))];
}

/** In the order of their names. Links to folders are not followed, since they may form a loop. */
async function modelsUnder(folder: string): Promise<(string | Unread)[]> {
  try {
    const entries = await readdir(folder, { withFileTypes: true });
    const found = entries
      .filter(({ name }) => !name.startsWith('.'))
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
      .map(async (entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return modelsUnder(path);
        // A CSV file among models is more often a list of parts than a point cloud.
        return formatByExtension(path) && extensionOf(path) !== 'csv' ? [path] : [];
      });
    return (await Promise.all(found)).flat();
  } catch (error) {
    return [unread(folder, error)];
  }
}

export function describeTotals({ files }: CheckResults): string {
  const passed = files.filter(({ ok }) => ok).length;
  const notRead = files.filter((file) => 'error' in file).length;
  const totals = `${formatCount(passed)} passed, ${formatCount(files.length - passed - notRead)} failed`;
  return notRead > 0 ? `${totals}, ${formatCount(notRead)} not read.` : `${totals}.`;
}
