import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import draco3d from 'draco3dgltf';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { readModel } from '../../src/cli/read-model.js';
import { HINGED } from '../analysis/solids.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';
import {
  cubeFaces,
  toBuffer,
  toGltf,
  toObj,
  toPly,
  toPlyCloud,
  toStl,
  useFolder,
} from './files.js';
import { boxwood } from './run-boxwood.js';

const write = useFolder();
const cube = cubeFaces();
const cubeFile = write('cube.obj', toObj(cube));

async function dracoCube() {
  const draco = await draco3d.createEncoderModule();
  const [builder, mesh, encoded] = [
    new draco.MeshBuilder(),
    new draco.Mesh(),
    new draco.DracoInt8Array(),
  ];
  builder.AddFacesToMesh(mesh, 12, Uint32Array.from(cube.flat().keys()));
  const POSITION = builder.AddFloatAttribute(
    mesh,
    draco.POSITION,
    36,
    3,
    Float32Array.from(cube.flat(2)),
  );
  const byteLength = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, encoded);
  write(
    'draco.drc',
    Int8Array.from({ length: byteLength }, (_, at) => encoded.GetValue(at)),
  );
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION } } };
  return toGltf(cube, 'draco.drc', {
    extensionsUsed: Object.keys(extensions),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, extensions }] }],
    accessors: [{ componentType: 5126, type: 'VEC3', count: 8, min: [-1, -1, -1], max: [1, 1, 1] }],
    bufferViews: [{ buffer: 0, byteLength }],
  });
}

describe('check', () => {
  write('Buffers/My Cube.bin', toBuffer(cube));
  const textured = {
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'missing.png' }],
  };
  const FORMATS = {
    'a.obj': () => toObj(cube),
    'a.STL': () => toStl(cube),
    'a.ply': () => toPly(cube),
    'a.gltf': () => toGltf(cube, 'buffers/my%20cube.bin', textured),
    'embedded.gltf': () => toGltf(cube, `data:;base64,${toBuffer(cube).toString('base64')}`),
    'draco.gltf': dracoCube,
    'a.zip': () => zipSync({ 'parts/cube.stl': Buffer.from(toStl(cube)) }),
  };

  test.each(Object.keys(FORMATS))('a sound cube passes as %s', async (name) => {
    const result = await boxwood('check', write(name, await FORMATS[name]()), '--json');
    expect(result).toMatchObject({ status: 0, ok: true, triangles: 12, vertices: 8, shells: 1 });
    expect(result).toMatchObject({ size: [2, 2, 2], area: 24, volume: expect.closeTo(8, 12) });
    expect(result.warnings).toEqual([]);
  });

  test("a glTF's nodes place, mirror and repeat its mesh", async () => {
    const nodes = [
      { mesh: 0, children: [1], translation: [10, 0, 0] },
      { mesh: 0, scale: [-1, 1, 3], translation: [0, 5, 0] },
    ];
    const file = write('nodes.gltf', toGltf(cube, 'Buffers/My Cube.bin', { nodes }));
    const result = await boxwood('check', file, '--json');
    expect(result).toMatchObject({ status: 0, triangles: 24, min: [9, -1, -3], max: [11, 6, 3] });
    expect(result.volume).toBeCloseTo(32, 9);
  });

  test('figures are in the coordinates of a file that lies far from zero', async () => {
    const file = write('far.obj', toObj(cubeFaces(0.125, [500000.1, 5000000.1, 0])));
    const { out, status } = await boxwood('check', file);
    expect(out).toContain('(500000.0375, 5000000.0375, -0.0625) to');
    expect(out).toMatch(/Size +0.125 × 0.125 × 0.125\n[^]*Volume +0.0019531\d\n[^]*Passed/);
    expect(status).toBe(0);
  });

  const flipped = (face) => face.toReversed();
  test.each([
    ['openEdges', 3, cube.slice(1)],
    ['inconsistentEdges', 3, [flipped(cube[0]), ...cube.slice(1)]],
    ['nonManifoldEdges', 1, HINGED],
    ['insideOutShells', 1, cube.map(flipped)],
    ['degenerateFaces', 1, [...cube, [0, 1, 2].map(() => [9, 9, 9])]],
    ['leftOut', 1, [...cube, [0, 1, 2].map(() => [NaN, 0, 0])]],
  ])('%s fail it, unless they are allowed', async (fault, count, faces) => {
    const file = write(`${fault}.obj`, toObj(faces));
    const { status, ok, faults } = await boxwood('check', '--json', file);
    expect([status, ok, faults[fault]]).toEqual([1, false, count]);
    const found = Object.keys(faults).filter((name) => faults[name] > 0);
    expect(await boxwood('check', file, '--allow', found.join())).toMatchObject({ status: 0 });
    expect(await boxwood('check', file, '--allow', 'duplicateFaces')).toMatchObject({ status: 1 });
  });

  test('an OBJ that is cut short before its faces does not pass', async () => {
    const file = write('cut.obj', toObj(cube).replace(/^f.*/gm, ''));
    const failed = {
      status: 1,
      points: 36,
      faults: { noSurface: 1 },
      warnings: [expect.stringContaining('cut short')],
    };
    expect(await boxwood('check', file, '--json')).toMatchObject(failed);
    expect(await boxwood('check', file, '--allow', 'noSurface')).toMatchObject({ status: 0 });
  });

  test.each([
    ['cloud.ply', toPlyCloud(cube.flat())],
    ['wire.obj', 'v 0 0 0\nv 1 0 0\nl 1 2\n'],
  ])('%s says that it has no faces, and passes', async (name, content) => {
    const result = await boxwood('check', write(name, content), '--json');
    expect(result).toMatchObject({ status: 0, triangles: 0, warnings: [] });
  });

  test.each([
    ['coordinate', [...cube, [0, 1, 2].map(() => [NaN, 0, 0])], {}, /1 triangles.* left out/],
    ['placement', cube, { translation: [NaN, 5, 0] }, /Lid may be misplaced/],
  ])('a glTF with a NaN %s is read, and fails', async (name, faces, node, warning) => {
    const uri = `data:;base64,${toBuffer(faces).toString('base64')}`;
    const gltf = toGltf(faces, uri, { nodes: [{ mesh: 0, name: 'Lid', ...node }] });
    expect(await boxwood('check', write(`${name}.gltf`, gltf), '--json')).toMatchObject({
      status: 1,
      triangles: 12,
      size: [2, 2, 2],
      faults: { leftOut: 1 },
      warnings: [expect.stringMatching(warning)],
    });
  });

  test('a zip whose other models were not checked does not pass', async () => {
    const [sound, open] = [cube, cube.slice(1)].map((faces) => Buffer.from(toStl(faces)));
    const file = write('two.zip', zipSync({ 'sound.stl': sound, 'open.stl': open }));
    expect(await boxwood('check', file, '--json')).toMatchObject({
      status: 1,
      faults: { leftOut: 1 },
    });
  });

  test("triangles beyond a binary STL's count are data left out", async () => {
    const facets = [...cube, ...cube].map((face) => toBuffer([[0, 0, 0], face.flat()]));
    const header = Buffer.alloc(84);
    header.writeUint32LE(12, 80);
    const bytes = Buffer.concat([header, ...facets.flatMap((facet) => [facet, Buffer.alloc(2)])]);
    const result = await boxwood('check', write('undercounted.stl', bytes), '--json');
    expect(result).toMatchObject({
      status: 1,
      triangles: 12,
      faults: { leftOut: 1, openEdges: 0 },
    });
  });

  test("a file's name is no fault, and comes back from the JSON as it is", async () => {
    const file = write('left out \u0085.obj', `${toObj(cube)}unknown statement\n`);
    const result = await boxwood('check', file, '--json');
    expect(result).toMatchObject({ status: 0, file, warnings: [expect.stringMatching(/skipped/)] });
  });

  test('closed shells that cross are in contact, in one object as in two', async () => {
    const [first, second] = [cube, cubeFaces(2, [0.5, 0.6, 0.7])].map(toObj);
    const one = await boxwood('check', write('one.obj', first + second), '--json');
    const two = await boxwood('check', write('two.obj', `o a\n${first}o b\n${second}`), '--json');
    expect([one.status, two.status]).toEqual([0, 0]);
    expect(one.contacts).toBeGreaterThan(0);
    expect(two.contacts).toBe(one.contacts);
    expect([one.volumeDoubts.length, two.volumeDoubts.length]).toEqual([1, 1]);
  });
});

