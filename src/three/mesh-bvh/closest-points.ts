import { Vector3, type Matrix4 } from 'three';
import { blankVector, type Vec3 } from '../../geometry/vector.js';
import { closestPair } from '../../index.js';
import type { FaceTree } from './face-tree.js';

/** A closest point, and the face that it is on. */
export interface HitPointInfo {
  point: Vector3;
  distance: number;
  faceIndex: number;
}

type Target = Partial<HitPointInfo>;

const from = /* @__PURE__ */ blankVector();

export function closestToPoint(
  faces: FaceTree,
  point: Vector3,
  target: Target,
  maxDistance: number,
): HitPointInfo | null {
  const options = maxDistance === Infinity ? undefined : { maxDistance };
  const hit = faces.tree.closestPoint(point.toArray(from), options);
  return hit && fill(target, hit.point, hit.distance, faces.faceOf(hit.id));
}

/** Each target gets its point and its distance in its own tree's coordinates. */
export function closestToTree(
  faces: FaceTree,
  other: FaceTree,
  otherToLocal: Matrix4,
  [target, otherTarget]: [Target, Target | undefined],
  maxDistance: number,
): HitPointInfo | null {
  const placed = { tree: other.tree, matrix: otherToLocal.elements };
  const pair = closestPair(faces.tree, placed, { maxDistance });
  if (!pair) return null;
  const { ids, points, distance } = pair;
  if (otherTarget) {
    const toOther = otherToLocal.clone().invert();
    const [own, point] = points.map((each) => new Vector3(...each).applyMatrix4(toOther));
    fill(otherTarget, point.toArray(), point.distanceTo(own), other.faceOf(ids[1]));
  }
  return fill(target, points[0], distance, faces.faceOf(ids[0]));
}

function fill(target: Target, point: Vec3, distance: number, faceIndex: number): HitPointInfo {
  target.point = (target.point ?? new Vector3()).fromArray(point);
  target.distance = distance;
  target.faceIndex = faceIndex;
  return target as HitPointInfo;
}
