import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as boxwood from 'boxwood-bvh';
import { expect, test } from 'vitest';
import manifest from '../package.json';

const inCheckout = (path) => join(import.meta.dirname, '..', path);
const read = (path) => readFileSync(inCheckout(path), 'utf8');
const filesIn = (folder) =>
  readdirSync(inCheckout(folder), { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(inCheckout(path)).isFile());

const DOCS = filesIn('docs').filter((path) => path.endsWith('.md'));
const PAGES = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...DOCS];

/** The page's examples as one program. A statement followed by `// → value` becomes a check. */
function programOf(page) {
  return [...read(page).matchAll(/^```js\n(.*?)^```/gms)]
    .map(([, code]) => code)
    .join('\n')
    .replace(/^import (\{.*\}) from 'boxwood-bvh';/gm, 'const $1 = boxwood;')
    .replace(/^(.*); \/\/ → (.*)$/gm, 'check($1, $2);');
}

/** -0 reads as 0 on a page. */
const asShown = (value) => JSON.stringify(value, (_, part) => (part === Infinity ? '∞' : part));

test.each(['README.md', 'docs/api.md', 'docs/collision.md'])(
  'the examples in %s give what they say',
  (page) => {
    const program = programOf(page);
    let checks = 0;
    new Function('boxwood', 'check', program)(boxwood, (found, shown) => {
      expect(asShown(found)).toBe(asShown(shown));
      checks++;
    });
    expect(checks).toBeGreaterThan(0);
    expect(program).not.toContain('→');
  },
);

// These runners download a package if they do not find its command, and `boxwood` is not the name
// of our package.
const FETCHING_COMMAND = /\b(npx|pnpx|bunx|npm (exec|x)|(pnpm|yarn) dlx) +(-\S* +)*boxwood\b/;

test('nothing shows the command in a form that can download another package', () => {
  const files = [...PAGES, 'index.html', ...filesIn('src'), ...filesIn('examples')];
  expect(files.filter((path) => FETCHING_COMMAND.test(read(path)))).toEqual([]);
});

test('the pages install the tarball that `npm pack` writes', () => {
  const named = PAGES.flatMap((page) => read(page).match(/[\w.-]+\.tgz/g) ?? []);
  expect(new Set(named)).toEqual(new Set([`${manifest.name}-${manifest.version}.tgz`]));
});

const proseOf = (page) => read(page).replace(/^```.*?^```/gms, '');

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** The links to files of the checkout, with paths from its root. */
const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    path: path ? join(dirname(page), path) : page,
    anchor,
  }));

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ path, anchor }) =>
      !existsSync(inCheckout(path)) || (anchor && !anchorsOf(path).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README links to every page of the docs', () => {
  const linked = linksOf('README.md').map(({ path }) => path);
  expect(DOCS.filter((page) => !linked.includes(page))).toEqual([]);
});
