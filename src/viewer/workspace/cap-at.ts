import type { Vec3 } from 'boxwood-bvh';
import type { SectionLoop } from 'boxwood-bvh/analysis';
import { Triangle, Vector3, type Ray } from 'three';
import { keptSide } from './cut.js';
import { capsOf } from './section-of.js';
import type { Workspace } from './workspace.js';

/**
 * Where a line of sight from the removed side meets a filled face of the cut. The smallest of the
 * faces there is drawn on top.
 */
export function capAt(workspace: Workspace, sight: Ray): { point: Vec3; instance: number } | null {
  const kept = workspace.cut && keptSide(workspace.cut);
  if (!kept || kept.distanceToPoint(sight.origin) >= 0) return null;
  const target = sight.intersectPlane(kept, new Vector3());
  if (!target) return null;
  const face = new Triangle();
  const cap = capsOf(workspace).findLast(({ points, indices }) =>
    indices.some((_, at) => {
      if (at % 3 > 0) return false;
      face.a.fromArray(points[indices[at]]);
      face.b.fromArray(points[indices[at + 1]]);
      face.c.fromArray(points[indices[at + 2]]);
      return face.containsPoint(target);
    }),
  );
  return cap ? { point: target.toArray(), instance: instanceOf(workspace, cap.outline) } : null;
}

/** The instance that a loop was cut from or, if it runs over several, one of them. */
export function instanceOf({ tree }: Workspace, { instance, points }: SectionLoop): number {
  return instance < 0 ? tree.closestPoint(points[0])!.instance : instance;
}
