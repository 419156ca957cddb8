import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';
import { corpusPath, describeWithCorpus } from '../../support/corpus.js';
import {
  gltf,
  LFS_POINTER,
  mtl,
  png,
  texturedObj,
  TEXTURED,
  TRIANGLE,
  zip,
} from './sample-files.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (...args) => callInPage(page, 'tests/browser/files/loader-page.ts', ...args);
const inspect = (...args) => run('inspect', ...args);

const small = (name) =>
  new Uint8Array(readFileSync(new URL(`../../formats/small/${name}`, import.meta.url)));

describe('side files', () => {
  test('a hit names its node, material and original face', async () => {
    expect(await inspect(TEXTURED)).toMatchObject({
      name: 'part.obj',
      triangles: 3,
      area: 1.5,
      notices: [],
      hit: { node: 'Front plate', material: 'Paint', face: 1, texture: 3, color: 'ffffff' },
    });
  });

  test.each([
    ['another letter case', 'SKIN.PNG', 'a/skin.png'],
    ['backslashes', '..\\Maps\\skin.png', 'maps/skin.png'],
    ["a path on the author's disk", 'C:\\Users\\a\\maps\\skin.png', 'maps/skin.png'],
    ['decomposed accents', 'b\u00e9ton.png', 'be\u0301ton.png'],
  ])('are found despite %s', async (_, reference, path) => {
    const files = { 'a/part.obj': texturedObj(), 'a/part.mtl': mtl(reference) };
    const { hit } = await inspect({ ...files, 'old/skin.png': png(9), [path]: png(3) });
    expect(hit.texture).toBe(3);
  });

  test('an MTL that was renamed with its OBJ is found', async () => {
    expect((await inspect({ ...TEXTURED, 'part.obj': texturedObj('old.mtl') })).hit.texture).toBe(
      3,
    );
  });

  test.each([
    [{ 'part.obj': texturedObj() }, /part.mtl was not among/],
    [{ 'part.obj': texturedObj(), 'part.mtl': mtl('skin.png') }, /not among.*skin.png/],
    [{ ...TEXTURED, 'skin.png': 'not an image' }, /decoded: skin.png/],
    [{ ...TEXTURED, 'skin.png': LFS_POINTER }, /Git LFS pointer.*: skin.png/],
    [{ ...TEXTURED, 'part.mtl': LFS_POINTER }, /part.mtl: it is a Git LFS pointer/],
    [{ ...TEXTURED, 'part.mtl': 'newmtl Other' }, /defines Paint/],
    [{ 'a.gltf': gltf({ image: 'my%20skin.png' }) }, /not among.*my skin.png/],
    [{ 'a.gltf': gltf({ image: 'skin.png' }), 'skin.png': 'not an image' }, /decoded: skin.png/],
  ])('the geometry opens without them (%#)', async (files, notice) => {
    const { hit, notices } = await inspect(files);
    expect(hit).toMatchObject({ material: 'Paint', texture: undefined });
    expect(notices).toEqual([expect.stringMatching(notice)]);
  });

  test('a zip from macOS', async () => {
    const inFolder = Object.entries(TEXTURED).map(([name, content]) => [`model/${name}`, content]);
    const archive = zip({ '__MACOSX/._part.obj': 'junk', ...Object.fromEntries(inFolder) });
    expect(await inspect({ 'model.zip': archive })).toMatchObject({
      notices: [],
      hit: { texture: 3 },
    });
  });

  test('a zip from Windows', async () => {
    const model = await inspect({ 'a.zip': small('windows-names.zip') });
    expect(model).toMatchObject({ name: 'würfel.gltf', triangles: 1, notices: [] });
  });

  test('a zip within a zip, with textures beside it', async () => {
    const { 'skin.png': skin, ...model } = TEXTURED;
    const archive = zip({ 'source/part.zip': zip(model), 'textures/skin.png': skin });
    expect(await inspect({ 'a.zip': archive })).toMatchObject({ notices: [], hit: { texture: 3 } });
  });

  test('zips beside a model lend it side files, and neither replace nor stop it', async () => {
    const { hit, notices } = await inspect({
      'job/part.obj': texturedObj(),
      'job/part.mtl': mtl('skin.png'),
      'job/backup.zip': zip({ 'old.gltf': gltf(), 'skin.png': png(3) }),
      'job/half-sent.zip': 'PK',
    });
    expect(hit).toMatchObject({ node: 'Front plate', texture: 3 });
    expect(notices.join()).toMatch(/half-sent.zip: it is not a zip/);
  });

  test('a dropped folder', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'boxwood-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, 'maps'));
    for (let other = 0; other < 120; other++) writeFileSync(join(folder, `maps/${other}.txt`), '');
    writeFileSync(join(folder, 'maps/skin.png'), png(3));
    writeFileSync(join(folder, 'a.gltf'), gltf({ image: 'maps/skin.png' }));

    await run('acceptDrops');
    const devtools = await page.context().newCDPSession(page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await devtools.send('Input.dispatchDragEvent', { type, x: 20, y: 20, data });
    }
    expect(await page.evaluate(() => window.dropped)).toMatchObject({ hit: { texture: 3 } });
  });

  test('other models among the files are named', async () => {
    const { notices } = await inspect({ ...TEXTURED, 'print.stl': 'solid' });
    expect(notices).toEqual([expect.stringMatching(/not opened: print.stl/)]);
  });
});

