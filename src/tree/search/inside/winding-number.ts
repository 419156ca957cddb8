// Generalised winding numbers, with far parts of the boundary replaced by one dipole each
// (Barill, Dickson, Schmidt, Levin and Jacobson 2018).

import { emptyBox, maxDistanceTo } from '../../../geometry/box.js';
import { blankCorners, type Corners } from '../../../geometry/corners.js';
import { transformDirection, transformPoint } from '../../../geometry/matrix.js';
import { segmentWinding, triangleWinding } from '../../../geometry/solid-angle.js';
import { blankVector, cross, dot, subtract, type Vec3 } from '../../../geometry/vector.js';
import { CHILDREN, COUNT_BITS, LINK, NODE_WORDS, NO_CHILD } from '../../../kernel/node-format.js';
import { leafSize, leafStart, readChildBox, type TreeData } from '../../data/tree-data.js';
import { readCorners, type MeshPrimitives } from '../../primitives/mesh-primitives.js';
import type { Primitives } from '../../primitives/primitives.js';

// A dipole: the sum of its area normals, its centre of area, its area and its radius.
const NORMAL = 0;
const CENTRE = 3;
const AREA = 6;
const RADIUS = 7;
const DIPOLE_SIZE = 8;

/** A dipole replaces its faces for a point this many of its radii away. The paper uses the first. */
const QUICK_RATIO = 2;
const CAREFUL_RATIO = 8;

/** `coverage` is up to about 1 near one solid, and mostly below this within an assembly. */
const USUAL_COVERAGE = 4;

const scratch = blankVector();

/** The accuracy of one evaluation of a winding number, and a measure of its error. */
export interface Estimate {
  readonly ratio: number;
  /** The sum of the dipoles' absolute contributions. */
  coverage: number;
}

/** A matrix, with its `cofactorsOf` and `maxScaleOf`. Uneven scale changes solid angles. */
export interface Transform {
  matrix: Float64Array;
  cofactors: Float64Array;
  stretch: number;
}

/** What stands for some faces when they are seen from far away. */
export interface Dipole {
  /** The sum of the faces' area normals. */
  normal: Vec3;
  centre: Vec3;
  /** At least the faces' area. */
  area: number;
  radius: number;
}

/** Triangles in space and segments in the plane. */
export const canEnclose = (primitives: Primitives): primitives is MeshPrimitives =>
  primitives.kind === (primitives.dimensions === 3 ? 'triangles' : 'segments');

/** Takes the quick estimate, unless it is near enough to ±1/2 for its error to matter. */
export function adaptiveWinding(windingAt: (estimate: Estimate) => number): number {
  const first = { ratio: QUICK_RATIO, coverage: 0 };
  const quick = windingAt(first);
  // Where many surfaces overlap their errors add up, so the margin must grow faster than that.
  const layers = Math.max(first.coverage / USUAL_COVERAGE, 1);
  if (Math.abs(Math.abs(quick) - 0.5) > 0.35 * layers ** 2) return quick;
  return windingAt({ ratio: CAREFUL_RATIO * Math.sqrt(layers), coverage: 0 });
}

/** The dipole of every child of every node. It holds for the positions that it was made from. */
export class WindingField {
  private readonly dipoles: Float64Array;
  private readonly corners = blankCorners();

  constructor(
    private readonly data: TreeData,
    private readonly mesh: MeshPrimitives,
    /** -1 for each triangle that is to be read as if it were wound the other way. */
    private readonly facing: Int8Array | null = null,
  ) {
    const nodeCount = data.links.length / NODE_WORDS;
    this.dipoles = new Float64Array(nodeCount * CHILDREN * DIPOLE_SIZE);
    for (let node = nodeCount - 1; node >= 0; node--) {
      for (let child = 0; child < CHILDREN; child++) this.gather(node, child);
    }
  }

  /** With a `transform`, the point and the angles are in the space after the matrix. */
  at(point: Vec3, estimate: Estimate, transform: Transform | null, node = 0): number {
    const { dipoles, mesh } = this;
    const isSpace = mesh.dimensions === 3;
    const farRatio = transform ? estimate.ratio * transform.stretch : estimate.ratio;
    let winding = 0;
    for (let child = 0; child < CHILDREN; child++) {
      const link = this.data.links[node * NODE_WORDS + child + LINK];
      if (link === NO_CHILD) continue;
      const dipole = dipoleOf(node, child);
      const centre = this.vectorAt(dipole + CENTRE, scratch);
      if (transform) transformPoint(transform.matrix, centre, centre);
      const x = centre[0] - point[0];
      const y = centre[1] - point[1];
      const z = centre[2] - point[2];
      const distance = Math.sqrt(x * x + y * y + z * z);
      if (distance > farRatio * dipoles[dipole + RADIUS]) {
        const normal = this.vectorAt(dipole + NORMAL, scratch);
        if (transform) transformDirection(transform.cofactors, normal, normal);
        const flux = x * normal[0] + y * normal[1] + z * normal[2];
        const contribution =
          flux / (2 * Math.PI * distance * distance * (isSpace ? 2 * distance : 1));
        winding += contribution;
        estimate.coverage += Math.abs(contribution);
      } else if (leafSize(link) === 0) {
        winding += this.at(point, estimate, transform, link >>> COUNT_BITS);
      } else {
        winding += this.ofLeaf(point, transform, link);
      }
    }
    return winding;
  }

