import type { Box } from '../../geometry/box.js';
import { blankCorners, boxOfCorners } from '../../geometry/corners.js';
import type { Dimensions } from '../../geometry/vector.js';
import { readCustomBox, type CustomPrimitives } from './custom-primitives.js';
import { readCorners, type MeshPrimitives } from './mesh-primitives.js';

/** What a tree is built over. */
export type Primitives<D extends Dimensions = Dimensions> = MeshPrimitives<D> | CustomPrimitives<D>;

const corners = blankCorners();

export function readBox(primitives: Primitives, id: number, target: Box): Box {
  return primitives.kind === 'custom'
    ? readCustomBox(primitives, id, target)
    : boxOfCorners(readCorners(primitives, id, corners), target);
}

/** The id of the primitive at a place in the caller's input. */
export const idAt = (primitives: Primitives, place: number): number =>
  primitives.kind === 'custom' ? primitives.ids[place] : place;

/** A mesh this many times its own size from zero is better served by an origin than by plain float32. */
const FAR_FROM_ZERO = 64;

/**
 * Whether a mesh can be copied to float32 and unsigned integers without changing any value. The
 * kernel can then check it, fit its boxes and answer queries on it without TypeScript.
 */
export function isFloat32(primitives: Primitives): boolean {
  if (primitives.kind === 'custom') return false;
  const { positions, indices } = primitives;
  const hasFloat32Positions = positions instanceof Float32Array || areFloat32Values(primitives);
  return hasFloat32Positions && (!indices || areUnsigned(indices));
}

function areFloat32Values({ positions, dimensions }: MeshPrimitives): boolean {
  let extent = 0;
  let size = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = axis; at < positions.length; at += dimensions) {
      const value = positions[at];
      if (typeof value !== 'number' || Math.fround(value) !== value) return false;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    extent = Math.max(extent, -low, high);
    size = Math.max(size, high - low);
  }
  return extent <= FAR_FROM_ZERO * size && extent < Infinity;
}

function areUnsigned(indices: ArrayLike<number>): boolean {
  if ([Uint32Array, Uint16Array, Uint8Array].some((type) => indices instanceof type)) return true;
  for (let at = 0; at < indices.length; at++) {
    if (typeof indices[at] !== 'number' || indices[at] >>> 0 !== indices[at]) return false;
  }
  return true;
}
