import type { Vec3 } from 'boxwood-bvh';
import { Vector3 } from 'three';
import { boxAround, centreOf, diagonalOf } from '../stage/boxes.js';
import type { Viewer } from '../viewer.js';
import { faceNormal } from '../workspace/pick-at.js';
import { Viewpoints } from './viewpoints.js';

/** What stays in view around a spot at first, as a share of the models' size. */
const SURROUNDINGS = 0.06;
/** Within a room or a cavity, the camera comes closer by these factors until it fits. */
const APPROACH = [1, 1 / 2, 1 / 4, 1 / 8];

/**
 * Frames some points, from a side on which they can be seen and with enough around them to tell
 * where they are. The camera turns only if it has no good view of them as it is.
 */
export function closeUp({ stage, workspace }: Viewer, points: Vec3[]): void {
  const whole = workspace.tree.bounds();
  if (!whole || points.length === 0) return;
  const size = diagonalOf(whole);
  const viewpoints = new Viewpoints(workspace, points);
  const directionWith = (margin: number): Vector3 | null => {
    stage.frame(boxAround(points, margin));
    // An orthographic camera sees what is behind it too, so it has no place within a room.
    const distance = stage.rig.isOrthographic ? Infinity : stage.orbit.getDistance();
    return viewpoints.best(stage.rig.backwards(), distance);
  };

  for (const factor of APPROACH) {
    let margin = factor * SURROUNDINGS * size;
    const direction = directionWith(margin);
    if (!direction) continue;
    // A view of one flat face shows nothing, so the camera backs away until it has an edge in it.
    const isFeatureless = (): boolean => {
      const box = boxAround(points, margin);
      return viewpoints.seesOnePlane(centreOf(box), diagonalOf(box) / 3, direction);
    };
    while (margin < size && isFeatureless() && directionWith(2 * margin)) margin *= 2;
    stage.rig.lookFromDirection(directionWith(margin) ?? direction);
    return stage.frame(boxAround(points, margin));
  }
  // The place is within a solid, and its marks show through.
  stage.frame(boxAround(points, size / 4));
}

/** Turns the camera to the front of the surface nearest to a point, and a little to one side. */
export function faceSurfaceAt({ stage, workspace }: Viewer, point: Vec3): void {
  const hit = workspace.tree.closestPoint(point);
  if (!hit || workspace.tree.corners(hit.id).length < 3) return;
  const normal = faceNormal(workspace, hit.id);
  const aside = new Vector3(0.6, 0.5, 0.4).projectOnPlane(normal);
  stage.rig.lookFromDirection(normal.add(aside));
}
