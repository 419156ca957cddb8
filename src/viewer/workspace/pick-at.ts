import { frustum, ray, type Vec3 } from 'boxwood-bvh';
import { FrontSide, MathUtils, Matrix4, Plane, Ray, Triangle, Vector3, type Camera } from 'three';
import type { Pointer } from '../stage/pointer.js';
import type { Viewer } from '../viewer.js';
import type { Cut, Workspace } from './workspace.js';

interface Counts {
  nodes: number;
  primitives: number;
}

interface Found {
  id: number;
  point: Vec3;
  /** Along the line of sight, from the near plane. */
  distance: number;
  barycentric: number[];
}

export interface PickHit extends Found {
  instance: number;
  primitive: number;
  /** In world coordinates: three of a triangle, two of a segment or one of a point. */
  corners: Vec3[];
  /** The work that the pick took. */
  counts: Counts;
}

/** How near, in CSS pixels, the pointer must come to a line or a point. */
const REACH = 6;
/** Lines and points this near are all under the pointer, and the front one wins. */
const DRAWN_RADIUS = 2;

/** What is drawn under the pointer: nothing hidden, cut away or culled is picked. */
export function pickAt(viewer: Viewer, pointer: Pointer): PickHit | null {
  const { tree } = viewer.workspace;
  const counts = { nodes: 0, primitives: 0 };
  const sight = lineOfSight(viewer.stage.camera, pointer);
  const surface = pickSurface(viewer.workspace, sight, counts);
  const found = pickThin(viewer, pointer, sight, surface?.distance ?? Infinity, counts) ?? surface;
  return found && { ...found, ...tree.locate(found.id), corners: tree.corners(found.id), counts };
}

/** The unit normal on the front of a triangle, which a mirroring matrix does not turn over. */
export function faceNormal({ tree }: Workspace, id: number): Vector3 {
  const [a, b, c] = tree.corners(id).map((corner) => new Vector3(...corner));
  const matrix = new Matrix4().fromArray(tree.instances[tree.locate(id).instance].matrix);
  const normal = Triangle.getNormal(a, b, c, new Vector3());
  return matrix.determinant() < 0 ? normal.negate() : normal;
}

/** Its positive side is what the cut keeps. */
export function keptSide({ point, normal }: Cut): Plane {
  const inwards = new Vector3(...normal).normalize().negate();
  return new Plane().setFromNormalAndCoplanarPoint(inwards, new Vector3(...point));
}

/** Formed in view space, so that its direction is as good far from zero as near it. */
function lineOfSight(camera: Camera, { x, y }: Pointer): Ray {
  const inView = (z: number): Vector3 =>
    new Vector3(x, y, z).applyMatrix4(camera.projectionMatrixInverse);
  return new Ray(inView(-1), inView(0).sub(inView(-1))).applyMatrix4(camera.matrixWorld);
}

function pickSurface(workspace: Workspace, sight: Ray, counts: Counts): Found | null {
  const { tree, index, cut } = workspace;
  const range = cut ? keptRange(sight, keptSide(cut)) : { near: 0, far: Infinity };
  if (range.near > range.far) return null;
  const skip = (id: number): boolean => {
    const { instance, primitive } = tree.locate(id);
    if (tree.instances[instance].tree.primitives.kind !== 'triangles') return true;
    const isOneSided = index.materialOf(instance, primitive).side === FrontSide;
    return isOneSided && faceNormal(workspace, id).dot(sight.direction) > 0;
  };
  const query = ray(sight.origin.toArray(), sight.direction.toArray());
  const hit = tree.firstIntersection(query, { ...range, skip, counts });
  return hit && { ...hit, point: hit.point as Vec3 };
}

/** The stretch of `sight` on the positive side of `plane`. If there is none, near exceeds far. */
function keptRange(sight: Ray, plane: Plane): { near: number; far: number } {
  const height = plane.distanceToPoint(sight.origin);
  const climb = plane.normal.dot(sight.direction);
  if (climb > 0) return { near: Math.max(-height / climb, 0), far: Infinity };
  return { near: 0, far: height < 0 ? -1 : climb < 0 ? -height / climb : Infinity };
}

/** The line or point nearest to the pointer, among those not behind the surface. */
function pickThin(
  { stage, workspace }: Viewer,
  pointer: Pointer,
  sight: Ray,
  surfaceDistance: number,
  counts: Counts,
): Found | null {
  const { tree, cut } = workspace;
  const isThin = (instance: number): boolean =>
    tree.instances[instance].tree.primitives.kind !== 'triangles';
  if (!tree.instances.some(({ visible }, instance) => visible && isThin(instance))) return null;

  const kept = cut && keptSide(cut);
  const query = frustum(windowAround(stage.camera, stage.canvas, pointer).elements);
  let best: (Found & { pixels: number }) | null = null;
  for (const id of tree.intersectedIds(query, { counts })) {
    if (!isThin(tree.locate(id).instance)) continue;
    const found = nearestToSight(id, tree.corners(id), sight);
    const point = new Vector3(...found.point);
    const pixel = stage.pixelSize(found.point);
    const pixels = Math.max(sight.distanceToPoint(point) / pixel, DRAWN_RADIUS);
    // A line that lies on a surface is a little behind it where the pointer is off the line.
    const isHidden = found.distance > surfaceDistance + 2 * pixels * pixel;
    if (isHidden || (kept && kept.distanceToPoint(point) < 0)) continue;
    const isBetter = !best || (pixels - best.pixels || found.distance - best.distance) < 0;
    if (isBetter) best = { ...found, pixels };
  }
  return best;
}

/** The projection of a small square of the canvas. */
function windowAround(camera: Camera, canvas: HTMLElement, { x, y }: Pointer): Matrix4 {
  return new Matrix4()
    .makeScale(canvas.clientWidth / (2 * REACH), canvas.clientHeight / (2 * REACH), 1)
    .multiply(new Matrix4().makeTranslation(-x, -y, 0))
    .multiply(camera.projectionMatrix)
    .multiply(camera.matrixWorldInverse);
}

function nearestToSight(id: number, corners: Vec3[], sight: Ray): Found {
  const [start, end = start] = corners.map((corner) => new Vector3(...corner));
  const point = start.clone();
  const length = start.distanceTo(end);
  if (length > 0) sight.distanceSqToSegment(start, end, undefined, point);
  const along = length > 0 ? MathUtils.clamp(point.distanceTo(start) / length, 0, 1) : 0;
  const distance = point.clone().sub(sight.origin).dot(sight.direction);
  return { id, point: point.toArray(), distance, barycentric: [1 - along, along, 0] };
}
