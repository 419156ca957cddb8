import { createServer } from 'node:http';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';
import { floats, gltf, mtl, png, texturedObj, TEXTURED, TRIANGLE, zip } from './sample-files.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (...args) => callInPage(page, 'tests/browser/files/loader-page.ts', ...args);
const inspect = (...args) => run('inspect', ...args);

/** A loopback server for one test, which notes what it is asked for. A function answers itself. */
async function serve(files) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const content = files[decodeURIComponent(request.url.slice(1))];
    if (typeof content === 'function') return content(response);
    response.writeHead(content ? 200 : 404, { 'access-control-allow-origin': '*' }).end(content);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

describe('hosts', () => {
  test('a URL brings its side files', async () => {
    const { url } = await serve({
      'm/part.obj': texturedObj(),
      'm/part.mtl': mtl('maps\\skin#1.png'),
      'm/maps/skin#1.png': png(3),
      download: zip(TEXTURED),
    });
    expect((await inspect(`${url}m/part.obj`)).hit.texture).toBe(3);
    expect((await inspect(`${url}download`)).hit.texture).toBe(3);
    expect(await inspect(`${url}gone.glb`)).toBe('gone.glb: the server answered 404');
  });

  test.each([
    ['Maps/SKIN.PNG', 'maps/skin.png'],
    ['Maps/Skin.PNG', 'Maps/Skin.png'],
    ['C:\\Maps\\Skin.png', 'Skin.PNG'],
  ])('%s is found on a server as %s', async (reference, path) => {
    const files = { 'part.obj': texturedObj(), 'part.mtl': mtl(reference), [path]: png(3) };
    expect((await inspect(`${(await serve(files)).url}part.obj`)).hit.texture).toBe(3);
  });

  const neverAnswer = () => {};
  const breakOff = (response) => {
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-length': 1000 });
    response.write('v 0 0 0\n', () => response.socket.end());
  };

  test('a model opens without textures that never come', async () => {
    const { url, requests } = await serve({
      ...TEXTURED,
      'a.gltf': gltf({ image: 'skin.png' }),
      'skin.png': neverAnswer,
    });
    for (const name of ['part.obj', 'a.gltf']) {
      expect(await inspect(url + name)).toMatchObject({
        hit: { material: 'Paint', texture: undefined },
        notices: [expect.stringMatching(/the server sent nothing for 10 seconds.*skin.png/)],
      });
    }
    expect(requests.filter((path) => /skin/i.test(path))).toEqual(['/skin.png', '/skin.png']);
  });

  test('a download that breaks off is named as that', async () => {
    const { url } = await serve({
      ...TEXTURED,
      'cut.obj': breakOff,
      'a.gltf': gltf({ buffer: 'a.bin' }),
      'a.bin': breakOff,
      'skin.png': breakOff,
    });
    expect(await inspect(`${url}cut.obj`)).toMatch(/^cut.obj: the download broke off/);
    expect(await inspect(`${url}a.gltf`)).toMatch(/^a.gltf: a.bin: the download broke off/);
    expect((await inspect(`${url}part.obj`)).notices).toEqual([
      expect.stringMatching(/broke off.*skin.png/),
    ]);
  });

  test('no file makes the page contact a host that it names', async () => {
    const other = await serve({
      'skin.png': png(3),
      'a.bin': floats(TRIANGLE),
      'part.mtl': mtl(''),
    });
    const image = `${other.url}skin.png`;
    const own = await serve({
      'a.gltf': gltf({ image }),
      'b.gltf': gltf({ image: image.slice(5) }),
    });
    for (const source of [
      { 'a.gltf': gltf({ image }) },
      { 'part.obj': texturedObj(`${other.url}part.mtl`) },
      { 'part.obj': texturedObj(), 'part.mtl': mtl(image) },
      `${own.url}a.gltf`,
      `${own.url}b.gltf`,
    ]) {
      expect((await inspect(source)).notices).toHaveLength(1);
    }
    expect(await inspect({ 'a.gltf': gltf({ buffer: `${other.url}a.bin` }) })).toMatch(/not among/);
    expect(other.requests).toEqual([]);
  });
});
