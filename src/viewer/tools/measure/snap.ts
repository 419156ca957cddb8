import { sphere, type Vec3 } from 'boxwood-bvh';
import type { SectionLoop } from 'boxwood-bvh/analysis';
import { Triangle, Vector2, Vector3, type Ray } from 'three';
import { piecesOf } from '../../stage/cut-faces.js';
import { sidesOfPolygon } from '../../stage/marks.js';
import type { Pointer } from '../../stage/pointer.js';
import type { Viewer } from '../../viewer.js';
import { keptSide } from '../../workspace/cut.js';
import { faceNormal, lineOfSight, pickAt, type PickHit } from '../../workspace/pick-at.js';
import { capsOf, sectionOf } from '../../workspace/section-of.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface Snap {
  kind: 'Vertex' | 'Edge' | 'Face';
  point: Vec3;
  instance: number;
  /** The ends of the edge that it is on. */
  edge?: Vec3[];
}

/** In CSS pixels. */
const VERTEX_REACH = 10;
const EDGE_REACH = 7;
/** Rays on a ring around the pointer find the corners of an outline from outside it. */
const RING_RAYS = 8;
/** Faces whose normals agree better than this are one flat face, and the edge between is no edge. */
const FLAT = Math.cos(1e-3);

/** What is drawn near the pointer: a vertex if there is one, else an edge, else the surface. */
export function snapAt(viewer: Viewer, pointer: Pointer): Snap | null {
  const { stage, workspace } = viewer;
  const sight = lineOfSight(stage.camera, pointer);
  const onScreen = stage.toScreen(sight.at(stage.camera.far / 4, new Vector3()).toArray());
  const within = (reach: number, snaps: Snap[]): Snap[] =>
    snaps
      .map((snap) => ({ snap, pixels: stage.toScreen(snap.point).distanceTo(onScreen) }))
      .filter(({ pixels }) => pixels <= reach)
      .sort((a, b) => a.pixels - b.pixels)
      .map(({ snap }) => snap);

  const loops = cutPlaneAt(viewer, sight) ? sectionOf(workspace)!.loops : [];
  const onOutline = loops.flatMap((loop) =>
    snapsOn(loop.points, piecesOf(loop), instanceOf(workspace, loop), sight),
  );
  const kept = workspace.cut && keptSide(workspace.cut);
  const onModel = (capAt(viewer, sight) ? [] : hitsAround(viewer, pointer))
    .flatMap(({ corners, instance }) => snapsOn(corners, sidesOfPolygon(corners), instance, sight))
    .filter(({ point }) => !kept || kept.distanceToPoint(new Vector3(...point)) >= 0);
  const snaps = [...onOutline, ...onModel];
  return (
    within(VERTEX_REACH, snaps).find(({ edge }) => !edge) ??
    within(EDGE_REACH, snaps).find(({ edge }) => edge && isCrease(viewer, edge)) ??
    faceAt(viewer, pointer)
  );
}

/** The surface right under the pointer, which may be the face of a cut. */
export function faceAt(viewer: Viewer, pointer: Pointer): Snap | null {
  const hit = capAt(viewer, lineOfSight(viewer.stage.camera, pointer)) ?? pickAt(viewer, pointer);
  return hit && { kind: 'Face', point: hit.point, instance: hit.instance };
}

/** The corners, and the point of each edge that is nearest to the line of sight. */
function snapsOn(corners: Vec3[], ends: Vec3[], instance: number, sight: Ray): Snap[] {
  const onEdges = Array.from({ length: ends.length / 2 }, (_, at): Snap => {
    const edge = ends.slice(2 * at, 2 * at + 2);
    const point = new Vector3();
    sight.distanceSqToSegment(new Vector3(...edge[0]), new Vector3(...edge[1]), undefined, point);
    return { kind: 'Edge', point: point.toArray(), instance, edge };
  });
  return [...corners.map((point): Snap => ({ kind: 'Vertex', point, instance })), ...onEdges];
}

/** Where the line of sight meets a filled face of the cut. The smallest of them is drawn on top. */
function capAt(viewer: Viewer, sight: Ray): { point: Vec3; instance: number } | null {
  const { workspace } = viewer;
  const point = cutPlaneAt(viewer, sight);
  if (!point) return null;
  const target = new Vector3(...point);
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
  return cap ? { point, instance: instanceOf(workspace, cap.outline) } : null;
}

/** Of a loop that runs over several instances, one of them. */
function instanceOf({ tree }: Workspace, { instance, points }: SectionLoop): number {
  return instance < 0 ? tree.closestPoint(points[0])!.instance : instance;
}

/** Where the line of sight comes through the cut from the side that is removed, if it does. */
function cutPlaneAt({ workspace: { cut } }: Viewer, sight: Ray): Vec3 | null {
  if (!cut || keptSide(cut).distanceToPoint(sight.origin) >= 0) return null;
  return sight.intersectPlane(keptSide(cut), new Vector3())?.toArray() ?? null;
}

/** The pick at the pointer, and then those around it. */
function hitsAround(viewer: Viewer, pointer: Pointer): PickHit[] {
  const { clientWidth, clientHeight } = viewer.stage.canvas;
  const ring = Array.from({ length: RING_RAYS }, (_, step) => {
    const { x, y } = new Vector2(2 * EDGE_REACH, 0).rotateAround(
      new Vector2(),
      (2 * Math.PI * step) / RING_RAYS,
    );
    return { x: pointer.x + x / clientWidth, y: pointer.y + y / clientHeight };
  });
  return [pointer, ...ring].flatMap((place) => pickAt(viewer, place) ?? []);
}

/** False for a diagonal of a flat face, which the user cannot see. */
function isCrease({ workspace }: Viewer, [from, to]: Vec3[]): boolean {
  const { tree } = workspace;
  const has = (id: number, end: Vec3): boolean =>
    tree.corners(id).some((at) => String(at) === String(end));
  const faces = tree
    .intersectedIds(sphere(from, 0))
    .filter((id) => tree.corners(id).length === 3 && has(id, from) && has(id, to));
  if (faces.length !== 2) return true;
  return Math.abs(faceNormal(workspace, faces[0]).dot(faceNormal(workspace, faces[1]))) < FLAT;
}