test.each([
  [['check', 'nothing.obj'], 'nothing.obj: there is no such file'],
  [['chek', cubeFile], 'chek: there is no such file'],
  [['clash', import.meta.dirname], 'this is not a file'],
  [['check', write('notes.txt', 'hello')], 'notes.txt: this is no model'],
  [['check', write('comma.obj', 'v 0,5 0 0')], 'comma.obj, line 1: "0,5" is not a number'],
  [['check', write('cut.gltf', '{"asset": {"version"')], 'cut.gltf: it is not valid JSON'],
  [['check', write('lost.gltf', toGltf(cube, 'lo\x1bst.bin'))], 'lo\\u001bst.bin was not found'],
  [['check', write('bare.gltf', '{"asset":{"version":"2.0"}}')], 'no geometry found'],
  [['check'], "missing required argument 'files'"],
  [['check', cubeFile, '--allow', 'holes'], 'Choose from openEdges'],
  [['compare', cubeFile, cubeFile, '--tolerance', '0,1'], 'It must be a number'],
  [['--port', '70000'], 'from 0 to 65535'],
])('%j exits with 2 and names the cause', async (args, cause) => {
  expect(await boxwood(...args)).toEqual({
    status: 2,
    out: '',
    error: expect.stringContaining(cause),
  });
});

test('with --json an unreadable file is still one JSON object', async () => {
  const { status, ok, out } = await boxwood('check', 'nothing.obj', '--json');
  expect([status, ok, JSON.parse(out).error]).toEqual([
    2,
    false,
    'nothing.obj: there is no such file',
  ]);
});

test('--help and --version', async () => {
  expect((await boxwood('help', 'check')).out).toContain('--allow');
  expect(await boxwood('--version')).toMatchObject({ status: 0, out: version });
  expect(await boxwood('--help')).toMatchObject({
    status: 0,
    out: expect.stringContaining('compare'),
  });
});

describeWithCorpus('real files', () => {
  const expectations = JSON.parse(readFileSync(corpusPath('meshes/expected.json'), 'utf8'));

  test.each(Object.entries(expectations))('%s', async (entry, { refused, triangles, bbox }) => {
    const reading = readModel(corpusPath(`meshes/${entry}`));
    if (refused) return expect(reading).rejects.toThrow(basename(entry));
    const { tree } = await reading;
    const faces = tree.instances.filter((part) => part.tree.primitives.kind === 'triangles');
    expect(faces.reduce((sum, part) => sum + part.tree.size, 0)).toBe(triangles);
    if (!bbox) return;
    const size = Math.hypot(...bbox.max.map((high, axis) => high - bbox.min[axis]));
    const { min, max } = tree.bounds();
    const inSizes = (corners) => corners.map((value) => value / size);
    const expected = inSizes([...bbox.min, ...bbox.max]).map((value) => expect.closeTo(value, 5));
    expect(inSizes([...min, ...max])).toEqual(expected);
  });
});
