import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';

/** Real files that may not be redistributed live in a folder beside the project. */
const folder = join(import.meta.dirname, '../../../shared');

export const hasCorpus = existsSync(join(folder, 'meshes/expected.json'));
export const corpusPath = (path) => join(folder, path);

/** `describe` for tests that need the corpus. Without it they are reported as skipped. */
export function describeWithCorpus(name, body, subfolder = 'meshes') {
  if (existsSync(join(folder, subfolder, 'expected.json'))) return describe(name, body);
  console.warn(`Skipping "${name}": there is no corpus in ../shared`);
  return describe(name, (test) => test.skip('needs ../shared', () => {}));
}
