import { boxHolds } from '../../geometry/box.js';
import { neighboursOf, ringContains, type Ring } from './rings.js';
import type { NodeTable } from './node-table.js';

/** How many edges of a ring are tried, to say whether it lies in another that it may touch. */
const PROBES = 7;
/** Rings whose areas differ by a smaller share coincide, as a shaft and its bore do. */
const SAME_AREA = 2 ** -30;

/**
 * Sets `holeIn`. A ring in another is a hole, and one in a hole is solid again, unless winding
 * shows it to be a second solid that is sunk into the first.
 *
 * @param rings Largest first.
 * @param isWoundAlike Takes a pass over the part's mesh, so it is asked only where it decides.
 */
export function findHoles(
  table: NodeTable,
  rings: Ring[],
  isWoundAlike: (part: number) => boolean,
): void {
  const neighbours = neighboursOf(rings);
  for (const ring of rings) {
    const around = neighbours.get(ring)!.filter((other) => surrounds(table, other, ring));
    around.sort((a, b) => a.area - b.area);
    const outer = around.find(({ part }) => part === ring.part) ?? around[0];
    if (!outer) continue;

    const likeness = ring.winding * outer.winding;
    const alternates =
      outer.part === ring.part
        ? likeness <= 0 || (ring.part >= 0 && !isWoundAlike(ring.part))
        : likeness < 0;
    if (alternates) ring.holeIn = outer.holeIn ? null : outer;
    else if (outer.part === ring.part) ring.holeIn = outer.holeIn;
  }
}

function surrounds(table: NodeTable, outer: Ring, { nodes, box, area }: Ring): boolean {
  if (area >= outer.area * (1 - SAME_AREA) || !boxHolds(outer.box, box.min, box.max)) return false;
  const { x, y } = table;
  let inside = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    const at = Math.floor((probe * nodes.length) / PROBES);
    const [from, to] = [nodes[at], nodes[(at + 1) % nodes.length]];
    if (ringContains(table, outer, (x[from] + x[to]) / 2, (y[from] + y[to]) / 2)) inside++;
  }
  return inside > PROBES / 2;
}
