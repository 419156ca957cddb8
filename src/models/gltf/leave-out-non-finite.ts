import { MAX_COORDINATE } from 'boxwood-bvh';
import { geometryPrimitives, type Drawable } from 'boxwood-bvh/three';
import {
  BufferAttribute,
  Line,
  LineSegments,
  type BufferGeometry,
  type InterleavedBufferAttribute,
} from 'three';
import type { LoadedScene } from '../loaded-scene.js';
import { drawablesUnder } from '../scene-resources.js';

type Positions = BufferAttribute | InterleavedBufferAttribute;

/** Removes primitives with a NaN or infinite corner from a scene, and returns how many. */
export function leaveOutNonFinite(scene: LoadedScene): number {
  // Primitives may share their positions, and nodes their geometry.
  const nonFiniteOf = new Map<Positions, Set<number>>();
  const lostOf = new Map<BufferGeometry, number>();
  let lost = 0;
  for (const object of drawablesUnder(scene.root)) {
    const { geometry } = object;
    const positions = geometry.attributes.position as Positions | undefined;
    if (!positions) continue;
    if (!nonFiniteOf.has(positions)) nonFiniteOf.set(positions, zeroNonFiniteVertices(positions));
    const nonFinite = nonFiniteOf.get(positions)!;
    if (nonFinite.size === 0) continue;
    if (!lostOf.has(geometry)) lostOf.set(geometry, reindex(object, nonFinite, scene));
    lost += lostOf.get(geometry)!;
    if (object instanceof Line) replaceWithSegments(object);
  }
  return lost;
}

/**
 * Returns the non-finite vertices and zeroes them, since bounds and trees read even unused ones.
 */
function zeroNonFiniteVertices(positions: Positions): Set<number> {
  const nonFinite = new Set<number>();
  for (let vertex = 0; vertex < positions.count; vertex++) {
    const size =
      Math.abs(positions.getX(vertex)) +
      Math.abs(positions.getY(vertex)) +
      Math.abs(positions.getZ(vertex));
    if (size <= MAX_COORDINATE) continue;
    nonFinite.add(vertex);
    positions.setXYZ(vertex, 0, 0, 0);
  }
  return nonFinite;
}

function reindex(object: Drawable, nonFinite: Set<number>, { fileData }: LoadedScene): number {
  const { count, indices, kind } = geometryPrimitives(object);
  const size = { triangles: 3, segments: 2, points: 1 }[kind];
  const corners = Uint32Array.from({ length: count * size }, (_, at) => indices?.[at] ?? at);
  const cornersOf = (face: number): Uint32Array => corners.subarray(face * size, (face + 1) * size);
  const kept = Uint32Array.from({ length: count }, (_, face) => face).filter((face) =>
    cornersOf(face).every((vertex) => !nonFinite.has(vertex)),
  );
  kept.forEach((face, at) => corners.set(cornersOf(face), at * size));
  object.geometry.setIndex(new BufferAttribute(corners.subarray(0, kept.length * size), 1));
  fileData.set(object.geometry, { faces: kept });
  return count - kept.length;
}

/**
 * A line strip or loop cannot have a gap, so `reindex` has given it an index of separate segments.
 */
function replaceWithSegments(line: Line): void {
  const segments = new LineSegments().copy(line, false);
  if (line.children.length > 0) segments.add(...line.children);
  line.parent?.add(segments).remove(line);
}
