import { ray, type Counts, type Hit, type SceneHit, type Vec3 } from 'boxwood-bvh';
import {
  FrontSide,
  Matrix4,
  Ray,
  Triangle,
  Vector3,
  type Camera,
  type MeshStandardMaterial,
} from 'three';
import type { Pointer, UndoClick } from '../stage/pointer.js';
import type { Viewer } from '../viewer.js';
import { isCutOut } from './cut-outs.js';
import { keptRange } from './cut.js';
import { pickLineOrPoint } from './pick-line-or-point.js';
import type { Workspace } from './workspace.js';

/** A pick's result. Its distance is measured along the view ray, from the near plane. */
export interface PickHit extends SceneHit {
  /** In world coordinates: three of a triangle, two of a segment or one of a point. */
  corners: Vec3[];
  /** The work that the pick took. */
  counts: Counts;
}

/** What is drawn under the pointer: nothing hidden, cut away, culled or masked is picked. */
export function pickAt(viewer: Viewer, pointer: Pointer): PickHit | null {
  const { tree } = viewer.workspace;
  const counts = { nodes: 0, primitives: 0 };
  const viewRay = rayThrough(viewer.stage.camera, pointer);
  const surface = pickSurface(viewer, viewRay, counts);
  const found = pickLineOrPoint(viewer, viewRay, surface?.distance ?? Infinity, counts) ?? surface;
  return found && { ...found, ...tree.locate(found.id), corners: tree.corners(found.id), counts };
}

/** Selects the part under the pointer, or nothing. */
export function selectAt(viewer: Viewer, pointer: Pointer): UndoClick {
  const { workspace } = viewer;
  const { selection } = workspace;
  const hit = pickAt(viewer, pointer);
  workspace.select(hit && workspace.index.parts[hit.instance].object);
  return () => workspace.select(selection);
}

/** Makes the point under the pointer the middle of the view, and the centre of its orbit. */
export function orbitAbout(viewer: Viewer, pointer: Pointer): void {
  const hit = pickAt(viewer, pointer);
  if (hit) viewer.stage.rig.centreOn(hit.point);
}

/** The unit normal on the front of a triangle, which a mirroring matrix does not turn over. */
export function faceNormal({ tree }: Workspace, id: number): Vector3 {
  const [a, b, c] = tree.corners(id).map((corner) => new Vector3(...corner));
  const matrix = new Matrix4().fromArray(tree.instances[tree.locate(id).instance].matrix);
  const normal = Triangle.getNormal(a, b, c, new Vector3());
  return matrix.determinant() < 0 ? normal.negate() : normal;
}

/**
 * The ray through the pointer. It is formed in view space, so its direction stays accurate far from
 * zero.
 */
export function rayThrough(camera: Camera, { x, y }: Pointer): Ray {
  const inView = (z: number): Vector3 =>
    new Vector3(x, y, z).applyMatrix4(camera.projectionMatrixInverse);
  return new Ray(inView(-1), inView(0).sub(inView(-1))).applyMatrix4(camera.matrixWorld);
}

/** Whether a triangle has a one-sided material, and shows its back to `viewRay`. */
export function isCulled(workspace: Workspace, id: number, viewRay: Ray): boolean {
  const { instance, primitive } = workspace.tree.locate(id);
  const isOneSided = workspace.index.materialOf(instance, primitive).side === FrontSide;
  return isOneSided && faceNormal(workspace, id).dot(viewRay.direction) > 0;
}

/** The first triangle that is drawn along `viewRay`. */
export function pickSurface(viewer: Viewer, viewRay: Ray, counts?: Counts): Hit | null {
  const { workspace } = viewer;
  const { tree, cut } = workspace;
  const range = cut ? keptRange(viewRay, cut) : {};
  if (!range) return null;
  const holes = new Set<number>();
  const skip = (id: number): boolean => {
    if (holes.has(id)) return true;
    const { kind } = tree.instances[tree.locate(id).instance].tree.primitives;
    return kind !== 'triangles' || isCulled(workspace, id, viewRay);
  };
  const query = ray(viewRay.origin.toArray(), viewRay.direction.toArray());
  for (;;) {
    const hit = tree.firstIntersection(query, { ...range, skip, counts });
    if (!hit || !isHole(viewer, hit)) return hit;
    holes.add(hit.id);
  }
}

/** Wireframe and Normals draw every triangle whole. */
function isHole({ stage, workspace: { index } }: Viewer, hit: SceneHit): boolean {
  if (stage.shading !== 'Shaded') return false;
  const material = index.materialOf(hit.instance, hit.primitive) as MeshStandardMaterial;
  const { geometry } = index.parts[hit.instance].object;
  return isCutOut(stage.renderer, material, geometry, hit.primitive, hit.barycentric);
}
