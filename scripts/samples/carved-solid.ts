import { Box3, BufferGeometry, Vector3 } from 'three';

const AXES = [0, 1, 2];

/**
 * The surface of `solids` less `voids`, closed and without T-junctions. Every face of every box
 * is extended into a grid, and the surface is where a full cell meets an empty one.
 */
export function carvedSolid(solids: Box3[], voids: Box3[]): BufferGeometry {
  const corners = [...solids, ...voids].flatMap((box) => [box.min, box.max]);
  const lines = AXES.map((axis) => gridLines(corners.map((at) => at.getComponent(axis))));
  const gridPoint = (cell: number[]): Vector3 =>
    new Vector3(...AXES.map((axis) => lines[axis][cell[axis]]));
  const isFull = (cell: number[]): boolean => {
    if (AXES.some((axis) => cell[axis] < 0 || cell[axis] >= lines[axis].length - 1)) return false;
    const centre = gridPoint(cell).lerp(gridPoint(cell.map((index) => index + 1)), 0.5);
    const holds = (box: Box3): boolean => box.containsPoint(centre);
    return solids.some(holds) && !voids.some(holds);
  };

  const points: Vector3[] = [];
  for (const cell of cellsOf(lines)) {
    for (const axis of AXES) {
      if (isFull(cell) === isFull(step(cell, axis, -1))) continue;
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      const face = [cell, step(cell, u), step(step(cell, u), v), step(cell, v)].map(gridPoint);
      if (isFull(cell)) face.reverse();
      points.push(face[0], face[1], face[2], face[0], face[2], face[3]);
    }
  }
  const geometry = new BufferGeometry().setFromPoints(points);
  geometry.computeVertexNormals();
  return geometry;
}

/** Distinct to the millimetre, and ascending. */
function gridLines(coordinates: number[]): number[] {
  const rounded = coordinates.map((value) => Math.round(value * 1000) / 1000);
  return [...new Set(rounded)].sort((a, b) => a - b);
}

function step(cell: number[], axis: number, by = 1): number[] {
  return cell.with(axis, cell[axis] + by);
}

function* cellsOf([xs, ys, zs]: number[][]): Generator<number[]> {
  for (const x of xs.keys()) for (const y of ys.keys()) for (const z of zs.keys()) yield [x, y, z];
}
