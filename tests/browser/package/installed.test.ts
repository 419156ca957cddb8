import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import send from 'send';
import * as vite from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import manifest from '../../../package.json';
import { cubeFaces, toObj, toStl, useFolder } from '../../cli/files.js';
import { useBrowser } from '../../support/browser.js';
import { borrow, checkout, copySource, run } from './install.js';

const write = useFolder();
const openPage = useBrowser();
const cube = write('models/cube.obj', `mtllib cube.mtl\nusemtl red\n${toObj(cubeFaces())}`);
const larger = write('models/larger.stl', toStl(cubeFaces(3)));
write('models/cube.mtl', 'newmtl red\nKd 1 0 0');

const ENTRIES = Object.keys(manifest.exports)
  .filter((path) => path !== './package.json')
  .map((path) => manifest.name + path.slice(1));

const STRICT = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];

let source;
let tarball;
let project;
let installingFromGit;

const inPackage = (root, path) => join(root, 'node_modules/boxwood-bvh', path);
const binOf = (root, name) => join(root, 'node_modules/.bin', name);
const tool = (name, ...args) => run(project, binOf(checkout, name), ...args);

beforeAll(async () => {
  source = await copySource(dirname(dirname(cube)));
  // This takes longest, so it runs beside the other tests. Its own test reports a failure.
  installingFromGit = source.install('from-git', source.gitUrl);
  installingFromGit.catch(() => {});
  tarball = await source.pack();
  project = await source.install('from-tarball', tarball);
}, 600_000);

afterAll(() => Promise.allSettled([installingFromGit]), 600_000);

async function expectToRunInNode(root) {
  expect(existsSync(join(root, 'node_modules/three'))).toBe(false);
  const measured = await run(root, 'node', 'measure.js', larger);
  expect(measured.match(/(?<=: ).*/g)).toEqual(['12', 'true', '1.5', '1.5', '9']);
  expect(await run(root, 'node', 'threads.js')).toBe('7\n');

  const boxwood = (...args) => run(root, binOf(root, 'boxwood'), ...args);
  expect(JSON.parse(await boxwood('check', cube, '--json')).volume).toBeCloseTo(8);
  const room = join(checkout, 'assets/cornell-room.glb');
  expect(await boxwood('compare', room, room, '--tolerance', '0')).toContain('Passed');
  const failure = boxwood('compare', cube, larger, '--tolerance', '0.1');
  await expect(failure).rejects.toMatchObject({ code: 1 });
}

test('the Node example and the command run, without three.js', () => expectToRunInNode(project));

test('the core with its kernel is under 80 kB gzipped, and imports no other package', () => {
  const files = new Set([inPackage(project, 'dist/index.js')]);
  let bytes = 0;
  for (const file of files) {
    const code = readFileSync(file, 'utf8');
    bytes += gzipSync(code).length;
    expect(existsSync(`${file}.map`)).toBe(file.includes('chunks'));
    for (const [, specifier] of code.matchAll(/\b(?:from|import)\(?["`]([^"`\s]+)["`]/g)) {
      expect(specifier).toMatch(/^\.\//);
      files.add(join(dirname(file), specifier));
    }
  }
  expect([...files].filter((file) => /kernel-[^/]*$/.test(file))).toHaveLength(1);
  expect(bytes).toBeLessThan(80_000);
});

test('a bundler keeps under 60 kB gzipped of it for a program that uses AabbTree', async () => {
  const entry = join(project, 'one-tree.js');
  writeFileSync(
    entry,
    "import { AabbTree, triangles } from 'boxwood-bvh'; console.log(AabbTree, triangles);",
  );
  const { output } = await vite.build({
    configFile: false,
    root: project,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input: entry } },
  });
  expect(output[0].code).toContain('WebAssembly');
  expect(gzipSync(output[0].code).length).toBeLessThan(60_000);
});

test('publint and arethetypeswrong find nothing', async () => {
  expect(await tool('publint', tarball, '--strict')).toContain('All good');
  await tool('attw', tarball, '--profile', 'esm-only', '--no-definitely-typed');
});

describe('installed with no flags', { timeout: 600_000 }, () => {
  const beside = async (name, ...packages) =>
    source.install(name, ...(await source.packInstalled(...packages)), tarball);

  test('beside three.js r159, it runs in Node and through a bundler', async () => {
    const root = await beside('beside-r159', 'three-r159');
    const build = { ssr: 'beside-three.js', outDir: 'bundled' };
    await vite.build({
      root,
      configFile: false,
      logLevel: 'error',
      ssr: { noExternal: true },
      build,
    });
    for (const program of ['beside-three.js', 'bundled/beside-three.js']) {
      expect(JSON.parse(await run(root, 'node', program))).toEqual({
        revision: '159',
        isMeshBVH: true,
        closest: 4,
        hits: [3.5, 4],
      });
    }
  });

  test('beside three-bvh-csg, it serves that package, and the types of both compile', async () => {
    const root = await beside('beside-csg', 'three', 'three-mesh-bvh', 'three-bvh-csg');
    expect(Number(await run(root, 'node', 'beside-csg.js'))).toBeCloseTo(7);

    borrow(root, '@types/three');
    const imports = ["import 'boxwood-bvh/three';", "import 'three-mesh-bvh';"];
    for (const order of [imports, imports.toReversed()]) {
      write('beside-csg/first.ts', order.join('\n'));
      expect(
        await run(root, binOf(checkout, 'tsc'), ...STRICT, 'first.ts', 'typed-with-peer.ts'),
      ).toBe('');
    }
  });
});

