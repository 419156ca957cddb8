import type { TypedArray } from 'three';
import { points, segments, triangles, type MeshPrimitives } from '../index.js';
import { checkDrawable } from './check-object.js';
import { drawnAttribute, type Drawable } from './drawn-attribute.js';

/** A run of a geometry's indices or, if it has none, of its vertices. */
export interface DrawRange {
  start: number;
  count: number;
}

export type DrawMode = 'triangles' | 'segments' | 'strip' | 'loop' | 'points';

/** How many indices lie between one primitive and the next. */
export const STRIDES = { triangles: 3, segments: 2, strip: 1, loop: 1, points: 1 };

export function drawMode(object: Drawable): DrawMode {
  if ('isMesh' in object) return 'triangles';
  if ('isPoints' in object) return 'points';
  if ('isLineSegments' in object) return 'segments';
  return 'isLineLoop' in object ? 'loop' : 'strip';
}

/** Turns a polyline's vertices into a pair for each of its segments. */
function unrollLine(
  vertexAt: (place: number) => number,
  length: number,
  closed: boolean,
): Uint32Array {
  const count = length < 2 ? 0 : closed ? length : length - 1;
  const pairs = new Uint32Array(count * 2);
  for (let segment = 0; segment < count; segment++) {
    pairs[segment * 2] = vertexAt(segment);
    pairs[segment * 2 + 1] = vertexAt((segment + 1) % length);
  }
  return pairs;
}

/** The `count` vertex numbers from `start`, or undefined if they are simply all the vertices. */
function vertexRun(
  index: TypedArray | undefined,
  { start, count }: DrawRange,
  vertexCount: number,
): TypedArray | undefined {
  if (index) return index.subarray(start, start + count);
  if (count === vertexCount) return undefined;
  return Uint32Array.from({ length: count }, (_, place) => start + place);
}

/**
 * The triangles, segments or points that an object draws, in its own coordinates: dequantised,
 * de-interleaved, with strips and loops unrolled, and in its current skin and morph pose. Plain
 * `Float32Array` positions and the index are read in place. The geometry is never changed.
 *
 * A triangle's id is three.js's `faceIndex`, counted from the start of the range.
 *
 * @param range Defaults to the geometry's `drawRange`.
 * @example
 * const tree = AabbTree.build(geometryPrimitives(mesh));
 */
export function geometryPrimitives(object: Drawable, range?: DrawRange): MeshPrimitives<3> {
  checkDrawable(object);
  range ??= object.geometry.drawRange;
  const positions = drawnAttribute(object, 'position');
  const vertexCount = positions.length / 3;
  const index = vertexCount > 0 ? object.geometry.index?.array : undefined;
  const available = index?.length ?? vertexCount;
  const start = Math.min(Math.max(range.start, 0), available);
  const end = Math.min(range.start + range.count, available);
  const length = Math.max(Math.floor(end - start), 0);

  // Like the GPU, drop an incomplete last primitive.
  const inGroupsOf = (corners: number): TypedArray | undefined =>
    vertexRun(index, { start, count: length - (length % corners) }, vertexCount);

  const mode = drawMode(object);
  if (mode === 'triangles') return triangles({ positions, indices: inGroupsOf(3) });
  if (mode === 'segments') return segments({ positions, indices: inGroupsOf(2) });
  if (mode === 'points') return points({ positions, indices: inGroupsOf(1) });
  const vertexAt = (place: number): number => index?.[start + place] ?? start + place;
  return segments({ positions, indices: unrollLine(vertexAt, length, mode === 'loop') });
}
