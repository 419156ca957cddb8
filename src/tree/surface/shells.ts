import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { advance, type Vec3 } from '../../geometry/vector.js';
import type { JoinedMesh } from './close-seams.js';
import { NO_RING, forEachNonManifoldEdge } from './edge-rings.js';
import { coneVolume, findPatches, type Patch } from './patches.js';
import { separateBodies } from './separate-bodies.js';
import { faceOfEdge } from './welded-mesh.js';

/** Faces that are connected by their edges. Closed bodies that only touch are separate shells. */
export interface Shell {
  faces: number;
  openEdges: number;
  bounds: Box;
  area: number;
  /** Negative for a cavity. It is reliable only for a closed shell. */
  volume: number;
  /** It has a definite inside, although some of its faces may be wound the wrong way. */
  isClosed: boolean;
  /** It is too open to have an inside, as a terrain is. A scan with a few holes is not. */
  isSheet: boolean;
  /** The file winds it the wrong way round. `volume` has been corrected for that. */
  isInsideOut: boolean;
  /** There is material on both sides of it, as of an insert in a block. It adds no volume. */
  isBuried: boolean;
}

export interface Shells {
  shells: Shell[];
  /** For each face, or -1 if it has collapsed. */
  shellOf: Int32Array;
  /** For each face, 1 if its front is the outside and -1 if it is wound the other way. */
  facing: Int8Array;
  /** For each shell, the part that its first face is in. */
  partOfShell: Uint32Array;
  /** The half-edges of each edge that has four faces or more, which `rings` now holds in pairs. */
  sharedEdges: number[][];
}

/** A shell still has an inside while its holes span no more than this fraction of its area. */
export const MOST_OPENING = 1 / 8;

/** Each shell faces the way that most of its area is wound. `nestShells` may flip it later. */
export function findShells(mesh: JoinedMesh): Shells {
  const found = findPatches(mesh, mesh.rings);
  const { patches, patchOf, facing } = found;
  const sharedEdges = separateBodies(mesh, found);

  const sets = new DisjointSets(patches.length);
  const joinAcross = (edge: number): void =>
    sets.join(patchOf[faceOfEdge(edge)], patchOf[faceOfEdge(mesh.rings[edge])]);
  for (const ring of sharedEdges) ring.forEach(joinAcross);
  forEachNonManifoldEdge(mesh.rings, (ring) => ring.forEach(joinAcross));

  const shellOfPatch = new Int32Array(patches.length);
  const shells = sets.groups().map((group, shell) => {
    for (const patch of group) shellOfPatch[patch] = shell;
    return shellFrom(group.map((patch) => patches[patch]));
  });
  const shellOf = patchOf.map((patch) => (patch < 0 ? -1 : shellOfPatch[patch]));
  markUnclosed(mesh, facing, (face) => shells[shellOf[face]]);
  const partOfShell = new Uint32Array(shells.length);
  for (let face = shellOf.length - 1; face >= 0; face--) {
    if (shellOf[face] >= 0) partOfShell[shellOf[face]] = mesh.partOf[face];
  }
  return { shells, shellOf, facing, partOfShell, sharedEdges };
}

function shellFrom(patches: Patch[]): Shell {
  const sizes = { faces: 0, openEdges: 0, bounds: emptyBox(), area: 0, volume: 0 };
  let opening: Vec3 = [0, 0, 0];
  for (const patch of patches) {
    sizes.faces += patch.faces;
    sizes.openEdges += patch.openEdges;
    growBox(sizes.bounds, patch.bounds.min, patch.bounds.max);
    sizes.area += patch.area;
    sizes.volume += patch.volume + coneVolume(patches[0].apex, patch.apex, patch.opening);
    opening = advance(opening, patch.opening, 1);
  }
  const isSheet = isTooOpen(sizes, opening);
  return { ...sizes, isClosed: true, isSheet, isInsideOut: false, isBuried: false };
}

/** `opening` is the sum of the shell's area normals. */
export const isTooOpen = (
  { openEdges, area }: Pick<Shell, 'openEdges' | 'area'>,
  opening: Vec3,
): boolean => openEdges > 0 && Math.hypot(...opening) > MOST_OPENING * area;

/** On a closed shell, as many faces run along each edge one way as the other. */
function markUnclosed(
  { faces, rings }: JoinedMesh,
  facing: Int8Array,
  shellAt: (face: number) => Shell,
): void {
  for (let edge = 0; edge < rings.length; edge++) {
    if (rings[edge] === NO_RING || !shellAt(faceOfEdge(edge)).isClosed) continue;
    let balance = facing[faceOfEdge(edge)];
    for (let other = rings[edge]; other !== edge; other = rings[other]) {
      balance += facing[faceOfEdge(other)] * (faces[other] === faces[edge] ? 1 : -1);
    }
    if (balance !== 0) shellAt(faceOfEdge(edge)).isClosed = false;
  }
}
