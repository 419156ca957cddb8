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
import { freezePose } from './freeze-pose.js';
import { copiesOf, replaceObject, takeUpOrigin } from './place-objects.js';
import { originOf } from './recentre-far-meshes.js';

type Change = () => void;

/** Float32 moves what lies this many times its own size from zero by a thousandth of that size. */
const SHAKY = 2 ** 14;
/** More objects than this for one node would cost too many draw calls. */
const MOST_COPIES = 4096;

/**
 * The changes that would take map coordinates out of the float32 matrices of bones and GPU
 * instances, where they make a mesh jitter. Nothing moves in the world. The caller makes them, and
 * follows them with `recentreFarMeshes`.
 */
export function planSteadying({ root, faces }: LoadedScene): Change[] {
  root.updateMatrixWorld();
  return drawablesUnder(root).flatMap((object) => {
    if (!object.geometry.hasAttribute('position')) return [];
    if (object instanceof InstancedMesh) return planForInstances(object as InstancedMesh) ?? [];
    return object instanceof SkinnedMesh ? (planForSkin(object as SkinnedMesh, faces) ?? []) : [];
  });
}

const vertexBoxOf = ({ geometry }: Mesh): Box3 =>
  new Box3().setFromBufferAttribute(geometry.attributes.position as BufferAttribute);

const placeOf = (matrix: Matrix4): Vector3 => new Vector3().setFromMatrixPosition(matrix);

/** Bones take the vertices to world coordinates, so both must be near zero. */
function planForSkin(mesh: SkinnedMesh, faces: LoadedScene['faces']): Change | null {
  mesh.computeBoundingBox();
  const { geometry, boundingBox, matrixWorld } = mesh;
  const inWorld = boundingBox!.clone().applyMatrix4(matrixWorld);
  if (!originOf(inWorld) && !originOf(vertexBoxOf(mesh))) return null;
  return () => {
    const frozen = freezePose(mesh, boundingBox!.getCenter(new Vector3()));
    if (faces.has(geometry)) faces.set(frozen.geometry, faces.get(geometry)!);
  };
}

function planForInstances(mesh: InstancedMesh): Change | null {
  const { count } = mesh;
  if (count === 0) return null;
  const matrices = Array.from({ length: count }, (_, at) => mesh.getMatrixAt(at, new Matrix4()));
  const box = vertexBoxOf(mesh);
  const places = new Box3().setFromPoints(matrices.map(placeOf));
  const steadyReach = SHAKY * box.min.distanceTo(box.max) * matrices[0].getMaxScaleOnAxis();

  const shareNoOrigin = originOf(box) || places.min.distanceTo(places.max) > steadyReach;
  if (shareNoOrigin && count <= MOST_COPIES) return () => separate(mesh, matrices);
  const origin = places.min.length() > steadyReach && originOf(places, 1);
  if (!origin) return null;
  return () => {
    matrices.forEach((matrix, at) => {
      mesh.setMatrixAt(at, matrix.setPosition(placeOf(matrix).sub(origin)));
    });
    takeUpOrigin(mesh, origin);
  };
}

/** An object's own matrix is float64. */
function separate(mesh: InstancedMesh, matrices: Matrix4[]): void {
  const original = new Mesh(mesh.geometry, mesh.material as MeshStandardMaterial);
  original.name = mesh.name;
  const group = copiesOf(original, matrices);
  if (mesh.instanceColor) {
    (group.children as (typeof original)[]).forEach((copy, at) => {
      copy.material = copy.material.clone();
      copy.material.color.multiply(mesh.getColorAt(at, new Color()));
    });
  }
  replaceObject(mesh, group);
}
