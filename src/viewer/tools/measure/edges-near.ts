import type { Vec3 } from 'boxwood-bvh';
import { resolutionOf, type SectionLoop } from 'boxwood-bvh/analysis';
import { outlineCorners, type SnapEdge } from 'boxwood-bvh/plan';
import { Vector2, type Ray } from 'three';
import type { Pointer } from '../../stage/pointer.js';
import type { Viewer } from '../../viewer.js';
import { instanceOf } from '../../workspace/cap-at.js';
import { isCulled, rayThrough, pickAt } from '../../workspace/pick-at.js';
import { nearestToRay } from '../../workspace/pick-line-or-point.js';
import { sectionOf } from '../../workspace/section-of.js';
import { MeshFeatures, sidesOfPrimitive } from './mesh-features.js';

export interface ModelEdge extends SnapEdge {
  instance: number;
  /** How far the surface bends there, in radians: see {@link MeshFeatures.bendAt}. */
  bend(): number;
}

/** Rays on a ring around the pointer find a silhouette from outside it. */
const RING_RAYS = 8;
const RING_PIXELS = 7;
/**
 * How many primitives around each hit are searched. The triangle that a ray hits may be a sliver
 * that has no side on the edge.
 */
const NEIGHBOURS = 8;

const cornersOfLoop = new WeakMap<SectionLoop, Set<Vec3>>();

/** The sides of the primitives within `reach` pixels of the pointer, and those of the cut. */
export function edgesNear(viewer: Viewer, pointer: Pointer, reach: number): ModelEdge[] {
  const { tree } = viewer.workspace;
  const viewRay = rayThrough(viewer.stage.camera, pointer);
  const resolution = resolutionOf(tree);
  const features = new MeshFeatures(tree, resolution);
  const onModel = primitivesNear(viewer, pointer, reach).flatMap((id) =>
    sidesOfPrimitive(tree.corners(id)).map((ends) => ({
      ends,
      nearest: nearestToRay(ends, viewRay).point.toArray(),
      instance: tree.locate(id).instance,
      bend: () => features.bendAt(ends),
      hasCornerAt: (end: Vec3) => features.isCorner(end),
    })),
  );
  return [...outlineEdges(viewer, viewRay, resolution), ...onModel];
}

function outlineEdges({ workspace }: Viewer, viewRay: Ray, resolution: number): ModelEdge[] {
  return (sectionOf(workspace)?.loops ?? []).flatMap((loop) => {
    const { points, closed } = loop;
    const instance = instanceOf(workspace, loop);
    const hasCornerAt = (end: Vec3): boolean => {
      if (!cornersOfLoop.has(loop)) {
        cornersOfLoop.set(loop, new Set(outlineCorners(points, closed, resolution)));
      }
      return cornersOfLoop.get(loop)!.has(end);
    };
    const sides = points.map((point, at) => [points.at(at - 1)!, point]).slice(closed ? 0 : 1);
    const bend = (): number => Math.PI;
    return sides.map((ends) => ({
      ends,
      nearest: nearestToRay(ends, viewRay).point.toArray(),
      instance,
      bend,
      hasCornerAt,
    }));
  });
}

function primitivesNear(viewer: Viewer, pointer: Pointer, reach: number): number[] {
  const { stage, workspace } = viewer;
  const { clientWidth, clientHeight } = stage.canvas;
  const ring = Array.from({ length: RING_RAYS }, (_, step) => {
    const angle = (2 * Math.PI * step) / RING_RAYS;
    const { x, y } = new Vector2(2 * RING_PIXELS, 0).rotateAround(new Vector2(), angle);
    return { x: pointer.x + x / clientWidth, y: pointer.y + y / clientHeight };
  });
  const hits = [pointer, ...ring].flatMap((place) => pickAt(viewer, place) ?? []);
  const viewRay = rayThrough(stage.camera, pointer);
  const neighbours = hits
    .flatMap(({ point }) => {
      const maxDistance = reach * stage.pixelSize(point);
      return workspace.tree.kNearest(point, NEIGHBOURS, { maxDistance });
    })
    .filter(({ id }) => workspace.tree.corners(id).length < 3 || !isCulled(workspace, id, viewRay));
  return [...new Set([...hits, ...neighbours].map(({ id }) => id))];
}
