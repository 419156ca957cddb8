import { strToU8, zipSync } from 'fflate';
import { crc32, deflateSync } from 'node:zlib';

/** A grey PNG that is one pixel high. Tests tell images apart by their widths. */
export function png(width, alphaAt = () => 255) {
  const row = Array.from({ length: width }, (_, x) => [128, alphaAt(x)]);
  const chunk = (type, data) => {
    const bytes = Buffer.alloc(data.length + 12);
    bytes.writeUInt32BE(data.length);
    bytes.write(type, 4);
    bytes.set(data, 8);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
    return bytes;
  };
  return new Uint8Array([
    ...Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    ...chunk('IHDR', [0, 0, 0, width, 0, 0, 0, 1, 8, 4, 0, 0, 0]),
    ...chunk('IDAT', deflateSync(Buffer.from([0, ...row.flat()]))),
    ...chunk('IEND', []),
  ]);
}

/** A unit square over the origin, as the second face of its file. */
export const texturedObj = (library = 'part.mtl') => `mtllib ${library}
v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv -1 0 0\nvt 0 0
o Side\nf 1 4 5\no Front plate\nusemtl Paint\nf 1/1 2/1 3/1 4/1\n`;

export const mtl = (texture) => `newmtl Paint\nKd 1 0 0\nmap_Kd ${texture}\n`;

export const dataUri = (bytes) =>
  `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

export const floats = (values) => new Uint8Array(Float32Array.from(values).buffer);
export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

/** A glTF of one textured mesh. `changes` replaces members of the document. */
export function gltf({ positions = TRIANGLE, buffer, image, mode, ...changes } = {}) {
  const bytes = floats(positions);
  const uri = buffer ?? dataUri(bytes);
  const count = positions.length / 3;
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'Part no. 1', mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0, mode }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] },
    ],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ uri, byteLength: bytes.length }],
    materials: [
      { name: 'Paint', pbrMetallicRoughness: { baseColorTexture: image && { index: 0 } } },
    ],
    textures: [{ source: 0 }],
    images: image && [{ uri: image }],
    ...changes,
  });
}

/**
 * A glTF with a buffer and a view for each accessor. The accessors are float vectors, and the first
 * is the positions of one mesh on one node, unless they or `changes` say otherwise.
 */
export function gltfOf(accessors, changes = {}) {
  return JSON.stringify({
    asset: { version: '2.0' },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: accessors.map((accessor, bufferView) => {
      const unset = { bytes: undefined, byteStride: undefined };
      return { bufferView, componentType: 5126, type: 'VEC3', ...accessor, ...unset };
    }),
    bufferViews: accessors.map(({ bytes, byteStride }, buffer) => {
      return { buffer, byteLength: bytes.length, byteStride };
    }),
    buffers: accessors.map(({ bytes }) => ({ uri: dataUri(bytes), byteLength: bytes.length })),
    ...changes,
  });
}

/** What a clone without Git LFS holds in place of a large file. */
export const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 9000\n`;

export const TEXTURED = {
  'part.obj': texturedObj(),
  'part.mtl': mtl('skin.png'),
  'skin.png': png(3),
};

export function zip(files) {
  const asBytes = (content) => (typeof content === 'string' ? strToU8(content) : content);
  return zipSync(Object.fromEntries(Object.entries(files).map(([k, v]) => [k, asBytes(v)])));
}
