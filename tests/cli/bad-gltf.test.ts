import { expect, test, vi } from 'vitest';
import { floats, gltfOf, TRIANGLE } from '../browser/files/sample-files.js';
import { toGlb, useFolder } from './files.js';
import { boxwood } from './run-boxwood.js';

const write = useFolder();
const shorts = (values) => new Uint8Array(Uint16Array.from(values).buffer);
const ofShorts = (values, type, count) => ({
  bytes: shorts(values),
  componentType: 5123,
  type,
  count,
});
const vectors = { bytes: floats(TRIANGLE), count: 3, min: [0, 0, 0], max: [1, 1, 0] };

/** A document with a skin, a morph target, sparse data, GPU instances, a camera and a light. */
function richGltf({ indices = [0, 1, 2], joint = 0 } = {}) {
  const sparse = {
    count: 1,
    indices: { bufferView: 1, componentType: 5123 },
    values: { bufferView: 0 },
  };
  const accessors = [
    vectors,
    ofShorts(indices, 'SCALAR', 3),
    ofShorts(Array(12).fill(joint), 'VEC4', 3),
    { bytes: floats(Array(12).fill(0.25)), type: 'VEC4', count: 3 },
    { ...vectors, sparse },
  ];
  const instancing = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
  const morphed = { attributes: { POSITION: 0 }, indices: 1, mode: 4, targets: [{ POSITION: 4 }] };
  return gltfOf(accessors, {
    extensionsUsed: ['KHR_lights_punctual'],
    extensionsRequired: ['KHR_lights_punctual'],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'point' }] } },
    scene: 0,
    scenes: [{ nodes: [0, 2] }],
    nodes: [
      { name: 'Arm', mesh: 0, skin: 0, children: [1], translation: [1, 0, 0] },
      { camera: 0, rotation: [0, 0, 0, 1], extensions: { KHR_lights_punctual: { light: 0 } } },
      { mesh: 1, scale: [1, 1, 1], extensions: instancing },
    ],
    skins: [{ joints: [1] }],
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 1 } }],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, JOINTS_0: 2, WEIGHTS_0: 3 }, material: 0 }] },
      { primitives: [morphed], weights: [0.5] },
    ],
    materials: [{}],
  });
}

async function errorOf(content, name = 'a.gltf') {
  const { status, error } = await boxwood('check', write(name, content));
  return status === 2 ? error.replace(/^error: /, '') : null;
}

function edited(edit) {
  const document = JSON.parse(richGltf());
  edit(document);
  return JSON.stringify(document);
}

function pathsIn(value) {
  if (typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);
}

test('whichever member is wrong, the message names the file and quotes no JavaScript error', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  expect(await errorOf(richGltf())).toBeNull();
  const messages = [];
  for (const path of pathsIn(JSON.parse(richGltf()))) {
    for (const value of [undefined, null, 99, 'x', {}]) {
      const edit = (document) =>
        (path.slice(0, -1).reduce((inner, key) => inner[key], document)[path.at(-1)] = value);
      const error = await errorOf(edited(edit));
      if (error) messages.push(`${error} (${path.join('.')} = ${JSON.stringify(value) ?? 'none'})`);
    }
  }
  warn.mockRestore();
  const internal = /Cannot |function|iterable|undefined|\[object|Invalid|THREE|should be/;
  expect(messages.length).toBeGreaterThan(300);
  expect(messages.filter((text) => !text.startsWith('a.gltf: ') || internal.test(text))).toEqual(
    [],
  );
});

const draco = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } };

test.each([
  [edited((json) => delete json.asset), 'it is not valid glTF 2: asset is missing'],
  [edited((json) => (json.meshes[1].primitives = {})), 'meshes[1].primitives must be a list'],
  [edited((json) => (json.nodes[0].skin = 4)), 'nodes[0].skin refers to skins[4], which does not'],
  [richGltf({ indices: [0, 1, 7] }), 'is 7, but there are 3 vertices'],
  [richGltf({ joint: 5 }), 'Arm uses joint 5 of a skin that has 1'],
  ['{"asset": {"version": "1.0"}, "meshes": {"a": {}}}', 'it is glTF 1, not glTF 2'],
  ['{"asset": {"version": 1}, "meshes": {"a": {}}}', 'it is glTF 1, not glTF 2'],
  ['{"scene": "main", "meshes": {"a": {}}}', 'it is glTF 1, not glTF 2'],
  [richGltf().slice(0, 300), 'as if it were cut short'],
  ['{"asset": "NaN",\n"scale": [1e3, NaN]}', 'line 2: it is not valid JSON: "NaN" is out of place'],
  ['{\n\n"asset": {},\n}', 'line 3: it is not valid JSON: "," is out of place'],
  ['Kaydara FBX Binary', 'it is neither GLB nor the JSON of a glTF'],
  [toGlb('{"asset": {"version": "2.0"}, "nodes": 3}'), 'nodes must be a list'],
  [Buffer.from(`\ufeff${richGltf()}`, 'utf16le'), 'it is UTF-16 text'],
  [
    edited((json) => {
      json.extensionsUsed.push('KHR_draco_mesh_compression');
      json.meshes[1].primitives[0].extensions = draco;
    }),
    'its Draco geometry could not be decoded',
  ],
])('the cause is given (%#)', async (content, cause) => {
  const error = await errorOf(content);
  expect(error).toMatch(/^a\.gltf[:,] /);
  expect(error).toContain(cause);
});
