import type { Vec3 } from 'boxwood-bvh';
import { Vector3 } from 'three';
import { boxAround, diagonalOf } from '../stage/boxes.js';
import type { Viewer } from '../viewer.js';
import { faceNormal } from '../workspace/pick-at.js';

/** What stays in view around a spot, as a share of the models' size. */
const SURROUNDINGS = 0.06;

/** Frames some points, with enough around them to tell where they are. */
export function closeUp({ stage, workspace }: Viewer, points: Vec3[]): void {
  const whole = workspace.tree.bounds();
  if (whole) stage.frame(boxAround(points, SURROUNDINGS * diagonalOf(whole)));
}

/** Turns the camera to the front of the surface nearest to a point, and a little to one side. */
export function faceSurfaceAt({ stage, workspace }: Viewer, point: Vec3): void {
  const hit = workspace.tree.closestPoint(point);
  if (!hit || workspace.tree.corners(hit.id).length < 3) return;
  const normal = faceNormal(workspace, hit.id);
  const aside = new Vector3(0.6, 0.5, 0.4).projectOnPlane(normal);
  stage.rig.lookAgainst(normal.add(aside));
}
