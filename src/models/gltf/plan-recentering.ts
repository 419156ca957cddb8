import {
  Box3,
  Color,
  InstancedMesh,
  Matrix4,
  Mesh,
  SkinnedMesh,
  Vector3,
  type BufferAttribute,
  type MeshStandardMaterial,
} from 'three';
import type { LoadedScene } from '../loaded-scene.js';
import { drawablesUnder } from '../scene-resources.js';
import { bakePose } from './bake-pose.js';
import { instancesAsObjects, replaceObject, addOriginToMatrix } from './place-objects.js';
import { farOriginOf } from './recenter-far-meshes.js';

type Change = () => void;

/**
 * At this many times its own size from zero, float32 moves an object by a thousandth of its size.
 */
const JITTER_RATIO = 2 ** 14;
/** More objects than this for one node would cost too many draw calls. */
const MAX_SEPARATE_INSTANCES = 4096;

/**
 * Plans how to move map coordinates out of the float32 matrices of bones and GPU instances, where
 * they make a mesh jitter. Nothing moves in the world. The changes are returned, not applied, so
 * that the caller can take the fingerprint first. Call `recenterFarMeshes` after applying them.
 */
export function planRecentering({ root, fileData }: LoadedScene): Change[] {
  root.updateMatrixWorld();
  return drawablesUnder(root).flatMap((object) => {
    if (!object.geometry.hasAttribute('position')) return [];
    if (object instanceof InstancedMesh) return planForInstances(object as InstancedMesh) ?? [];
    if (object instanceof SkinnedMesh) return planForSkin(object as SkinnedMesh, fileData) ?? [];
    return [];
  });
}

const vertexBoxOf = ({ geometry }: Mesh): Box3 =>
  new Box3().setFromBufferAttribute(geometry.attributes.position as BufferAttribute);

const translationOf = (matrix: Matrix4): Vector3 => new Vector3().setFromMatrixPosition(matrix);

/** Skinning runs in float32, so a mesh is baked if it is far from zero either at rest or posed. */
function planForSkin(mesh: SkinnedMesh, fileData: LoadedScene['fileData']): Change | null {
  mesh.computeBoundingBox();
  const { geometry, boundingBox, matrixWorld } = mesh;
  const inWorld = boundingBox!.clone().applyMatrix4(matrixWorld);
  if (!farOriginOf(inWorld) && !farOriginOf(vertexBoxOf(mesh))) return null;
  return () => {
    const baked = bakePose(mesh, boundingBox!.getCenter(new Vector3()));
    if (fileData.has(geometry)) fileData.set(baked.geometry, fileData.get(geometry)!);
  };
}

function planForInstances(mesh: InstancedMesh): Change | null {
  const { count } = mesh;
  if (count === 0) return null;
  const matrices = Array.from({ length: count }, (_, at) => mesh.getMatrixAt(at, new Matrix4()));
  const box = vertexBoxOf(mesh);
  const translations = new Box3().setFromPoints(matrices.map(translationOf));
  const jitterDistance =
    JITTER_RATIO * box.min.distanceTo(box.max) * matrices[0].getMaxScaleOnAxis();

  const needsOwnOrigins =
    farOriginOf(box) || translations.min.distanceTo(translations.max) > jitterDistance;
  if (needsOwnOrigins && count <= MAX_SEPARATE_INSTANCES)
    return () => separateInstances(mesh, matrices);
  const origin = translations.min.length() > jitterDistance && farOriginOf(translations, 1);
  if (!origin) return null;
  return () => {
    matrices.forEach((matrix, at) => {
      mesh.setMatrixAt(at, matrix.setPosition(translationOf(matrix).sub(origin)));
    });
    addOriginToMatrix(mesh, origin);
  };
}

/** Replaces GPU instances with separate objects, whose matrices are float64. */
function separateInstances(mesh: InstancedMesh, matrices: Matrix4[]): void {
  const original = new Mesh(mesh.geometry, mesh.material as MeshStandardMaterial);
  original.name = mesh.name;
  const group = instancesAsObjects(original, matrices);
  if (mesh.instanceColor) {
    (group.children as (typeof original)[]).forEach((copy, at) => {
      copy.material = copy.material.clone();
      copy.material.color.multiply(mesh.getColorAt(at, new Color()));
    });
  }
  replaceObject(mesh, group);
}