describe('glTF', () => {
  test('area follows a mirrored, uneven scale, and names are kept', async () => {
    const nodes = [{ name: 'Part no. 1', mesh: 0, scale: [-2, 3, 7] }];
    expect(await inspect({ 'a.gltf': gltf({ nodes }) }, [-1, 1])).toMatchObject({
      area: 3,
      min: [-2, 0, 0],
      hit: { node: 'Part no. 1', material: 'Paint' },
    });
  });

  test('an unnamed node takes the name of its mesh, and each primitive that of its material', async () => {
    const primitive = { attributes: { POSITION: 0 }, material: 0 };
    const file = gltf({
      scenes: [{ nodes: [0, 1] }],
      nodes: [{ name: 'Spare', mesh: 0, translation: [5, 0, 0] }, { mesh: 0 }],
      meshes: [{ name: 'M8 bolt', primitives: [primitive, primitive] }],
    });
    expect((await inspect({ 'a.gltf': file })).hit.node).toBe('M8 bolt (Paint)');
    expect((await inspect({ 'a.gltf': file }, [5.25, 0.25])).hit.node).toBe('Spare (Paint)');
  });

  test('what has a non-finite corner is left out and counted', async () => {
    const positions = [NaN, 0, 0, 1, Infinity, 0, 5, 5, 5, ...TRIANGLE];
    expect(await inspect({ 'a.gltf': gltf({ positions }) })).toMatchObject({
      triangles: 1,
      max: [1, 1, 0],
      notices: [expect.stringMatching(/1 triangles.* left out/)],
      hit: { face: 1 },
    });
    expect((await inspect({ 'a.gltf': gltf({ positions, mode: 3 }) })).segments).toBe(3);
  });

  test('a specular-glossiness material keeps its colour', async () => {
    const name = 'KHR_materials_pbrSpecularGlossiness';
    const materials = [{ extensions: { [name]: { diffuseFactor: [0, 1, 0, 1] } } }];
    const file = gltf({ materials, extensionsUsed: [name], extensionsRequired: [name] });
    expect(await inspect({ 'a.gltf': file })).toMatchObject({
      notices: [],
      hit: { color: '00ff00' },
    });
  });
});

test.each([
  ['Kd 0 0 1\nd 0.25', { color: '0000ff', opacity: 0.25 }],
  ['Tr 0.25', { opacity: 0.75 }],
  ['Tr 1', { opacity: 1 }],
  ['Kd 0 0 0\nillum 7\nd 0', { color: 'ffffff', opacity: 1, transmission: 1 }],
])('MTL %j', async (lines, look) => {
  const { hit } = await inspect({
    'part.obj': texturedObj(),
    'part.mtl': `newmtl Paint\n${lines}`,
  });
  expect(hit).toMatchObject(look);
});

