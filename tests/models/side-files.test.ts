// One resolver finds side files, so the same references must work wherever a model comes from.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { diskFile } from '../../src/cli/disk-file.js';
import { findSideFile, localSource, remoteSource } from '../../src/models/index.js';
import { useFolder } from '../cli/files.js';

const write = useFolder();
const MODEL = 'job/part.obj';
let folders = 0;

/** Each gives the model's file among `paths`. A file's content is its path. */
const PLACES = {
  async 'local files'(paths) {
    return (await localSource(paths.map((path) => new File([path], path)))).file;
  },
  async 'a zip'(paths) {
    const archive = zipSync(Object.fromEntries(paths.map((path) => [path, Buffer.from(path)])));
    return (await localSource([new File([archive], 'job.zip')])).file;
  },
  'a disk'(paths) {
    const folder = folders++;
    return diskFile(paths.map((path) => write(`${folder}/${path}`, path))[0]);
  },
  async 'a server'(paths) {
    const server = createServer((request, response) => {
      const path = decodeURIComponent(request.url.slice(1));
      response.writeHead(paths.includes(path) ? 200 : 404).end(path);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return (await remoteSource(MODEL, `http://127.0.0.1:${server.address().port}/`, {})).file;
  },
};

describe.each(Object.entries(PLACES))('in %s', (_, open) => {
  test.each([
    [['maps/skin.png'], 'job/maps/skin.png', ['job/skin.png']],
    [['./skin.png'], 'job/skin.png', ['job/maps/skin.png']],
    [['..\\maps\\skin.png'], 'maps/skin.png', ['job/maps/skin.png']],
    [['Maps/SKIN.PNG'], 'job/maps/skin.png', []],
    [['C:\\Users\\a\\maps\\skin.png'], 'job/maps/skin.png', ['job/skin.png']],
    [['/home/a/maps/skin.png'], 'job/skin.png', []],
    [[`${'deep/'.repeat(50)}skin.png`], 'job/skin.png', []],
    [['100% #1.png'], 'job/100% #1.png', []],
    [['old.mtl', 'part.mtl'], 'job/part.mtl', []],
    [['old.mtl', 'part.mtl'], 'job/old.mtl', ['job/part.mtl']],
  ])('%j is %s', async (reference, path, others) => {
    const found = await findSideFile(await open([MODEL, ...others, path]), reference);
    expect(await found.content.text()).toBe(path);
  });

  test.each(['gone.png', 'maps', '', '..'])('%j is not found', async (path) => {
    expect(await findSideFile(await open([MODEL, 'job/maps/skin.png']), [path])).toBeUndefined();
  });
});
