import { readFileSync } from 'node:fs';
import { BlobWriter, TextReader, ZipWriter } from '@zip.js/zip.js';
import { diagnoseContent } from 'boxwood-bvh/formats';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { LFS_POINTER } from '../browser/files/sample-files.js';
import { binaryStl, read } from '../formats/reading.js';
import { cubeFaces, toBuffer, toGltf, toObj, toPly, toStl, useFolder } from './files.js';
import { boxwood } from './run-boxwood.js';

const write = useFolder();
const cube = cubeFaces();
const check = (name, content) => boxwood('check', write(name, content), '--json');
const small = (name) => readFileSync(new URL(`../formats/small/${name}`, import.meta.url));

describe('what a file really holds is named', () => {
  const page = '\n\n<!DOCTYPE html>\n<html lang="en">\n<p>\nvery good\n</html>';

  test.each(['obj', 'stl', 'ply', 'gltf', 'glb', 'zip'])('in a .%s', async (extension) => {
    const name = `a.${extension}`;
    expect((await check(name, page)).error).toContain(`${name}: it is a web page`);
    expect((await check(name, LFS_POINTER)).error).toContain(`${name}: it is a Git LFS pointer`);
    expect((await check(name, '<?xml version="1.0"?><Error/>')).error).toContain('XML document');
  });

  test("in a glTF's buffer", async () => {
    write('large.bin', LFS_POINTER);
    const { error } = await check('a.gltf', toGltf(cube, 'large.bin'));
    expect(error).toContain('a.gltf: large.bin: it is a Git LFS pointer');
  });

  test.each([
    ['a.stl', toStl(cube)],
    ['a.obj', toObj(cube)],
    ['a.ply', toPly(cube)],
  ])('in a UTF-16 %s', async (name, text) => {
    for (const mark of ['\ufeff', '']) {
      const little = Buffer.from(mark + text, 'utf16le');
      for (const bytes of [little, Buffer.from(little).swap16()]) {
        await expect(read(name, bytes)).rejects.toThrow(`${name}: it is UTF-16 text`);
      }
    }
  });

  test('but a binary STL with a UTF-16 header is not taken for text', async () => {
    const bytes = binaryStl(cube, {
      header: Buffer.from('\ufeffsolid part', 'utf16le').toString('latin1'),
    });
    expect((await read('a.stl', bytes)).parts[0].faces).toHaveLength(12);
    await expect(read('a.stl', bytes.subarray(0, 300))).rejects.toThrow(/cut short/);
    expect(await diagnoseContent(new Blob([toStl(cube)]))).toBeUndefined();
  });
});

describe('zips', () => {
  const UTF8_FLAG = 0x08;
  const [LOCAL_FLAGS_AT, CENTRAL_FLAGS_AT, CENTRAL_CRC_AT, LOCAL_CRC_AT] = [7, 9, 16, 14];
  const zipOf = (files) => Buffer.from(zipSync(files));

  test('a wrong checksum is refused, stored or deflated', async () => {
    expect((await check('a.zip', small('wrong-checksum.zip'))).error).toMatch(/a.zip: .*corrupt/);
    const deflated = zipOf({ 'a.obj': Buffer.from(toObj(cube)) });
    deflated[LOCAL_CRC_AT] ^= 1;
    deflated[deflated.indexOf('PK\x01\x02') + CENTRAL_CRC_AT] ^= 1;
    expect((await check('a.zip', deflated)).error).toContain('a.zip: a.obj is corrupt');
  });

  test('names in code page 437, as Windows writes them', async () => {
    expect(await check('a.zip', small('windows-names.zip'))).toMatchObject({ triangles: 1 });
  });

  test('names in UTF-8 without its flag, as macOS writes them', async () => {
    const document = Buffer.from(toGltf(cube, 'w\u00fcrfel.bin'));
    const archive = zipOf({ 'wu\u0308rfel.bin': toBuffer(cube), 'a.gltf': document });
    archive[LOCAL_FLAGS_AT] &= ~UTF8_FLAG;
    archive[archive.indexOf('PK\x01\x02') + CENTRAL_FLAGS_AT] &= ~UTF8_FLAG;
    expect(await check('a.zip', archive)).toMatchObject({ status: 0, triangles: 12 });
  });

  test.each(['../a.obj', '/home/a.obj', 'models\\a.obj'])('the path %s', async (path) => {
    const archive = zipOf({ [path]: Buffer.from(toObj(cube)) });
    expect(await check('a.zip', archive)).toMatchObject({ status: 0, triangles: 12 });
  });

  test('a password is named', async () => {
    const writer = new ZipWriter(new BlobWriter(), { password: 'open', useWebWorkers: false });
    await writer.add('a.obj', new TextReader(toObj(cube)));
    const archive = Buffer.from(await (await writer.close()).arrayBuffer());
    expect((await check('a.zip', archive)).error).toContain('a.obj is protected by a password');
  });
});