// 0.5 in sRGB is ((0.5 + 0.055) / 1.055) ** 2.4 in linear light.
test.each([
  ['# Blender 4.2.0 MTL File: None', 0.5],
  ["# Blender MTL File: 'a.blend'", 0.5],
  ['# 3ds Max Wavefront OBJ Exporter', 0.214041],
  ['# Not from Blender', 0.214041],
])('after %j, an MTL colour of 0.5 is %f in linear light', async (comment, linear) => {
  const colorsOf = (lines) =>
    run('linearColors', {
      'part.obj': texturedObj(),
      'part.mtl': `${comment}\nnewmtl Paint\n${lines}`,
    });
  const close = (values) => values.map((value) => expect.closeTo(value, 5));
  const grey = close([linear, linear, linear]);
  expect(await colorsOf('Kd 0.5 0.5 0.5\nKe 0.5 0.5 0.5')).toEqual({ color: grey, emission: grey });
  expect((await colorsOf('Kd 0 0 0\nKs 0.5\nillum 3')).color).toEqual(grey);
  expect((await colorsOf('Tf 0.5\nillum 7\nd 0')).color).toEqual(grey);
  expect((await colorsOf('Ke 17 12 4')).emission).toEqual(close([17, 12, 4]));
});

describe('refusals', () => {
  const accessor = { bufferView: 0, componentType: 5126, type: 'VEC3' };
  const DRACO = 'KHR_draco_mesh_compression';
  const attributes = { POSITION: 0 };
  const notDraco = {
    primitives: [{ attributes, extensions: { [DRACO]: { bufferView: 0, attributes } } }],
  };
  const glbHeader = new Uint8Array(Uint32Array.of(0x46546c67, 2, 5000).buffer);

  test.each([
    [{ 'a.fbx': 'Kaydara' }, /^a.fbx: no model was found.*OBJ/],
    [{ 'a.zip': 'PK' }, /^a.zip: it is not a zip/],
    [{ 'a.glb': '' }, /^a.glb: the file is empty/],
    [{ 'a.glb': glbHeader }, /^a.glb, byte 8: .*5000 bytes/],
    [{ 'a.gltf': gltf().slice(0, 50) }, /^a.gltf: it is not valid JSON.*cut short/],
    [{ 'a.gltf': gltf({ meshes: {} }) }, /^a.gltf: .*meshes must be a list$/],
    [{ 'a.gltf': gltf({ asset: { version: 1 }, meshes: {} }) }, /^a.gltf: it is glTF 1/],
    [{ 'a.gltf': gltf({ extensionsUsed: [DRACO], meshes: [notDraco] }) }, /^a.gltf: its Draco/],
    [{ 'a.glb': LFS_POINTER }, /^a.glb: it is a Git LFS pointer/],
    [{ 'a.obj': '<!DOCTYPE html>\n<title>a.obj</title>' }, /^a.obj: it is a web page/],
    [{ 'a.zip': small('wrong-checksum.zip') }, /^a.zip: post.obj is corrupt$/],
    [{ 'a.gltf': gltf({ buffer: 'a.bin' }), 'a.bin': 'short' }, /byte 36 of a buffer of 5/],
    [{ 'a.gltf': gltf({ accessors: [{ ...accessor, count: 1e9 }] }) }, /accessor 0 counts/],
    [{ 'a.gltf': gltf({ nodes: [{ children: [1] }, { children: [0] }] }) }, /form a loop/],
    [{ 'a.gltf': gltf({ nodes: [{ mesh: 4 }] }) }, /mesh 4 of 1/],
    [{ 'a.gltf': gltf({ nodes: [{}] }) }, /^a.gltf: no geometry/],
    [{ 'a.gltf': gltf({ extensionsRequired: ['EXT_squeeze'] }) }, /needs EXT_squeeze/],
    [{ 'a.obj': 'v 1,5 0 0' }, /^a.obj, line 1/],
  ])('file %#', async (files, message) => expect(await inspect(files)).toMatch(message));

  test('a zip that would unpack past the limit', async () => {
    const archive = Buffer.from(zipSync({ 'a.obj': png(1), 'b.png': png(1) }, { level: 0 }));
    const SIZE_AT = 24;
    for (const entry of [archive.indexOf('PK\x01\x02'), archive.lastIndexOf('PK\x01\x02')]) {
      archive.writeUInt32LE(3e9, entry + SIZE_AT);
    }
    const message = await inspect({ 'a.zip': new Uint8Array(archive) });
    expect(message).toMatch(/^a.zip, unzipped: 6,000,000,000 bytes/);
  });
});

