import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import { blankCorners, boxOfCorners } from '../../geometry/corners.js';
import { vectorAt } from '../../geometry/position-table.js';
import { blankVector, negate, type Vec3 } from '../../geometry/vector.js';
import { EdgeKind, NO_RING, kindOfEdge } from './edge-rings.js';
import { areaNormal, faceOfEdge, readFace, type WeldedMesh } from './welded-mesh.js';

/** Faces connected by edges that have exactly two faces. Only such edges can pass on an orientation. */
export interface Patch {
  faces: number;
  openEdges: number;
  bounds: Box;
  area: number;
  /** Between the faces and `apex`. */
  volume: number;
  apex: Vec3;
  /** The sum of the area normals. They cancel on a closed surface, so this is what its holes span. */
  opening: Vec3;
}

export interface Patches {
  patches: Patch[];
  /** For each face, or -1 if it has collapsed. */
  patchOf: Int32Array;
  /** For each face, 1 if it is wound as most of its patch's area is, and otherwise -1. */
  facing: Int8Array;
}

export function findPatches(mesh: WeldedMesh, rings: Int32Array): Patches {
  const faceCount = rings.length / 3;
  const found = {
    patches: [] as Patch[],
    patchOf: new Int32Array(faceCount).fill(-1),
    facing: new Int8Array(faceCount).fill(1),
  };
  const queue = new Uint32Array(faceCount);
  for (let face = 0; face < faceCount; face++) {
    if (found.patchOf[face] >= 0 || rings[3 * face] === NO_RING) continue;
    const faces = flood(mesh, rings, face, queue, found);
    found.patches.push(measure(mesh, rings, faces, found.facing));
  }
  return found;
}

/** Returns the faces of the seed's patch, and flips each as needed to agree with the seed. */
function flood(
  mesh: WeldedMesh,
  rings: Int32Array,
  seed: number,
  queue: Uint32Array,
  { patches, patchOf, facing }: Patches,
): Uint32Array {
  let size = 0;
  patchOf[(queue[size++] = seed)] = patches.length;
  for (let at = 0; at < size; at++) {
    const face = queue[at];
    for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
      const neighbour = faceOfEdge(rings[edge]);
      if (patchOf[neighbour] >= 0) continue;
      const kind = kindOfEdge(mesh.faces, rings, edge);
      if (kind === EdgeKind.NonManifold) continue;
      facing[neighbour] = kind === EdgeKind.Sound ? facing[face] : -facing[face];
      patchOf[(queue[size++] = neighbour)] = patches.length;
    }
  }
  return queue.subarray(0, size);
}

const corners = blankCorners();
const normal = blankVector();
const faceBox = emptyBox();

/** Also orients the faces the way that most of their area is wound. */
function measure(
  mesh: WeldedMesh,
  rings: Int32Array,
  faces: Uint32Array,
  facing: Int8Array,
): Patch {
  const apex = vectorAt(mesh.positions, mesh.faces[3 * faces[0]]);
  const bounds = emptyBox();
  const opening: Vec3 = [0, 0, 0];
  let [openEdges, area, volume, agreement] = [0, 0, 0, 0];
  for (const face of faces) {
    const ownArea = areaNormal(readFace(mesh, face, corners), normal);
    boxOfCorners(corners, faceBox);
    growBox(bounds, faceBox.min, faceBox.max);
    for (let axis = 0; axis < 3; axis++) opening[axis] += facing[face] * normal[axis];
    for (let edge = 3 * face; edge < 3 * face + 3; edge++) if (rings[edge] === edge) openEdges++;
    area += ownArea;
    agreement += facing[face] * ownArea;
    volume += facing[face] * coneVolume(apex, corners[0], normal);
  }
  const patch = { faces: faces.length, openEdges, bounds, area, volume, apex, opening };
  if (agreement < 0) turnPatch(patch, faces, facing);
  return patch;
}

export function turnPatch(patch: Patch, faces: Iterable<number>, facing: Int8Array): void {
  for (const face of faces) facing[face] *= -1;
  patch.opening = negate(patch.opening);
  patch.volume *= -1;
}

/** The signed volume between a point and a face, given one corner of the face and its area normal. */
export const coneVolume = (apex: Vec3, corner: Vec3, normal: Vec3): number =>
  ((corner[0] - apex[0]) * normal[0] +
    (corner[1] - apex[1]) * normal[1] +
    (corner[2] - apex[2]) * normal[2]) /
  3;
