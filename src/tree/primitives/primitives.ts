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
