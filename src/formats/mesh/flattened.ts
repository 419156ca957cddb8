import { blankCorners } from '../../geometry/corners.js';
import { vectorAt } from '../../geometry/position-table.js';
import { hasArea } from '../../geometry/span.js';
import type { MeshPart } from '../mesh-file.js';
import type { PolygonSoup } from './polygon-soup.js';

/**
 * The triangles of a part that only rounding to float32 has left without area.
 *
 * @param examples For each vertex of the part, a place in the soup's corners that has it.
 */
export function findFlattened(
  soup: PolygonSoup,
  examples: Int32Array,
  { positions, indices }: Pick<MeshPart, 'positions' | 'indices'>,
): Uint32Array {
  const triangle = blankCorners();
  const flattened: number[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    for (let at = 0; at < 3; at++) vectorAt(positions, indices[first + at], triangle[at]);
    if (hasArea(triangle)) continue;
    for (let at = 0; at < 3; at++) {
      vectorAt(
        soup.positions.items,
        soup.corners.items[examples[indices[first + at]]],
        triangle[at],
      );
    }
    if (hasArea(triangle)) flattened.push(first / 3);
  }
  return Uint32Array.from(flattened);
}
