import { AabbTree, ray, triangles, type Vec3 } from 'boxwood-bvh';
import type { Cap, SectionLoop } from 'boxwood-bvh/analysis';
import { Vector3, type Ray } from 'three';
import { keptSide } from './cut.js';
import { capsOf } from './section-of.js';
import type { Workspace } from './workspace.js';

/** A tree over the triangles of some caps, and the cap of each triangle. */
const indexes = new WeakMap<Cap[], { tree: AabbTree; owners: Cap[] }>();

/**
 * Where a line of sight from the removed side meets a filled face of the cut. The smallest of the
 * faces there is drawn on top.
 */
export function capAt(
  workspace: Workspace,
  viewRay: Ray,
): { point: Vec3; instance: number } | null {
  const kept = workspace.cut && keptSide(workspace.cut);
  if (!kept || kept.distanceToPoint(viewRay.origin) >= 0) return null;
  const target = viewRay.intersectPlane(kept, new Vector3());
  if (!target) return null;
  const { tree, owners } = indexOf(capsOf(workspace));
  const ids = tree.intersectedIds(ray(viewRay.origin.toArray(), viewRay.direction.toArray()));
  if (ids.length === 0) return null;
  const { outline } = owners[Math.max(...ids)];
  return { point: target.toArray(), instance: instanceOf(workspace, outline) };
}

function indexOf(caps: Cap[]): { tree: AabbTree; owners: Cap[] } {
  if (!indexes.has(caps)) {
    const corners = caps.flatMap(({ points, indices }) => Array.from(indices, (at) => points[at]));
    const tree = AabbTree.build(triangles({ positions: Float64Array.from(corners.flat()) }));
    const owners = caps.flatMap((cap) => Array<Cap>(cap.indices.length / 3).fill(cap));
    indexes.set(caps, { tree, owners });
  }
  return indexes.get(caps)!;
}

/** The instance that a loop was cut from or, if it runs over several, one of them. */
export function instanceOf({ tree }: Workspace, { instance, points }: SectionLoop): number {
  return instance < 0 ? tree.closestPoint(points[0])!.instance : instance;
}
