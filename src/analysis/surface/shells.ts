import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import { blankCorners, boxOfCorners } from '../../geometry/corners.js';
import { vectorAt } from '../../geometry/position-table.js';
import { blankVector, type Vec3 } from '../../geometry/vector.js';
import { EdgeKind, NO_RING, kindOfEdge } from './edge-rings.js';
import { markInsideOut } from './inside-out.js';
import { areaNormal, faceOfEdge, readFace, type WeldedMesh } from './welded-mesh.js';

/** Faces that hang together by their edges. */
export interface Shell {
  faces: number;
  openEdges: number;
  bounds: Box;
  area: number;
  /** Negative for a cavity. Only a closed shell's means much. */
  volume: number;
  /** It is too open to have an inside, as a terrain is. A scan with a few holes is not. */
  isSheet: boolean;
  /** The file winds it the wrong way round. `volume` has been put right. */
  isInsideOut: boolean;
}

export interface Shells {
  shells: Shell[];
  /** For each face, or -1 if it has collapsed. */
  shellOf: Int32Array;
  /** For each face, 1 if its front is the outside and -1 if it is wound the other way. */
  facing: Int8Array;
}

/** A shell still has an inside while its holes span no more than this share of its area. */
const MOST_OPENING = 1 / 8;

const corners = blankCorners();
const normal = blankVector();
const faceBox = emptyBox();

/** Finds the shells, and which side of each face is the outside, however they are wound. */
export function findShells(mesh: WeldedMesh, rings: Int32Array): Shells {
  const flood = new Flood(mesh, rings);
  const { shellOf, facing } = flood;
  const shells: Shell[] = [];
  for (let face = 0; face < shellOf.length; face++) {
    const isNew = shellOf[face] < 0 && rings[3 * face] !== NO_RING;
    if (isNew) shells.push(flood.fillShell(face, shells.length));
  }

  markInsideOut(mesh, { shells, shellOf, facing });
  for (const shell of shells) if (shell.isInsideOut) shell.volume *= -1;
  for (let face = 0; face < facing.length; face++) {
    if (shellOf[face] >= 0 && shells[shellOf[face]].isInsideOut) facing[face] *= -1;
  }
  return { shells, shellOf, facing };
}

class Flood {
  readonly shellOf: Int32Array;
  readonly facing: Int8Array;
  private readonly queue: Uint32Array;

  constructor(
    private readonly mesh: WeldedMesh,
    private readonly rings: Int32Array,
  ) {
    this.shellOf = new Int32Array(rings.length / 3).fill(-1);
    this.facing = new Int8Array(rings.length / 3).fill(1);
    this.queue = new Uint32Array(rings.length / 3);
  }

  fillShell(start: number, index: number): Shell {
    const sizes = { faces: 0, openEdges: 0, bounds: emptyBox(), area: 0, volume: 0 };
    const shell = { ...sizes, isSheet: false, isInsideOut: false };
    // The area normals of a closed surface cancel, so their sum is what its holes span.
    const opening: Vec3 = [0, 0, 0];
    const apex = vectorAt(this.mesh.positions, this.mesh.faces[3 * start]);
    for (const seeds = [start]; seeds.length > 0;) {
      const seed = seeds.pop()!;
      if (this.shellOf[seed] >= 0) continue;
      this.measurePatch(this.fillPatch(seed, index, shell, seeds), shell, apex, opening);
    }
    shell.isSheet = shell.openEdges > 0 && Math.hypot(...opening) > MOST_OPENING * shell.area;
    return shell;
  }

  /**
   * Winding carries over only where exactly two faces meet. Queues the patch that such edges
   * join, and returns its size. What lies past other edges goes to `seeds`.
   */
  private fillPatch(seed: number, index: number, shell: Shell, seeds: number[]): number {
    const { shellOf, facing, queue, rings } = this;
    let size = 0;
    shellOf[(queue[size++] = seed)] = index;
    for (let at = 0; at < size; at++) {
      const face = queue[at];
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const neighbour = faceOfEdge(rings[edge]);
        if (neighbour === face) shell.openEdges++;
        if (shellOf[neighbour] >= 0) continue;
        const kind = kindOfEdge(this.mesh.faces, rings, edge);
        if (kind === EdgeKind.NonManifold) {
          seeds.push(neighbour);
        } else {
          facing[neighbour] = kind === EdgeKind.Sound ? facing[face] : -facing[face];
          shellOf[(queue[size++] = neighbour)] = index;
        }
      }
    }
    return size;
  }

  /** Adds the queued patch to the shell, facing the way that most of its area is wound. */
  private measurePatch(size: number, shell: Shell, apex: Vec3, opening: Vec3): void {
    const { facing, queue } = this;
    const normalSum: Vec3 = [0, 0, 0];
    let agreement = 0;
    let volume = 0;
    for (let at = 0; at < size; at++) {
      const face = queue[at];
      const area = areaNormal(readFace(this.mesh, face, corners), normal);
      boxOfCorners(corners, faceBox);
      growBox(shell.bounds, faceBox.min, faceBox.max);
      for (let axis = 0; axis < 3; axis++) normalSum[axis] += facing[face] * normal[axis];
      shell.area += area;
      agreement += facing[face] * area;
      volume += facing[face] * coneVolume(apex, corners[0], normal);
    }
    const sign = agreement < 0 ? -1 : 1;
    for (let at = 0; at < size; at++) facing[queue[at]] *= sign;
    for (let axis = 0; axis < 3; axis++) opening[axis] += sign * normalSum[axis];
    shell.volume += sign * volume;
    shell.faces += size;
  }
}

/** The signed volume between a point and a face, from a corner of that and its area normal. */
export const coneVolume = (apex: Vec3, corner: Vec3, normal: Vec3): number =>
  ((corner[0] - apex[0]) * normal[0] +
    (corner[1] - apex[1]) * normal[1] +
    (corner[2] - apex[2]) * normal[2]) /
  3;