describe('life of a model', () => {
  test.each(['Reading', 'Building', 'Measuring'])('cancelled at %s', async (stage) => {
    expect(await run('cancelAt', TEXTURED, stage)).toBe('AbortError');
    expect(await run('cancelAt', { 'a.gltf': gltf() }, stage)).toBe('AbortError');
    expect((await inspect(TEXTURED)).triangles).toBe(3);
  });

  test('rebuilt with another split', async () => {
    const sizes = Array.from({ length: 200 }, (_, at) => 1.05 ** at);
    const faces = sizes.map((x) => `v ${x} 0 0\nv ${2 * x} 0 0\nv ${x} ${x} 0\nf -1 -2 -3\n`);
    const files = { 'a.obj': `v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n${faces.reverse().join('')}` };
    expect(await run('rebuild', files)).toEqual({ split: 'median', isNewTree: true, face: 0 });
  });

  test('dispose frees what the GPU holds', async () => {
    expect(await run('gpuResources', TEXTURED)).toEqual({ open: [2, 1], disposed: [0, 0] });
    const files = { 'a.gltf': gltf({ image: 'skin.png' }), 'skin.png': png(3) };
    expect(await run('gpuResources', files)).toEqual({ open: [1, 1], disposed: [0, 0] });
  });

  test('the fingerprint follows the geometry, not the name', async () => {
    const fingerprintOf = async (name, text) => (await inspect({ [name]: text })).fingerprint;
    const original = await fingerprintOf('a.obj', texturedObj());
    expect(await fingerprintOf('b.obj', texturedObj())).toBe(original);
    expect(await fingerprintOf('a.obj', texturedObj().replace('v -1', 'v -2'))).not.toBe(original);
  });

  test('an island far from the rest of its part is exact, and keeps its fingerprint', async () => {
    const corners = (x, y) =>
      `v ${x} ${y} 0\nv ${x + 0.1} ${y} 0\nv ${x} ${y + 0.1} 0\nf -3 -2 -1\n`;
    const site = [0, 1, 2].map((step) => corners(500_000.1 + step, 5_000_000.1)).join('');
    const model = await inspect({ 'a.obj': `${site}${corners(0.2, 0.22)}l 1 2` });
    // If this changes, users no longer find the annotations that they have stored.
    expect(model.fingerprint).toBe('026a9fcb664e437d');
    expect(model).toMatchObject({ area: expect.closeTo(0.02, 6), hit: { face: 3 } });
  });
});

describeWithCorpus('GPU instancing', () => {
  test('7.7 million triangles are picked with under 50 MB of trees and geometry', async () => {
    const names = ['24_gpu_instancing.gltf', '24_gpu_instancing.bin'];
    const bytesOf = (name) =>
      new Uint8Array(readFileSync(corpusPath(`meshes/gltf/24_gpu_instancing/${name}`)));
    const model = await inspect(
      Object.fromEntries(names.map((name) => [name, bytesOf(name)])),
      [0, 5],
    );
    expect(model).toMatchObject({ triangles: 7_656_770, hit: { instanceId: expect.any(Number) } });
    expect(model.bytes).toBeLessThan(50e6);
  });
});
