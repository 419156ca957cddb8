import { Overlap, boxHolds, emptyBox, growBox, type Box } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { readCustomBox } from '../primitives/custom-primitives.js';
import type { TreeSource } from './tree-source.js';

/** The tight box around all primitives, or null if there are none. Few of them are read. */
export function tightBounds(source: TreeSource): Box | null {
  const bounds = emptyBox();
  const corners = blankCorners();
  source.walkOverlaps({
    locate: ({ min, max }) => (boxHolds(bounds, min, max) ? Overlap.Outside : Overlap.Crossing),
    visit(id) {
      if (source.custom) {
        const { min, max } = readCustomBox(source.custom, id, emptyBox());
        growBox(bounds, min, max);
      } else {
        for (const corner of source.readCorners(id, corners)) growBox(bounds, corner);
      }
      return false;
    },
  });
  return bounds.min[0] <= bounds.max[0] ? bounds : null;
}
