import type { Scripting } from '../../src/viewer/shell/scripting.js';

/** A binary PLY of about so many triangles, lying in the ground plane of a y-up view. */
function terrainFile(triangleCount: number): File {
  const cells = Math.ceil(Math.sqrt(triangleCount / 2));
  const side = cells + 1;
  const rows: Blob[] = [];
  for (let row = 0; row < side; row++) {
    const vertices = new Float32Array(3 * side);
    for (let column = 0; column < side; column++) {
      const [x, z] = [column / cells, row / cells];
      vertices.set([x, 0.05 * Math.sin(9 * x) * Math.cos(7 * z), z], 3 * column);
    }
    rows.push(new Blob([vertices]));
  }
  for (let row = 0; row < cells; row++) {
    const quads = new Int32Array(5 * cells);
    for (let column = 0, at = row * side; column < cells; column++, at++) {
      quads.set([4, at, at + side, at + side + 1, at + 1], 5 * column);
    }
    rows.push(new Blob([quads]));
  }
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${side * side}`,
    ...['x', 'y', 'z'].map((axis) => `property float ${axis}`),
    `element face ${cells * cells}`,
    'property list int int vertex_indices',
    'end_header\n',
  ];
  return new File([header.join('\n'), ...rows], 'terrain.ply');
}

export interface Opening {
  triangles: number;
  /** From the file to the first pick. */
  milliseconds: number;
  isPicked: boolean;
}

export async function openTerrain(triangleCount: number): Promise<Opening> {
  const file = terrainFile(triangleCount);
  const viewer: Scripting = window.boxwood;
  const start = performance.now();
  const { triangles } = await viewer.open([file]);
  const isPicked = viewer.pick(0, 0) !== null;
  return { triangles, isPicked, milliseconds: performance.now() - start };
}
