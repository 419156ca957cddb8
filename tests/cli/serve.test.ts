import { rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import open from 'open';
import { afterEach, expect, test, vi } from 'vitest';
import { runCommand } from '../../src/cli/run-command.js';
import * as serving from '../../src/cli/serve-viewer.js';
import { cubeFaces, toGlb, toGltf, toObj, toPly, useFolder } from './files.js';

vi.mock('open', () => ({ default: vi.fn(() => Promise.reject(new Error('no display'))) }));
vi.mock('../../src/cli/serve-viewer.js', { spy: true });

const write = useFolder();
const cube = cubeFaces();
const viewerFolder = dirname(write('dist/viewer/index.html', 'the viewer'));
write('dist/beside-the-viewer.js', 'private');

afterEach(() => {
  for (const { value } of serving.serveViewer.mock.settledResults) value.server?.close();
  vi.clearAllMocks();
});

/** `get` sends its path as it is, which `fetch` would tidy. `beside` asks as the viewer does. */
async function serve(...files) {
  const { url, server } = await serving.serveViewer(viewerFolder, files);
  const { port, address } = server.address();
  const get = (path, options) =>
    new Promise((resolve, reject) => {
      const answer = (response) =>
        resolve(
          response.statusCode === 200 ? text(response) : (response.resume(), response.statusCode),
        );
      request({ host: address, port, path, agent: false, ...options }, answer)
        .on('error', reject)
        .end();
    });
  const models = new URL(url).searchParams.getAll('model');
  const beside = (reference) => get(new URL(reference, new URL(models[0], url)).pathname);
  return { address, port, models, get, beside };
}

test('serves the decoders from their packages, and nothing else of those', async () => {
  const { get } = await serve();
  expect(await get('/decoders/occt-import-js/license.occt.txt')).toContain('LESSER GENERAL');
  expect(await get('/decoders/laz-perf/laz-perf.js')).toContain('createLazPerf');
  expect(await get('/decoders/laz-perf/index.js')).toBe(404);
});

test('serves the viewer and the models on loopback, whatever their names', async () => {
  const names = ['plain.obj', '.hidden/100% #1 ❤ a&b+c?.stl'];
  const { address, models, get } = await serve(...names.map((name) => write(name, name)));
  expect(address).toBe('127.0.0.1');
  expect(await get('/?model=x')).toBe('the viewer');
  expect(await Promise.all(models.map((path) => get(path)))).toEqual(names);
});

test("serves an OBJ's materials and their textures, as exporters name them", async () => {
  const maps = ['..\\Textures\\WOOD.png', 'C:\\Users\\author\\bump.png', '-s 2 2 1 near by.jpg'];
  const library = write(
    'shop/models/mtl/chair.mtl',
    maps.map((map) => `newmtl m\nmap_Kd ${map}\n`).join(''),
  );
  write('shop/models/textures/wood.png', 'wood');
  write('shop/models/mtl/bump.png', 'bump');
  write('shop/models/mtl/near by.jpg', 'near');
  const model = write('shop/models/chair.obj', `${toObj(cube).repeat(200)}mtllib mtl/chair.mtl`);
  const { models, beside } = await serve(model, library);
  expect(models).toHaveLength(1);
  expect(await beside('mtl/chair.mtl')).toContain('newmtl');
  const asked = ['Textures/WOOD.png', 'mtl/bump.png', 'mtl/near by.jpg'];
  expect(await Promise.all(asked.map(beside))).toEqual(['wood', 'bump', 'near']);
});

test.each([
  ['a.gltf', toGltf(cube, 'side%20file.bin'), 'side file.bin', 'side file.bin'],
  ['a.glb', toGlb(toGltf(cube, undefined, { images: [{ uri: 'a.png' }] })), 'a.png', 'a.png'],
  ['a.ply', toPly(cube, 'comment TextureFile skin.jpg'), 'skin.jpg', 'skin.jpg'],
  ['far.obj', `mtllib ${'..\\'.repeat(20)}far.mtl\n${toObj(cube)}`, 'far.mtl', 'far.mtl'],
  ['renamed.obj', `mtllib old.mtl\n${toObj(cube)}`, 'old.mtl', 'renamed.mtl'],
])('serves the side file of %s', async (name, content, reference, onDisk) => {
  write(`sides/${onDisk}`, '# side');
  const { beside } = await serve(write(`sides/${name}`, content));
  expect(await beside(reference)).toBe('# side');
});

test('serves nothing else from the disk', async () => {
  const notes = write('home/notes.txt', 'private');
  const photo = write('elsewhere/photo.png', 'private');
  write('home/neighbour.png', 'private');
  symlinkSync(notes, join(dirname(notes), 'link.png'));
  const images = ['notes.txt', 'link.png', photo].map((uri) => ({ uri }));
  const model = write('home/model.gltf', toGltf(cube, '../dist/beside-the-viewer.js', { images }));
  const { get, beside, models } = await serve(model);

  const references = ['notes.txt', 'link.png', 'neighbour.png', './', 'photo.png', photo];
  references.push('../elsewhere/photo.png', '../dist/beside-the-viewer.js');
  for (const reference of references) expect(await beside(reference), reference).toBe(404);
  const paths = ['/../beside-the-viewer.js', '/%2e%2e%2fbeside-the-viewer.js', '/%', '/%00', model];
  paths.push(`${models[0]}/../neighbour.png`, models[0].replace(/files-\w+/, 'files-0'));
  for (const path of paths) expect([400, 403, 404], path).toContain(await get(path));
  expect(await get(models[0], { method: 'PUT' })).toBe(405);
});

test('a file that becomes a link while the server runs is checked again', async () => {
  const notes = write('later/notes.txt', 'private');
  const image = write('later/skin.png', 'skin');
  const model = write(
    'later/model.gltf',
    toGltf(cube, undefined, { images: [{ uri: 'skin.png' }] }),
  );
  const { get, beside, models } = await serve(model);
  const relink = (path, target) => {
    rmSync(path);
    symlinkSync(target, path);
  };
  expect(await beside('skin.png')).toBe('skin');
  relink(image, notes);
  expect(await beside('skin.png')).toBe(404);
  relink(image, write('later/other.png', 'other'));
  expect(await beside('skin.png')).toBe('other');
  relink(model, notes);
  expect(await get(models[0])).toBe(404);
  relink(model, write('later/newer.gltf', 'newer'));
  expect(await get(models[0])).toBe('newer');
});

test('refuses a foreign Host header', async () => {
  const { get, models, port } = await serve(write('host.obj', 'model'));
  for (const host of ['example.test', `127.0.0.1.example.test:${port}`, `notlocalhost:${port}`]) {
    for (const path of ['/', models[0]]) expect(await get(path, { headers: { host } })).toBe(403);
  }
  expect(await get(models[0], { headers: { host: `localhost:${port}` } })).toBe('model');
});

test('the command prints the address, launches a browser unless told not to, and takes a port', async () => {
  const printed = [];
  const print = (line) => printed.push(line);
  const boxwood = (...args) =>
    runCommand(args, { viewerFolder, defaultPort: 0, print, printError: print });
  expect(await boxwood('--no-open')).toBe(0);
  expect(open).not.toHaveBeenCalled();

  const { port } = new URL(printed[0].split('\n')[0]);
  expect(await boxwood('--port', port)).toBe(2);
  expect(printed[1]).toBe(`error: port ${port} is in use`);

  expect(await boxwood(write('shown.obj', ''))).toBe(0);
  expect(open).toHaveBeenCalledExactlyOnceWith(printed[2].split('\n')[0]);
  expect(printed[3]).toContain('No browser could be launched');
});

test('each run has the same address, and one that cannot says where the annotations are', async () => {
  const { port: defaultPort, server } = await serving.serveViewer(viewerFolder, []);
  const run = async () => {
    const [printed, warned] = [[], []];
    const [print, printError] = [printed, warned].map((lines) => (line) => lines.push(line));
    const status = await runCommand(['--no-open'], {
      viewerFolder,
      defaultPort,
      print,
      printError,
    });
    return { status, url: new URL(printed[0].split('\n')[0]), warning: warned.join() };
  };

  const moved = await run();
  expect([moved.status, await (await fetch(moved.url)).text()]).toEqual([0, 'the viewer']);
  expect(moved.warning).toContain(`those saved on ${defaultPort} are safe`);
  expect(moved.warning).toContain(`--port ${moved.url.port}`);

  await new Promise((resolve) => server.close(resolve));
  const { url, warning } = await run();
  expect([url.origin, warning]).toEqual([`http://127.0.0.1:${defaultPort}`, '']);
  // Either would let a browser keep the page of an earlier release.
  const { headers } = await fetch(url);
  expect([headers.get('etag'), headers.get('last-modified')]).toEqual([null, null]);
});

test('the default port stays, since stored annotations belong to it', () => {
  expect(serving.DEFAULT_PORT).toBe(26996);
});
