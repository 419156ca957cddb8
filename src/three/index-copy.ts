// three-mesh-bvh sorts a geometry's index in place and does not set `needsUpdate`. A tree that read
// the index in place would then find other triangles in its leaves. With a copy, it still meets
// the right triangles, and only their numbers can be out of date, which one comparison shows.

import type { BufferGeometry, TypedArray } from 'three';
import type { MeshPrimitives } from '../index.js';
import { cornerCountOf } from '../tree/primitives/mesh-primitives.js';
import { drawMode } from './geometry-primitives.js';
import type { PrimitivePlace } from './raycast-tree.js';

/** The same primitives, with a copy of their indices if those are the geometry's own array. */
export function withIndexCopy(
  primitives: MeshPrimitives<3>,
  { index }: BufferGeometry,
): MeshPrimitives<3> {
  const indices = primitives.indices as TypedArray | undefined;
  const isShared = indices !== undefined && indices.buffer === index?.array.buffer;
  return isShared ? { ...primitives, indices: indices.slice() } : primitives;
}

/** Whether the geometry's index still has the same vertices at the places of these primitives. */
export function matchesIndex(
  { object, start, firstVertex }: PrimitivePlace,
  primitives: MeshPrimitives,
  ids: ArrayLike<number>,
): boolean {
  const current = object.geometry.index?.array;
  const { indices } = primitives;
  const corners = cornerCountOf(primitives);
  // The segments of a strip or a loop share their indices, so sorting cannot renumber them.
  if (!current || !indices || (corners === 2 && drawMode(object) !== 'segments')) return true;
  for (let at = 0; at < ids.length; at++) {
    const first = corners * ids[at];
    for (let corner = first; corner < first + corners; corner++) {
      if (current[start + corner] !== firstVertex + indices[corner]) return false;
    }
  }
  return true;
}

/** Up to `most` ids that are spread evenly over `count` primitives. */
export function spreadIds(count: number, most = count): Uint32Array {
  const ids = new Uint32Array(Math.min(count, most));
  for (let at = 0; at < ids.length; at++) ids[at] = Math.floor(at * (count / ids.length));
  return ids;
}
