import { determinant } from '../../../geometry/matrix.js';
import { addTo } from '../../../geometry/multimap.js';
import { vectorAt } from '../../../geometry/position-table.js';
import { dot, type Vec3 } from '../../../geometry/vector.js';
import type { AabbTree } from '../../../tree/aabb-tree.js';
import type { Instance } from '../../../tree/scene-tree.js';
import { residueOf } from '../../../tree/surface/surface.js';

/** An instance, and the distance that it is judged to. */
export interface JudgedPart {
  part: Instance;
  weld: number;
}

/** With fewer faces or fewer copies, sharing a check saves nothing. */
const LEAST_FACES = 64;
const LEAST_COPIES = 3;
/** Proportions and angles that agree to this count as one shape. Exporters often round scales. */
const SHAPE_STEP = 2 ** -7;
/** Under a shear that leaves less of a cube's volume, that step would change the shape too much. */
const LEAST_VOLUME = 1 / 4;

/**
 * Groups the instances that are one mesh in one shape: they differ by little but a rotation, an offset
 * and an even scale. Those that are judged to within float64 rounding are left out, since their faults
 * depend on how each placement rounds.
 */
export function findCopies(parts: JudgedPart[]): JudgedPart[][] {
  const groups = new Map<AabbTree, Map<string, JudgedPart[]>>();
  for (const judged of parts) {
    const { part, weld } = judged;
    const shape = part.tree.size >= LEAST_FACES && weld > 16 * residueOf(part) && shapeOf(part);
    if (!shape) continue;
    if (!groups.has(part.tree)) groups.set(part.tree, new Map());
    addTo(groups.get(part.tree)!, shape, judged);
  }
  const all = [...groups.values()].flatMap((shapes) => [...shapes.values()]);
  return all.filter((copies) => copies.length >= LEAST_COPIES);
}

/** The proportions of a matrix's axes, the cosines between them, and whether it mirrors. */
function shapeOf({ matrix }: Instance): string | null {
  const axes = [0, 4, 8].map((at): Vec3 => vectorAt(matrix.subarray(at), 0));
  const lengths = axes.map((axis) => Math.hypot(...axis));
  const volume = determinant(matrix) / (lengths[0] * lengths[1] * lengths[2]);
  if (!(Math.abs(volume) > LEAST_VOLUME)) return null;
  const measures = axes.flatMap((axis, at) => {
    const next = (at + 1) % 3;
    const cosine = dot(axis, axes[next]) / (lengths[at] * lengths[next]);
    return [Math.log(lengths[next] / lengths[at]), cosine];
  });
  return [volume < 0, ...measures.map((measure) => Math.round(measure / SHAPE_STEP))].join();
}
