// The mesh that a build or a copy works from: float32 x, y, z for each vertex, and perhaps indices.

import { storedCorner } from '../leaf';

let vertices: usize = 0;
let indices: usize = 0;
export let cornerCount: u32 = 0;

/**
 * `indicesAt` is 0 for a mesh without indices. Returns whether every index is in range and every
 * coordinate is finite. Both arrays are followed by zeros, for loads of four words.
 */
export function stageMesh(
  verticesAt: usize,
  vertexCount: u32,
  indicesAt: usize,
  indexCount: u32,
  corners: u32,
): bool {
  vertices = verticesAt;
  indices = indicesAt;
  cornerCount = corners;
  const infinity = i32x4.splat(0x7f800000);
  let faults = i32x4.splat(0);
  for (let at = vertices; at < vertices + 12 * vertexCount; at += 16) {
    faults = v128.or(faults, i32x4.eq(v128.and(v128.load(at), infinity), infinity));
  }
  for (let at = indices; at < indices + 4 * indexCount; at += 16) {
    faults = v128.or(faults, i32x4.ge_u(v128.load(at), i32x4.splat(vertexCount)));
  }
  return !v128.any_true(faults);
}

export function cornerOf(id: u32, corner: u32): v128 {
  return vertexAt(id * cornerCount + storedCorner(corner, cornerCount));
}

/** `place` counts the corners of all primitives. The fourth lane holds whatever follows the vertex. */
export function vertexAt(place: u32): v128 {
  return v128.load(vertices + 12 * (indices ? load<u32>(indices + 4 * place) : place));
}
