// Code that is written for three-mesh-bvh, to be run unchanged on either package's `MeshBVH`.

import { Box3, DoubleSide, Line3, Ray, Vector3 } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';
import type { Model } from '../model.js';
import { closestByPeer } from '../races/point-races.js';
import { answers } from '../races/race.js';
import { castByPeer } from '../races/ray-races.js';
import type { Workload } from '../races/workload.js';
import { lassoByShapecast, lassosOf } from './lasso.js';
import { cutByShapecast, cutsOf } from './mesh-tasks.js';
import { sculptByShapecast, strokesOf } from './sculpt.js';
import type { Contender } from './task.js';

/** Makes the queries once, and then a contender for each tree. */
type Recipe = (workload: Workload, model: Model) => (bvh: MeshBVH) => Contender;

const each = (ask: (bvh: MeshBVH) => Float64Array) => (bvh: MeshBVH) => () => ask(bvh);

function countHits(rays: Float64Array): (bvh: MeshBVH) => Float64Array {
  const ray = new Ray();
  return (bvh) =>
    answers(rays.length / 6, (index) => {
      ray.origin.fromArray(rays, 6 * index);
      ray.direction.fromArray(rays, 6 * index + 3);
      return bvh.raycast(ray, DoubleSide).length;
    });
}

/** Capsules that stand on the surface. The answer is how far each must be pushed, at most. */
function pushCapsules(workload: Workload): (bvh: MeshBVH) => Float64Array {
  const radius = workload.diagonal / 200;
  const segments = Array.from({ length: 1000 }, () => {
    const up = workload.direction();
    const foot = workload.someVertex().addScaledVector(up, 0.8 * radius);
    return new Line3(foot, foot.clone().addScaledVector(up, 2 * radius));
  });
  const [bounds, onTriangle, onSegment] = [new Box3(), new Vector3(), new Vector3()];
  return (bvh) =>
    answers(segments.length, (index) => {
      const segment = segments[index];
      bounds
        .makeEmpty()
        .expandByPoint(segment.start)
        .expandByPoint(segment.end)
        .expandByScalar(radius);
      let depth = 0;
      bvh.shapecast({
        intersectsBounds: (box) => box.intersectsBox(bounds),
        intersectsTriangle(triangle) {
          const distance = triangle.closestPointToSegment(segment, onTriangle, onSegment);
          depth = Math.max(depth, radius - distance);
        },
      });
      return depth;
    });
}

const sculpting =
  (byTriangle: boolean): Recipe =>
  (workload) => {
    const strokes = strokesOf(workload);
    return (bvh) => sculptByShapecast(bvh, strokes, byTriangle);
  };

export const RECIPES: Record<string, Recipe> = {
  raycastFirst: (workload) => each(castByPeer(workload.rays(20_000))),
  'raycast, all hits': (workload) => each(countHits(workload.rays(10_000))),
  'closestPointToPoint, in the box': (workload) => each(closestByPeer(workload.pointsInBox(2000))),
  'closestPointToPoint, near the surface': (workload) =>
    each(closestByPeer(workload.pointsNearSurface(5000))),
  'shapecast: lasso'(workload) {
    const lassos = lassosOf(workload);
    return (bvh) => lassoByShapecast(bvh, lassos);
  },
  'shapecast: capsule': (workload) => each(pushCapsules(workload)),
  'shapecast: sculpt stroke, by triangles': sculpting(true),
  'shapecast: sculpt stroke, by ranges': sculpting(false),
  'shapecast: cut edges'(workload, model) {
    const cuts = cutsOf(workload);
    const buffer = new Float32Array(2 * model.indices.length);
    return (bvh) => cutByShapecast(bvh, cuts, buffer);
  },
};
