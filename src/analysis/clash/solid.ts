import { Overlap, boxAround, minDistanceTo, type Box } from '../../geometry/box.js';
import { ClosestPoint } from '../../geometry/closest-point.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import {
  clipAbove,
  heightOver,
  planeOf,
  type Plane,
  type Polygon,
} from '../../geometry/polygon.js';
import { advance, dot, subtract, unitOf, type Vec3 } from '../../geometry/vector.js';
import type { AabbTree } from '../../tree/aabb-tree.js';
import type { Surface } from '../../tree/surface/surface.js';
import { Nearest } from '../deviation/nearest.js';
import { fastestQueriesOf } from '../fastest-queries.js';
import { shellTree } from '../shell-tree.js';
import { toleranceBetween } from '../surface-of.js';
import type { Body, BodyFaces } from './bodies.js';
import { chordErrors } from './chord-errors.js';
import type { Polytope } from './polytope.js';

/** A triangle of a solid, as seen from a point. */
export interface Foot {
  id: number;
  /** Wound outward. */
  corners: Corners;
  /** The triangle's closest point. */
  point: Vec3;
  distance: number;
  isWithinFace: boolean;
}

interface ShrunkFace {
  corners: Polygon;
  plane: Plane;
}

const closest = new ClosestPoint();

export function footOn(id: number, corners: Corners, from: Vec3): Foot {
  const distance = Math.sqrt(closest.measure(from, corners).squaredDistance);
  const isWithinFace = closest.barycentric.every((weight) => weight > 0);
  return { id, corners, point: [...closest.point], distance, isWithinFace };
}

/** A body with a tree of its own, and the questions that the search for depth asks of it. */
export class Solid {
  readonly body: Body;
  readonly tree: AabbTree;
  readonly resolution: number;
  private readonly faces: number[];
  private readonly nearest: Nearest;
  private chords: { errors: Float64Array; largest: number } | undefined;
  private normals: Map<number, Vec3> | undefined;
  private readonly shrunkFaces: (ShrunkFace | undefined)[];

  constructor(
    private readonly surface: Surface,
    { body, faces }: BodyFaces,
  ) {
    this.body = body;
    this.faces = faces;
    this.shrunkFaces = faces.map(() => undefined);
    this.tree = shellTree(surface, faces);
    this.resolution = faces.reduce((most, at) => Math.max(most, toleranceBetween(surface, at)), 0);
    this.nearest = new Nearest(fastestQueriesOf(this.tree).source);
  }

  nearestFoot(point: Vec3): Foot {
    return this.footOf(this.nearest.find(point, this.nearest.id).id, point);
  }

  /** By the nearest face if there is one. Near a hole, an open body's winding number may disagree. */
  contains(point: Vec3, nearest: Foot): boolean {
    if (nearest.distance === 0) return false;
    if (!nearest.isWithinFace) return this.tree.contains(point);
    return heightOver(planeOf(nearest.corners), point) < 0;
  }

  /** The triangle whose distance less its chord error is least, and that chord error. */
  nearestCurve(point: Vec3, nearest: Foot): { foot: Foot; chordError: number } {
    if (!this.chords) {
      const errors = chordErrors(this.surface, this.faces);
      this.chords = { errors, largest: errors.reduce((a, b) => Math.max(a, b)) };
    }
    const { errors, largest } = this.chords;
    let foot = nearest;
    const visitor = {
      limit: foot.distance - errors[foot.id] + largest,
      corners: blankCorners(),
      distanceTo: (box: Box) => minDistanceTo(box, point),
      visit: (id: number) => {
        if (errors[id] <= errors[nearest.id]) return;
        const other = this.footOf(id, point);
        if (other.distance - errors[id] < foot.distance - errors[foot.id]) foot = other;
      },
    };
    if (errors[foot.id] < largest) this.tree.source.walkNearest(visitor);
    return { foot, chordError: errors[foot.id] };
  }

  /**
   * A plane of the surface that passes through a cell, or null if the surface does not enter it. The
   * surface is shrunk by half the resolution for this test, so that the rounded triangles of a flat
   * face do not each cut off a sliver.
   */
  cuttingPlane(cell: Polytope, guess: number, margin: number): Plane | null {
    const planes = cell.planes();
    let found: Plane | null = null;
    const visit = (id: number): boolean => {
      const shrunk = (this.shrunkFaces[id] ??= this.shrink(id));
      // Most faces lie wholly behind one side of the cell, which is quicker to see than to clip.
      for (const plane of planes) if (isBehind(plane, shrunk.corners)) return false;
      if (!cell.straddles(shrunk.plane, margin)) return false;
      let inside = shrunk.corners;
      for (const plane of planes) {
        inside = clipAbove(inside, plane);
        if (inside.length === 0) return false;
      }
      const plane = planeOf(this.tree.source.readCorners(id, blankCorners()));
      found = cell.straddles(plane, margin) ? plane : shrunk.plane;
      return true;
    };
    if (visit(guess)) return found;
    const { min, max } = boxAround(cell.corners);
    const isNear = (box: Box): boolean => {
      if (minDistanceTo(box, min, max) > this.resolution) return false;
      for (const plane of planes) if (highestOver(plane, box) < -this.resolution) return false;
      return true;
    };
    this.tree.source.walkOverlaps({
      locate: (box) => (isNear(box) ? Overlap.Crossing : Overlap.Outside),
      visit,
    });
    return found;
  }

  private footOf(id: number, point: Vec3): Foot {
    return footOn(id, this.tree.source.readCorners(id, blankCorners()), point);
  }

  private shrink(id: number): ShrunkFace {
    const normals = (this.normals ??= this.vertexNormals());
    const corners = this.tree.source
      .readCorners(id, blankCorners())
      .map((corner, at) =>
        advance(corner, normals.get(this.vertexAt(id, at))!, -this.resolution / 2),
      );
    return { corners, plane: planeOf(corners) };
  }

  /** The surface's vertex at a corner of one of the tree's triangles. */
  private vertexAt(id: number, corner: number): number {
    const face = this.faces[id];
    return this.surface.faces[3 * face + (this.surface.facing[face] > 0 ? corner : 2 - corner)];
  }

  /** Weighted by angle, and over this body's faces alone, since bodies that touch share vertices. */
  private vertexNormals(): Map<number, Vec3> {
    const sums = new Map<number, Vec3>();
    const corners = blankCorners();
    for (let id = 0; id < this.faces.length; id++) {
      const { normal } = planeOf(this.tree.source.readCorners(id, corners));
      corners.forEach((corner, at) => {
        const next = unitOf(subtract(corners[(at + 1) % 3], corner));
        const previous = unitOf(subtract(corners[(at + 2) % 3], corner));
        const angle = Math.acos(Math.min(Math.max(dot(next, previous), -1), 1));
        const vertex = this.vertexAt(id, at);
        sums.set(vertex, advance(sums.get(vertex) ?? [0, 0, 0], normal, angle));
      });
    }
    for (const [vertex, sum] of sums) sums.set(vertex, unitOf(sum));
    return sums;
  }
}

const isBehind = (plane: Plane, triangle: Polygon): boolean =>
  heightOver(plane, triangle[0]) < 0 &&
  heightOver(plane, triangle[1]) < 0 &&
  heightOver(plane, triangle[2]) < 0;

function highestOver({ point, normal }: Plane, { min, max }: Box): number {
  let height = 0;
  for (let axis = 0; axis < 3; axis++) {
    height += normal[axis] * ((normal[axis] > 0 ? max : min)[axis] - point[axis]);
  }
  return height;
}
