import type { Vec3 } from 'boxwood-bvh';
import { resolutionOf } from 'boxwood-bvh/analysis';
import { findSnap, type SnapOptions } from 'boxwood-bvh/plan';
import { MathUtils, Vector3 } from 'three';
import type { Pointer } from '../../stage/pointer.js';
import type { Viewer } from '../../viewer.js';
import { capAt } from '../../workspace/cap-at.js';
import { keptSide } from '../../workspace/cut.js';
import { rayThrough, pickAt, pickSurface } from '../../workspace/pick-at.js';
import { edgesNear, type ModelEdge } from './edges-near.js';

export interface MeasureSnap {
  kind: 'Vertex' | 'Edge, straight across' | 'Edge' | 'Face';
  point: Vec3;
  instance: number;
  /** The ends of the edge that it is on. */
  edge?: Vec3[];
}

const KINDS = { corner: 'Vertex', perpendicular: 'Edge, straight across', edge: 'Edge' } as const;

/** In CSS pixels. */
const REACH = 10;
/** An edge that bends less than this only separates two facets of a curved surface. */
const SHARP_BEND = MathUtils.degToRad(20);
/** In CSS pixels. A surface that is no further in front of a point is the one that it lies on. */
const DEPTH_SLACK = 0.05;

/** The feature that the user sees near the pointer or, failing that, the surface under it. */
export function snapAt(
  viewer: Viewer,
  pointer: Pointer,
  { from, isOnArc }: Pick<SnapOptions<ModelEdge>, 'from' | 'isOnArc'> = {},
): MeasureSnap | null {
  const { stage, workspace } = viewer;
  const edges = edgesNear(viewer, pointer, REACH);
  const resolution = resolutionOf(workspace.tree);
  const distanceToPointer = (point: Vec3): number => {
    const { x, y, z } = new Vector3(...point).project(stage.camera);
    const { clientWidth, clientHeight } = stage.canvas;
    if (Math.abs(z) > 1) return Infinity;
    return Math.hypot((x - pointer.x) * clientWidth, (y - pointer.y) * clientHeight) / 2;
  };
  const depthOf = (point: Vec3): number =>
    -new Vector3(...point).applyMatrix4(stage.camera.matrixWorldInverse).z;
  const optionsFor = (minBend: number): SnapOptions<ModelEdge> => ({
    distanceToPointer,
    reach: REACH,
    resolution,
    from,
    isInFront: (point, other) => depthOf(other) - depthOf(point) > REACH * stage.pixelSize(point),
    isVisible: (point, edge) => edge.bend() > minBend && isUnoccluded(viewer, point, resolution),
  });

  // Sharp edges come first, so that the rim of a hole wins over the facets of its wall.
  const snap =
    findSnap(edges, { ...optionsFor(SHARP_BEND), isOnArc }) ?? findSnap(edges, optionsFor(0));
  if (!snap) return faceAt(viewer, pointer);
  const { kind, point, edge } = snap;
  const ends = kind === 'corner' ? undefined : edge.ends;
  return { kind: KINDS[kind], point, instance: edge.instance, edge: ends };
}

/** The surface right under the pointer, which may be the face of a cut. */
export function faceAt(viewer: Viewer, pointer: Pointer): MeasureSnap | null {
  const viewRay = rayThrough(viewer.stage.camera, pointer);
  const hit = capAt(viewer.workspace, viewRay) ?? pickAt(viewer, pointer);
  return hit && { kind: 'Face', point: hit.point, instance: hit.instance };
}

/** Whether a point is neither cut away nor behind something that is drawn. */
function isUnoccluded(viewer: Viewer, point: Vec3, resolution: number): boolean {
  const { stage, workspace } = viewer;
  const place = new Vector3(...point);
  if (workspace.cut && keptSide(workspace.cut).distanceToPoint(place) < -resolution) return false;
  const viewRay = rayThrough(stage.camera, place.clone().project(stage.camera));
  const front = capAt(workspace, viewRay) ?? pickSurface(viewer, viewRay);
  if (!front) return true;
  const depth = place.sub(new Vector3(...front.point)).dot(viewRay.direction);
  return depth <= Math.max(resolution, DEPTH_SLACK * stage.pixelSize(point));
}
