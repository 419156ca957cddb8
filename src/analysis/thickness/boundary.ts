import { blankCorners } from '../../geometry/corners.js';
import { vectorAt } from '../../geometry/position-table.js';
import { sphere } from '../../geometry/queries.js';
import { blankVector, equal, type Vec3 } from '../../geometry/vector.js';
import { AabbTree } from '../../tree/aabb-tree.js';
import { buildTreeData } from '../../tree/build/build-tree-data.js';
import { triangles } from '../../tree/primitives/mesh-primitives.js';
import { edgeRings } from '../../tree/surface/edge-rings.js';
import type { Surface } from '../../tree/surface/surface.js';
import { areaNormal, faceOfEdge, longestEdgeOf, readFace } from '../../tree/surface/welded-mesh.js';
import type { Cells } from '../fields/surface-cells.js';
import { joinNumbers } from '../join-numbers.js';
import { toleranceBetween } from '../surface-of.js';
import { bodyOfShells } from './bodies.js';
import { exposedPieces } from './exposed-pieces.js';

/** A face that is fewer tolerances wide than this has no direction that can be trusted. */
const NARROWEST = 4;

/**
 * Where the material of a model ends: its faces wound outward, less whatever is buried. `ids` holds
 * the face of the surface that each is, or is a piece of.
 */
export class Boundary implements Cells {
  readonly positions: Float64Array;
  readonly faces: Uint32Array;
  readonly ids: Uint32Array;
  readonly rings: Int32Array;
  readonly tree: AabbTree;
  /** Three numbers for each face: its outward unit normal, or zero for a sliver. */
  readonly normals: Float64Array;
  /** For each face, the angle by which rounding may have tilted it. */
  readonly tilts: Float32Array;
  readonly bodyOfShell: Int32Array;
  private readonly shells: Int32Array;
  private readonly tolerances: Float64Array;

  constructor(readonly surface: Surface) {
    this.bodyOfShell = bodyOfShells(surface);
    const exposed = this.exposedFaces();
    this.positions = exposed.positions;
    // The kernel's fast path needs float32 positions, and most meshes convert without loss.
    const narrowed = new Float32Array(this.positions);
    const isSame = narrowed.every((value, at) => value === this.positions[at]);
    const positions = isSame ? narrowed : this.positions;

    // The faces are numbered in leaf order, so that neighbours are neighbours in memory too.
    const data = buildTreeData(triangles({ positions, indices: exposed.faces }));
    this.ids = data.order.map((face) => exposed.ids[face]);
    this.faces = exposed.faces.map(
      (_, at) => exposed.faces[3 * data.order[faceOfEdge(at)] + (at % 3)],
    );
    const order = data.order.map((_, place) => place);
    this.tree = AabbTree.fromData(triangles({ positions, indices: this.faces }), {
      ...data,
      order,
    });
    this.rings = edgeRings(this);
    this.shells = new Int32Array(order.length).map((_, face) => surface.shellOf[this.ids[face]]);
    this.tolerances = new Float64Array(order.length).map((_, face) =>
      toleranceBetween(surface, this.ids[face]),
    );

    this.normals = new Float64Array(this.faces.length);
    this.tilts = new Float32Array(this.ids.length);
    const corners = blankCorners();
    const normal = blankVector();
    for (let face = 0; face < this.ids.length; face++) {
      const area = areaNormal(readFace(this, face, corners), normal);
      this.tilts[face] = (this.toleranceAt(face) * longestEdgeOf(corners)) / (2 * area);
      if (this.isSliver(face)) continue;
      for (let axis = 0; axis < 3; axis++) this.normals[3 * face + axis] = normal[axis] / area;
    }
  }

  isSliver(face: number): boolean {
    return !(this.tilts[face] < 1 / NARROWEST);
  }

  toleranceAt(face: number): number {
    return this.tolerances[face];
  }

  shellAt(face: number): number {
    return this.shells[face];
  }

  bodyAt(face: number): number {
    return this.bodyOfShell[this.shellAt(face)];
  }

  /** The faces near a point that are of the same body as `face`, other than slivers. */
  facesAt(face: number, point: Vec3, radius: number): number[] {
    return this.tree
      .intersectedIds(sphere(point, radius))
      .filter((other) => !this.isSliver(other) && this.bodyAt(other) === this.bodyAt(face));
  }

  private exposedFaces(): Cells {
    const { surface } = this;
    const pieces = exposedPieces(surface, this.bodyOfShell);
    let most = surface.ids.length;
    const added: number[] = [];
    for (const piece of [...pieces.values()].flat()) most += piece.length - 2;
    const faces = new Uint32Array(3 * most);
    const ids = new Uint32Array(most);
    let count = 0;
    const add = (face: number, a: number, b: number, c: number): void => {
      const isTurned = surface.facing[face] < 0;
      faces[3 * count] = a;
      faces[3 * count + 1] = isTurned ? c : b;
      faces[3 * count + 2] = isTurned ? b : c;
      ids[count++] = face;
    };

    const vertexFor = (point: Vec3, face: number): number => {
      const own = surface.faces.subarray(3 * face, 3 * face + 3);
      const kept = own.find((vertex) => equal(vectorAt(surface.positions, vertex), point));
      if (kept !== undefined) return kept;
      added.push(...point);
      return (surface.positions.length + added.length) / 3 - 1;
    };

    surface.shellOf.forEach((shell, face) => {
      if (shell < 0) return;
      const own = pieces.get(face);
      const at = 3 * face;
      if (!own) return add(face, surface.faces[at], surface.faces[at + 1], surface.faces[at + 2]);
      for (const piece of own) {
        const vertices = piece.map((point) => vertexFor(point, face));
        for (let last = 2; last < piece.length; last++) {
          add(face, vertices[0], vertices[last - 1], vertices[last]);
        }
      }
    });
    const positions = joinNumbers(surface.positions, added);
    return { positions, faces: faces.subarray(0, 3 * count), ids: ids.subarray(0, count) };
  }
}
