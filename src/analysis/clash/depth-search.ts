// The depth of a point that lies in two solids is the sum of its distances to their surfaces. This
// finds the greatest depth by branch and bound over convex cells of space.
//
// The depth at a cell's centre is a lower bound. The sum of the distances to any one triangle of each
// solid is an upper bound, and it is convex, so its values at a cell's corners bound the whole cell.
// Where that sum is nearly linear, the part of the cell that it proves shallow is clipped off.
// Elsewhere the cell is split where the sum bends. So the plateau between two flat faces, and the
// ridge along a pin, converge in a few steps.

import type { Box } from '../../geometry/box.js';
import { centreOf, heightOver, planeOf, sideOf, type Plane } from '../../geometry/polygon.js';
import {
  advance,
  distanceBetween,
  dot,
  subtract,
  unitOf,
  type Vec3,
} from '../../geometry/vector.js';
import { Polytope } from './polytope.js';
import { footOn, type Foot, type Solid } from './solid.js';

/** Each time that this many cells, and some more for each triangle, have been measured, the error is raised. */
const FREE_CELLS = 200_000;
const CELLS_PER_TRIANGLE = 16;
/** A cell with more corners is halved, so that cutting around a fine curve does not take quadratic time. */
const MAX_CORNERS = 32;

export interface DepthLimits {
  /** Depths up to this are not looked for. */
  least: number;
  resolution: number;
  allowChordError: boolean;
}

export interface Deepest {
  depth: number;
  /** Null if no point is deeper than the least depth that was asked for. */
  point: Vec3 | null;
  /** No point is deeper than `depth` by more than this. */
  error: number;
}

/** Finds the deepest point of two solids within a box. */
export function findDeepest(solids: Solid[], box: Box, limits: DepthLimits): Deepest {
  const search = new DepthSearch(solids, limits);
  // Going level by level finds a good lower bound before any one place is refined far.
  let cells = [Polytope.fromBox(box)];
  while (cells.length > 0) cells = cells.flatMap((cell) => search.refine(cell));
  // `cuttingPlane` may give up the outermost half resolution of a tip.
  return { ...search.deepest, error: search.deepest.error + limits.resolution / 2 };
}

/**
 * The triangles that show a point to lie within the chord error of two solids, and the sum of
 * distances up to which they do. Null if the point is deeper than that.
 */
export function withinChordError(
  solids: Solid[],
  point: Vec3,
  nearest: Foot[],
  resolution: number,
): { feet: Foot[]; limit: number } | null {
  const curves = solids.map((solid, side) => solid.nearestCurve(point, nearest[side]));
  const feet = curves.map(({ foot }) => foot);
  const limit = curves.reduce((sum, { chordError }) => sum + chordError, resolution);
  return depthOf(feet) <= limit ? { feet, limit } : null;
}

const depthOf = (feet: Foot[]): number => feet.reduce((sum, { distance }) => sum + distance, 0);

/** The gradient of the distance to a triangle. */
const awayFrom = (foot: Foot, point: Vec3): Vec3 => unitOf(subtract(point, foot.point));

class DepthSearch {
  readonly deepest: Deepest;
  private work = 0;
  private readonly budget: number;
  /** A plane that passes this near to a corner is taken to pass through it. */
  private readonly margin: number;

  constructor(
    private readonly solids: Solid[],
    private readonly limits: DepthLimits,
  ) {
    this.deepest = { depth: limits.least, point: null, error: limits.resolution / 2 };
    this.budget = FREE_CELLS + CELLS_PER_TRIANGLE * (solids[0].tree.size + solids[1].tree.size);
    this.margin = limits.resolution / 128;
  }

  /** Returns the parts of a cell that may still hold a deeper point. */
  refine(cell: Polytope): Polytope[] {
    const { solids, deepest, limits } = this;
    if (++this.work % this.budget === 0) deepest.error *= 8;
    const centre = centreOf(cell.corners);
    const feet = solids.map((solid) => solid.nearestFoot(centre));
    const outside = [0, 1].filter((side) => !solids[side].contains(centre, feet[side]));
    if (outside.length > 0) return this.cutAtSurface(cell, centre, feet, outside);

    if (depthOf(feet) > deepest.depth) {
      const excuse =
        limits.allowChordError && withinChordError(solids, centre, feet, limits.resolution);
      if (excuse) return this.bound(cell, centre, excuse.feet, excuse.limit + deepest.error);
      // A winding number is slow, so only a point that would be reported is put to that test.
      const escaped = [0, 1].filter(
        (side) => solids[side].body.kind === 'open' && !solids[side].tree.contains(centre),
      );
      if (escaped.length > 0) return this.cutAtSurface(cell, centre, feet, escaped);
      deepest.depth = depthOf(feet);
      deepest.point = centre;
    }
    return this.bound(cell, centre, feet, deepest.depth + deepest.error);
  }