describe('with three.js', () => {
  beforeAll(() => ['three', '@types/three'].forEach((name) => borrow(project, name)));

  test('importing does no work, and the entry points share one kernel', async () => {
    expect(JSON.parse(await run(project, 'node', 'import-all.js', ...ENTRIES))).toEqual({
      atImport: { kernels: 0, workers: 0, globals: [] },
      kernels: 1,
    });
  });

  test('the declarations pass a strict check, libraries included', async () => {
    write('from-tarball/all.ts', ENTRIES.map((entry) => `import '${entry}';`).join('\n'));
    expect(await tool('tsc', ...STRICT, 'all.ts', 'typed.ts')).toBe('');
  });

  /** Like a static host that has the project below a sub-path. */
  async function host(path) {
    const server = createServer((request, response) => {
      const [, below] = /^\/some\/where(\/[^?]*)/.exec(request.url) ?? [];
      send(request, below ?? '/nothing', { root: project }).pipe(response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return `http://127.0.0.1:${server.address().port}/some/where/${path}`;
  }

  async function visit(url) {
    const page = await openPage(null, { viewport: { width: 480, height: 320 } });
    onTestFinished(() => page.close());
    const failures = [];
    page.on('pageerror', (error) => failures.push(error.message));
    page.on('response', (response) => response.status() >= 400 && failures.push(response.url()));
    await page.goto(url);
    return { page, failures };
  }

  const viteSettings = () => ({ root: project, base: './', configFile: false, logLevel: 'error' });
  async function serveWithVite(root) {
    const server = await vite.createServer({
      ...viteSettings(),
      root,
      optimizeDeps: { entries: 'index.html' },
      server: { host: '127.0.0.1', port: 0 },
    });
    onTestFinished(() => server.close());
    return (await server.listen()).resolvedUrls.local[0];
  }

  const BUNDLERS = {
    'Vite dev': () => serveWithVite(project),
    async 'Vite build'() {
      await vite.build({ ...viteSettings(), build: { outDir: 'by-vite' } });
      return host('by-vite/');
    },
    async webpack() {
      const stats = await promisify(webpack)({
        mode: 'production',
        entry: join(project, 'main.js'),
        output: { path: join(project, 'by-webpack') },
        optimization: { minimize: false },
        performance: false,
      });
      expect(stats.toString('errors-warnings')).toMatch(/^(webpack.* successfully)?$/);
      return host('webpack.html');
    },
    'an import map': () => host('import-map.html'),
  };

  test.each(Object.keys(BUNDLERS))('the workers start under %s', async (name) => {
    const { page, failures } = await visit(await BUNDLERS[name]());
    expect(failures).toEqual([]);
    const result = await page.evaluate(() => window.result);
    expect(result).toEqual({ picked: 4, cast: 6, area: 24, isOneLibrary: true });
  });

  test("the tutorial's page picks the knot, and finds its closest point", async () => {
    const tutorial = readFileSync(join(checkout, 'docs/tutorial.md'), 'utf8');
    const codeIn = (language) =>
      [...tutorial.matchAll(/^```(\w+)\n(.*?)^```/gms)]
        .flatMap(([, blockLanguage, code]) => (blockLanguage === language ? code : []))
        .join('\n');
    write('from-tarball/knot/main.js', codeIn('js'));
    const html = write('from-tarball/knot/index.html', codeIn('html'));
    const { page, failures } = await visit(await serveWithVite(dirname(html)));

    const output = () => page.locator('output').textContent();
    await page.mouse.move(335, 160);
    await expect.poll(output).toMatch(/^Picked triangle \d+$/);
    // This is (3.57, 0, 0), and the knot's tube reaches out to x = 1.5 + 0.3.
    await page.mouse.move(470, 160);
    await expect.poll(output).toBe('The knot is 1.77 away');
    expect(failures).toEqual([]);
  });

  test('the built viewer opens its sample from a sub-path', async () => {
    const { page, failures } = await visit(await host('node_modules/boxwood-bvh/dist/viewer/'));
    await expect.poll(() => page.title()).toContain('still-life.glb');
    expect(failures).toEqual([]);
  });

  test('the command opens its files, with their side files, in the viewer', async () => {
    const command = spawn(binOf(project, 'boxwood'), [cube, larger, '--no-open', '--port', '0']);
    onTestFinished(() => void command.kill());
    const [printed] = await once(command.stdout, 'data');
    const { page, failures } = await visit(String(printed).split('\n')[0]);
    await expect.poll(() => page.title()).toBe('cube.obj + larger.stl · Boxwood');
    const loaded = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
    expect(loaded).toContainEqual(expect.stringMatching(/cube\.mtl$/));
    expect(failures).toEqual([]);
  });
});

test('a local git URL installs the same package', { timeout: 600_000 }, async () => {
  const fromGit = await installingFromGit;
  const filesOf = (root) => readdirSync(inPackage(root, ''), { recursive: true }).sort();
  expect(filesOf(fromGit)).toEqual(filesOf(project));
  await expectToRunInNode(fromGit);
});
