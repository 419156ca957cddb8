/** An OBJ object: a cube of side 2 around `centre`. Its quads face +z, -z, +x, -x, +y, -y. */
export function cube(name, centre = [0, 0, 0]) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
    centre.map((at, axis) => at + (corner & (1 << axis) ? 1 : -1)),
  );
  const quads = ['4 5 7 6', '0 2 3 1', '1 3 7 5', '0 4 6 2', '2 6 7 3', '0 1 5 4'];
  return [
    `o ${name}`,
    ...corners.map((corner) => `v ${corner.join(' ')}`),
    ...quads.map((quad) => `f ${quad.replace(/\d/g, (corner) => corner - 8)}`),
    '',
  ].join('\n');
}

/** A glTF whose nodes all draw one one-sided triangle that faces +z. */
export function triangleScene(nodes) {
  const positions = new Float32Array([-1, -1, 0, 1, -1, 0, 0, 1, 0]);
  const uri = `data:application/octet-stream;base64,${Buffer.from(positions.buffer).toString('base64')}`;
  const children = nodes.flatMap((node) => node.children ?? []);
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [...nodes.keys()].filter((node) => !children.includes(node)) }],
    nodes: nodes.map((node) => ({ mesh: 0, ...node })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ name: 'Paint' }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: 'VEC3',
        min: [-1, -1, 0],
        max: [1, 1, 0],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri, byteLength: 36 }],
  });
}

/** Runs in the page: makes `window.terrain`, an OBJ of a million triangles. */
export function makeTerrain() {
  const [columns, rows] = [1000, 500];
  const lines = [];
  for (let z = 0; z <= rows; z++) {
    for (let x = 0; x <= columns; x++) lines.push(`v ${x} ${(x * z) % 3} ${z}\n`);
  }
  for (let cell = 0; cell < columns * rows; cell++) {
    const first = cell + Math.floor(cell / columns) + 1;
    lines.push(`f ${first} ${first + columns + 1} ${first + columns + 2} ${first + 1}\n`);
  }
  window.terrain = new File([lines.join('')], 'terrain.obj');
}
