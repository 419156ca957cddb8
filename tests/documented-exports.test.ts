import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');

/** Every word that the users' pages write as code, inline or in a block. */
function documentedNames() {
  const pages = readdirSync(new URL('../docs', import.meta.url), { recursive: true })
    .filter((name) => name.endsWith('.md') && name !== 'architecture.md')
    .map((name) => `docs/${name}`);
  const code = ['README.md', ...pages].flatMap(
    (page) => read(page).match(/```[^]*?```|`[^`]+`/g) ?? [],
  );
  return new Set(code.join(' ').match(/\w+/g) ?? []);
}

/** The values and types that an entry point lists. */
function exportsOf(path) {
  const { statements } = ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest);
  return statements.flatMap(({ exportClause }) => {
    expect(exportClause, `${path} must only list its exports by name`).toBeDefined();
    return exportClause.elements.map(({ name }) => name.text);
  });
}

const FOLDERS = ['', 'analysis/', 'formats/', 'offload/', 'three/', 'webgl/', 'webgpu/', 'plan/'];

test.each(FOLDERS.map((folder) => `src/${folder}index.ts`))(
  'the docs name every export of %s',
  (path) => {
    const documented = documentedNames();
    expect(exportsOf(path).filter((name) => !documented.has(name))).toEqual([]);
  },
);
