import { beforeAll, describe, expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';
import { floats, gltfOf, TRIANGLE } from './sample-files.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (name, document, ...args) =>
  callInPage(page, 'tests/browser/files/loader-page.ts', name, { 'a.gltf': document }, ...args);
const inspect = (...args) => run('inspect', ...args);

const vectors = (values) => ({ bytes: floats(values), count: values.length / 3 });
const shorts = (values) => new Uint8Array(Uint16Array.from(values).buffer);
const indices = (values) => ({
  bytes: shorts(values),
  count: values.length,
  type: 'SCALAR',
  componentType: 5123,
});

test.each([
  ['sheared', [1, 0, 0, 0, 3, 1, 0, 0], { area: 0.5, max: [3, 1, 0] }],
  ['flattened', [2, 0, 0, 0, 0, 3, 0, 0], { area: 3, max: [2, 3, 0] }],
])('a %s matrix is kept as it is', async (kind, columns, figures) => {
  const matrix = [...columns, 0, 0, kind === 'sheared' ? 1 : 0, 0, 0, 0, 0, 1];
  const file = gltfOf([vectors(TRIANGLE)], { nodes: [{ mesh: 0, matrix }] });
  expect(await inspect(file, [1, 0.25])).toMatchObject({ ...figures, hit: { face: 0 } });
});

describe('padded vertices', () => {
  const padded = [0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9];
  const quantised = { count: 3, componentType: 5123, byteStride: 8 };

  test('need no padding after the last', async () => {
    const file = gltfOf([{ ...quantised, bytes: shorts(padded.slice(0, -1)) }]);
    expect(await inspect(file)).toMatchObject({ triangles: 1, area: 0.5, max: [1, 1, 0] });
  });

  test('may be sparse', async () => {
    const where = { bufferView: 1, componentType: 5123 };
    const sparse = { count: 1, indices: where, values: { bufferView: 2 } };
    const positions = { ...quantised, bytes: shorts(padded), sparse };
    const file = gltfOf([positions, indices([1]), indices([4, 0, 0])]);
    expect(await inspect(file)).toMatchObject({ triangles: 1, area: 2, max: [4, 1, 0] });
  });
});

describe('GPU instancing', () => {
  const instanced = (scales, mode) => {
    const attributes = { TRANSLATION: 1, SCALE: 2 };
    return gltfOf([vectors(TRIANGLE), vectors([0, 0, 0, 5, 0, 0]), vectors(scales)], {
      nodes: [{ name: 'Posts', mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes } } }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode }] }],
    });
  };

  test('of lines and points', async () => {
    const scales = [1, 1, 1, 2, 2, 2];
    expect(await inspect(instanced(scales, 3))).toMatchObject({ segments: 4, max: [7, 2, 0] });
    expect(await inspect(instanced(scales, 0))).toMatchObject({ points: 6, max: [7, 2, 0] });
  });

  test('draws the front of a mirrored copy', async () => {
    const file = instanced([1, 1, 1, -1, 1, 1]);
    const { hit } = await inspect(file, [4.75, 0.25]);
    expect(hit).toMatchObject({ node: 'Posts', instanceId: 1 });
    expect(await run('drawnShare', file, [4.75, 0.25], 0.1)).toBe(1);
  });
});

test('primitives that share positions count only the vertices that they use', async () => {
  const positions = vectors([...TRIANGLE, ...TRIANGLE.map((value) => value + 2), 9, 9, 9]);
  const primitives = [1, 2].map((indices) => ({ attributes: { POSITION: 0 }, indices }));
  const file = gltfOf([positions, indices([0, 1, 2]), indices([3, 4, 5])], {
    meshes: [{ primitives }],
  });
  expect(await inspect(file)).toMatchObject({ triangles: 2, vertices: 6, max: [3, 3, 2] });
});

test('a primitive without positions, and a node scaled to nothing, cost nothing else', async () => {
  const file = gltfOf([vectors(TRIANGLE)], {
    nodes: [{ mesh: 0 }, { mesh: 0, scale: [0, 0, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }, { attributes: { NORMAL: 0 } }] }],
  });
  expect(await inspect(file)).toMatchObject({ triangles: 2, area: 0.5, hit: { face: 0 } });
});

describe('map coordinates', () => {
  const [east, north] = [500_000, 5_000_000];
  const site = vectors([east, north, 0, east + 1, north, 0, east, north + 1, 0]);
  const instanced = (triangle, places) => {
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } };
    return gltfOf([triangle, vectors(places)], { nodes: [{ mesh: 0, extensions }] });
  };
  const skinned = (triangle, translation) => {
    const weights = {
      bytes: floats(Array(3).fill([0.1, 0.2, 0.7, 0]).flat()),
      count: 3,
      type: 'VEC4',
    };
    const joints = { ...weights, bytes: shorts(Array(12).fill(0)), componentType: 5123 };
    return gltfOf([triangle, joints, weights], {
      nodes: [{ mesh: 0, skin: 0 }, { translation }],
      skins: [{ joints: [1] }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 } }] }],
    });
  };
  const nodes = [
    { mesh: 0, children: [1] },
    { mesh: 0, translation: [3, 0, 0] },
  ];
  const near = vectors(TRIANGLE);

  // If a fingerprint changes, users no longer find the annotations that they have stored.
  test.each([
    ['in the vertices', gltfOf([site], { nodes }), [east + 3, north], 'bae4fee8e5e9f584'],
    [
      'in instanced vertices',
      instanced(site, [0, 0, 0, 3, 0.25, 0]),
      [east + 3, north + 0.25],
      '06a02651af412008',
    ],
    [
      'in instances',
      instanced(near, [east, north, 0, east + 3, north, 0]),
      [east + 3, north],
      'bae4fee8e5e9f584',
    ],
    [
      'in some instances',
      instanced(near, [0, 0, 0, east, north, 0]),
      [east, north],
      '8745bbc4c93a4532',
    ],
    ['in skinned vertices', skinned(site, [0, 0.25, 0]), [east, north + 0.25], '82e80fddcd0e7bac'],
    ['in bones', skinned(near, [east, north + 0.1, 0]), [east, north + 0.1], '82e80fddcd0e7bac'],
  ])('%s are measured and drawn where they are', async (_, file, [x, y], fingerprint) => {
    const model = await inspect(file);
    expect(model.fingerprint).toBe(fingerprint);
    expect(model.max).toEqual([x + 1, y + 1, 0].map((value) => expect.closeTo(value, 6)));
    expect(await run('drawnShare', file, [x + 0.06, y + 0.06], 0.05)).toBe(1);
    expect(await run('drawnShare', file, [x + 0.06, y - 0.06], 0.05)).toBe(0);
  });
});
