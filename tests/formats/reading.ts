import { readMesh } from 'boxwood-bvh/formats';

export const bytesOf = (text) => new TextEncoder().encode(text);

export function read(name, content, options = {}) {
  return readMesh(typeof content === 'string' ? bytesOf(content) : content, { name, ...options });
}

/** Every primitive of a kind as its corners, in the file's own coordinates. */
export function primitivesOf(file, kind = 'triangles') {
  const size = { triangles: 3, segments: 2, points: 1 }[kind];
  return file.parts
    .filter((part) => part.kind === kind)
    .flatMap(({ origin, positions, indices, faces }) =>
      Array.from(faces, (_, primitive) =>
        Array.from(indices.subarray(size * primitive, size * (primitive + 1)), (vertex) =>
          origin.map((start, axis) => start + positions[3 * vertex + axis]),
        ),
      ),
    );
}

/** The normal whose length is the triangle's area. */
export function vectorArea([a, b, c]) {
  const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
  return [1, 2, 0].map((i) => (u[i] * v[(i + 1) % 3] - u[(i + 1) % 3] * v[i]) / 2);
}

export function areaOf(file) {
  return primitivesOf(file).reduce((sum, corners) => sum + Math.hypot(...vectorArea(corners)), 0);
}

/** An attribute's value at each corner of a part. */
export function cornerValues(part, attribute) {
  const size = attribute === 'uvs' ? 2 : 3;
  return Array.from(part.indices, (at) => [
    ...part[attribute].subarray(size * at, size * (at + 1)),
  ]);
}

export function binaryStl(triangles, { header = '', count = triangles.length, color = 0 } = {}) {
  const bytes = Buffer.alloc(84 + 50 * triangles.length);
  bytes.write(header, 'latin1');
  bytes.writeUInt32LE(count, 80);
  triangles.forEach((corners, facet) => {
    const at = 84 + 50 * facet;
    corners.flat().forEach((value, place) => bytes.writeFloatLE(value, at + 12 + 4 * place));
    bytes.writeUInt16LE(color, at + 48);
  });
  return bytes;
}

const SETTERS = {
  uchar: 'Uint8',
  short: 'Int16',
  int: 'Int32',
  uint: 'Uint32',
  float: 'Float32',
  double: 'Float64',
};

/** Writes a PLY. An element is `{ properties: 'float x, list uchar int vertex_indices', rows }`. */
export function ply(encoding, elements, comments = []) {
  const header = ['ply', `format ${encoding} 1.0`, ...comments.map((text) => `comment ${text}`)];
  const body = [];
  for (const [name, { properties, rows }] of Object.entries(elements)) {
    const declared = properties.split(', ');
    header.push(`element ${name} ${rows.length}`, ...declared.map((text) => `property ${text}`));
    for (const row of rows) {
      const typed = declared.flatMap((text, place) => {
        const [type, lengthType, itemType] = text.split(' ');
        if (type !== 'list') return [[type, row[place]]];
        return [[lengthType, row[place].length], ...row[place].map((item) => [itemType, item])];
      });
      body.push(encodeRow(encoding, typed));
    }
  }
  return Buffer.concat([bytesOf(`${header.join('\n')}\nend_header\n`), ...body]);
}

function encodeRow(encoding, typed) {
  if (encoding === 'ascii') return bytesOf(`${typed.map(([, value]) => value).join(' ')}\n`);
  const view = new DataView(new ArrayBuffer(8 * typed.length));
  let at = 0;
  for (const [type, value] of typed) {
    view[`set${SETTERS[type]}`](at, value, encoding === 'binary_little_endian');
    at += globalThis[`${SETTERS[type]}Array`].BYTES_PER_ELEMENT;
  }
  return new Uint8Array(view.buffer, 0, at);
}