  /** The dipoles of the root's children, in the space after the matrix. */
  rootDipoles({ matrix, cofactors, stretch }: Transform): Dipole[] {
    const found: Dipole[] = [];
    for (let child = 0; child < CHILDREN; child++) {
      if (this.data.links[child + LINK] === NO_CHILD) continue;
      const dipole = dipoleOf(0, child);
      const [normal, centre] = [this.vectorAt(dipole + NORMAL), this.vectorAt(dipole + CENTRE)];
      found.push({
        normal: transformDirection(cofactors, normal, normal),
        centre: transformPoint(matrix, centre, centre),
        area: this.dipoles[dipole + AREA] * stretch * stretch,
        radius: this.dipoles[dipole + RADIUS] * stretch,
      });
    }
    return found;
  }

  private ofLeaf(point: Vec3, transform: Transform | null, link: number): number {
    const { mesh } = this;
    const windingOf = mesh.dimensions === 3 ? triangleWinding : segmentWinding;
    let winding = 0;
    for (let place = leafStart(link), end = place + leafSize(link); place < end; place++) {
      const corners = this.cornersAt(place);
      if (transform) for (const corner of corners) transformPoint(transform.matrix, corner, corner);
      winding += windingOf(point, corners);
    }
    return winding;
  }

  private gather(node: number, child: number): void {
    const { data, dipoles } = this;
    const link = data.links[node * NODE_WORDS + child + LINK];
    if (link === NO_CHILD) return;
    const dipole = dipoleOf(node, child);
    const box = readChildBox(data, node * NODE_WORDS + child, emptyBox());
    const moment: Vec3 = [0, 0, 0];
    const add = (normal: Vec3, centre: Vec3, area: number): void => {
      dipoles[dipole + AREA] += area;
      for (let axis = 0; axis < 3; axis++) {
        dipoles[dipole + NORMAL + axis] += normal[axis];
        moment[axis] += area * (centre[axis] - box.min[axis]);
      }
    };

    for (let below = 0; leafSize(link) === 0 && below < CHILDREN; below++) {
      const part = dipoleOf(link >>> COUNT_BITS, below);
      add(this.vectorAt(part + NORMAL), this.vectorAt(part + CENTRE), dipoles[part + AREA]);
    }
    for (let place = leafStart(link), end = place + leafSize(link); place < end; place++) {
      const corners = this.cornersAt(place);
      const [normal, centre] =
        this.mesh.dimensions === 3 ? ofTriangle(corners) : ofSegment(corners);
      add(normal, centre, Math.sqrt(dot(normal, normal)));
    }

    for (let axis = 0; axis < 3; axis++) {
      dipoles[dipole + CENTRE + axis] =
        box.min[axis] + (moment[axis] / dipoles[dipole + AREA] || 0);
    }
    dipoles[dipole + RADIUS] = maxDistanceTo(box, this.vectorAt(dipole + CENTRE));
  }

  private cornersAt(place: number): Corners {
    const id = this.data.order[place];
    const corners = readCorners(this.mesh, id, this.corners);
    if (this.facing?.[id] === -1) corners.reverse();
    return corners;
  }

  private vectorAt(at: number, target = blankVector()): Vec3 {
    const { dipoles } = this;
    target[0] = dipoles[at];
    target[1] = dipoles[at + 1];
    target[2] = dipoles[at + 2];
    return target;
  }
}

const dipoleOf = (node: number, child: number): number => (node * CHILDREN + child) * DIPOLE_SIZE;

function ofTriangle([a, b, c]: Corners): [areaNormal: Vec3, centre: Vec3] {
  const [x, y, z] = cross(subtract(b, a), subtract(c, a));
  const mean = (axis: number): number => (a[axis] + b[axis] + c[axis]) / 3;
  return [
    [x / 2, y / 2, z / 2],
    [mean(0), mean(1), mean(2)],
  ];
}

function ofSegment([a, b]: Corners): [lengthNormal: Vec3, centre: Vec3] {
  return [
    [b[1] - a[1], a[0] - b[0], 0],
    [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, 0],
  ];
}
