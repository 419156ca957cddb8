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

/** Whether the arrays' types guarantee float32 coordinates and indices that are whole and not negative. */
export function isFloat32(primitives: Primitives): boolean {
  if (primitives.kind === 'custom') return false;
  const { positions, indices } = primitives;
  const isUnsigned = [Uint32Array, Uint16Array, Uint8Array].some((type) => indices instanceof type);
  return positions instanceof Float32Array && (!indices || isUnsigned);
}