  /** For a cell whose centre is outside one solid or both. */
  private cutAtSurface(cell: Polytope, centre: Vec3, feet: Foot[], outside: number[]): Polytope[] {
    const { deepest, margin } = this;
    outside.sort((a, b) => feet[b].distance - feet[a].distance);
    const gap = feet[outside[0]].distance;
    if (cell.corners.every((corner) => distanceBetween(corner, centre) <= gap)) return [];
    const isShallow = (corner: Vec3): boolean =>
      depthOf(feet.map(({ id, corners }) => footOn(id, corners, corner))) <=
      deepest.depth + deepest.error;
    if (cell.corners.every(isShallow)) return [];
    const planes: Plane[] = [];
    for (const side of outside) {
      const plane = this.solids[side].cuttingPlane(cell, feet[side].id, margin);
      if (!plane) return [];
      planes.push(plane);
    }
    return this.splitAlong(cell, planes[0]);
  }

  /** Removes what two triangles prove to be no deeper than `limit`, or else splits the cell. */
  private bound(cell: Polytope, centre: Vec3, feet: Foot[], limit: number): Polytope[] {
    const gradients = feet.map((foot) => awayFrom(foot, centre));
    let [highest, slack] = [0, 0];
    let worst = { excess: -Infinity, side: 0, corner: centre, foot: feet[0] };
    for (const corner of cell.corners) {
      const own = feet.map(({ id, corners }) => footOn(id, corners, corner));
      // How far each distance lies above its tangent plane at the centre.
      const excesses = own.map(
        ({ distance }, side) => distance - dot(gradients[side], subtract(corner, feet[side].point)),
      );
      highest = Math.max(highest, depthOf(own));
      slack = Math.max(slack, excesses[0] + excesses[1]);
      const side = excesses[0] >= excesses[1] ? 0 : 1;
      if (excesses[side] > worst.excess)
        worst = { excess: excesses[side], side, corner, foot: own[side] };
    }
    if (highest <= limit) return [];

    const room = limit - depthOf(feet) - slack;
    if (room > 0) {
      // The sum is at most its tangent plane plus the slack, so it passes the limit only beyond here.
      const gradient = advance(gradients[0], gradients[1], 1);
      const point = advance(centre, gradient, room / dot(gradient, gradient));
      const rest = cell.clip({ point, normal: unitOf(gradient) }, this.margin);
      return rest ? [rest] : [];
    }
    return this.splitAlong(cell, bendBetween(centre, feet[worst.side], worst.corner, worst.foot));
  }

  private splitAlong(cell: Polytope, plane: Plane): Polytope[] {
    const { margin } = this;
    if (cell.corners.length <= MAX_CORNERS && cell.straddles(plane, margin)) {
      return cell.split(plane, margin);
    }
    const middle = cell.middlePlane();
    return cell.straddles(middle, margin) ? cell.split(middle, margin) : [];
  }
}

/** A plane between two points, at which the distance to a triangle bends. */
function bendBetween(centre: Vec3, foot: Foot, corner: Vec3, cornerFoot: Foot): Plane {
  if (foot.isWithinFace) {
    // The distance is linear within the prism on one side of the triangle.
    const face = planeOf(foot.corners);
    const walls = foot.corners.map((from, at) =>
      sideOf(from, foot.corners[(at + 1) % 3], face.normal),
    );
    const beyond = (plane: Plane): number =>
      -Math.sign(heightOver(plane, centre)) * heightOver(plane, corner);
    return [face, ...walls].reduce((a, b) => (beyond(b) > beyond(a) ? b : a));
  }
  // Otherwise, take the plane in which the tangent planes at the two points are equal.
  const [here, there] = [awayFrom(foot, centre), awayFrom(cornerFoot, corner)];
  const change = subtract(there, here);
  const lead = foot.distance - dot(there, subtract(centre, cornerFoot.point));
  return { point: advance(centre, change, lead / dot(change, change)), normal: unitOf(change) };
}
