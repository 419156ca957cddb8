// The greatest distance from one surface to another, by branch and bound (Tang, Lee and Kim 2009).
// The distance of any measured point is a lower bound. The distance to any one primitive is an
// upper bound, and it is convex, so its values at the corners of a piece bound the whole piece. The
// part of a piece that this proves close enough is clipped off, and the rest is split. Ridges and
// flat regions then converge in a few steps.

import { ClosestPoint } from '../../geometry/closest-point.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import {
  centreOf,
  clipPolygon,
  clipToTriangle,
  heightOver,
  planeOf,
  sideOf,
  splitPolygon,
  zeroBetween,
  type Polygon,
} from '../../geometry/polygon.js';
import { distanceBetween, dot, subtract, unitOf, type Vec3 } from '../../geometry/vector.js';
import { faceOfId } from '../../tree/surface/world-mesh.js';
import type { AnyTree } from '../any-tree.js';
import { fastestQueriesOf } from '../fastest-queries.js';
import { orientedSourceOf } from '../oriented-source.js';
import { surfaceOf } from '../surface-of.js';
import { Facets } from './facets.js';
import { findCutter } from './find-cutter.js';
import { Nearest } from './nearest.js';
import { sideTestOf } from './signed-offsets.js';

/** The furthest point so far on one side of the target. */
export interface Furthest {
  distance: number;
  /** Null while no point is further than what the search began with. */
  point: Vec3 | null;
}

interface Piece {
  polygon: Polygon;
  /** The side of the target that all of it is on, if that is known. */
  side: Furthest | null;
}

export class ExtremeSearch {
  /** How many pieces have been measured. */
  private work = 0;
  private readonly nearest: Nearest;
  private readonly closest = new ClosestPoint();
  private readonly corners = blankCorners();
  private readonly pieces: Piece[] = [];
  private facets: Facets | null = null;
  private lastId = -1;

  /**
   * @param behind The same object as `inFront` if sides do not matter.
   * @param error No point will be further than its side's maximum by more than this.
   * @param budget Each time that this many pieces have been measured, the error is raised.
   */
  constructor(
    private readonly target: AnyTree,
    readonly inFront: Furthest,
    readonly behind: Furthest,
    public error: number,
    private readonly budget: number,
  ) {
    this.nearest = new Nearest(fastestQueriesOf(target).source);
  }

  /** Searches a triangle or a segment. */
  search(polygon: Polygon): void {
    const side = this.inFront === this.behind ? this.inFront : null;
    let piece: Piece | undefined = { polygon, side };
    for (; piece; piece = this.pieces.pop()) this.refine(piece);
  }

  private limitFor(side: Furthest | null): number {
    return (side?.distance ?? Math.min(this.inFront.distance, this.behind.distance)) + this.error;
  }

  private refine(piece: Piece): void {
    if (++this.work % this.budget === 0) this.error *= 8;
    const { polygon } = piece;
    const centre = centreOf(polygon);
    const centreSide = this.measure(centre);
    const { id, distance } = this.nearest;
    const distances = this.distancesTo(id, polygon);
    const furthest = Math.max(...distances);
    if (furthest <= this.limitFor(piece.side)) return;
    const isOverFace = this.isOverFace(centre, id);
    if (isOverFace && this.boundByFacet(piece, id)) return;

    const cornerSide = this.measure(polygon[distances.indexOf(furthest)]);
    const cornerId = this.nearest.id;
    const side = centreSide ?? cornerSide;
    if (side && !piece.side) {
      // The two sides have different maxima so far, and the piece may be within only the larger. To
      // prove which side it is on, split it until the surface no longer passes through it.
      const isClear = polygon.every((corner) => distanceBetween(corner, centre) < distance);
      const halves =
        (!isClear && this.splitAtSurface(polygon)) || this.splitPastBorder(polygon, id);
      if (halves) return this.addAll(halves, piece);
      piece.side = side;
    }
    // Between open surfaces, the side can change without crossing a face. There only the unsigned
    // distance is bounded.
    if ([centreSide, cornerSide].some((own) => own && own !== piece.side)) {
      piece.side = this.inFront.distance > this.behind.distance ? this.inFront : this.behind;
    }
    if (furthest <= this.limitFor(piece.side)) return;

    const limit = this.limitFor(piece.side);
    for (const rest of clipOffNear(polygon, distances, limit)) {
      const others = cornerId === id ? [rest] : this.clipOffNear(rest, cornerId, limit);
      for (const other of others) {
        const halves = (isOverFace && this.splitAtEdge(other, id)) || halve(other);
        const isOpen = (half: Polygon): boolean => Math.max(...this.distancesTo(id, half)) > limit;
        this.addAll(halves.filter(isOpen), piece);
      }
    }
  }

  /**
   * Records a point if it is the furthest yet. Returns its side if it is beyond the smaller of the
   * two maxima, and otherwise null.
   */
  private measure(point: Vec3): Furthest | null {
    const { id, distance } = this.nearest.find(point, this.lastId);
    const { inFront, behind } = this;
    this.lastId = id;
    if (distance <= Math.min(inFront.distance, behind.distance)) return null;
    const side = inFront !== behind && sideTestOf(this.target)(point, id) ? behind : inFront;
    if (distance > side.distance) Object.assign(side, { distance, point: [...point] });
    return distance > this.limitFor(null) ? side : null;
  }

  private distancesTo(id: number, polygon: Polygon): number[] {
    const corners = this.cornersOf(id);
    return polygon.map((corner) =>
      Math.sqrt(this.closest.measure(corner, corners).squaredDistance),
    );
  }

  private clipOffNear(polygon: Polygon, id: number, limit: number): Polygon[] {
    return clipOffNear(polygon, this.distancesTo(id, polygon), limit);
  }

  /** Whether a point lies straight over a triangle, and not beside it. */
  private isOverFace(point: Vec3, id: number): boolean {
    const corners = this.cornersOf(id);
    const { normal } = planeOf(corners);
    const isWithin = (corner: Vec3, at: number): boolean =>
      heightOver(sideOf(corner, corners[(at + 1) % 3], normal), point) >= -this.error / 4;
    return dot(normal, normal) > 0 && corners.every(isWithin);
  }

  /** Returns true if the facet of a face bounds the piece, or its border has split it. */
  private boundByFacet(piece: Piece, id: number): boolean {
    const surface = surfaceOf(this.target);
    const facet = (this.facets ??= new Facets(surface, this.error)).of(faceOfId(surface, id));
    if (!facet) return false;
    const margin = this.error / 4;
    const heights = piece.polygon.map((corner) => Math.abs(heightOver(facet.plane, corner)));
    const bound = Math.hypot(Math.max(...heights) + facet.flatness, 2 * margin);
    if (bound > this.limitFor(piece.side)) return false;
    this.addAll(facet.split(piece.polygon, margin) ?? [], piece);
    return true;
  }

  /** Splits a piece along the triangle's edge that it extends furthest beyond. */
  private splitAtEdge(polygon: Polygon, id: number): Polygon[] | null {
    const corners = this.cornersOf(id);
    const { normal } = planeOf(corners);
    const sides = corners.map((corner, at) => sideOf(corner, corners[(at + 1) % 3], normal));
    const reaches = sides.map((side) => Math.min(...polygon.map((at) => heightOver(side, at))));
    return splitPolygon(polygon, sides[reaches.indexOf(Math.min(...reaches))], this.error / 4);
  }

  private splitAtSurface(polygon: Polygon): Polygon[] | null {
    const margin = this.error / 4;
    return findCutter(orientedSourceOf(this.target), polygon, margin, (corners) => {
      const halves = splitPolygon(polygon, planeOf(corners), margin);
      return halves && clipToTriangle(polygon, corners, margin).length > 0 ? halves : null;
    });
  }

  /**
   * Beyond the border of an open surface, the plane of the nearest face separates front from back.
   */
  private splitPastBorder(polygon: Polygon, id: number): Polygon[] | null {
    const surface = surfaceOf(this.target);
    const isSheet = surface.shells[surface.shellOf[faceOfId(surface, id)]]?.isSheet;
    return isSheet ? splitPolygon(polygon, planeOf(this.cornersOf(id)), this.error / 4) : null;
  }

  private addAll(polygons: Polygon[], { side }: Piece): void {
    for (const polygon of polygons) this.pieces.push({ polygon, side });
  }

  private cornersOf(id: number): Corners {
    return this.target.source.readCorners(id, this.corners);
  }
}

/**
 * What is left of a polygon where a convex function, given by its values at the corners, may pass
 * a limit. Each run of corners that are past it leaves one piece.
 */
function clipOffNear(polygon: Polygon, values: number[], limit: number): Polygon[] {
  const first = values.findIndex((value) => value <= limit);
  if (first < 0) return [polygon];
  const excess = values.map((value) => value - limit);
  if (polygon.length === 2) return excess[1 - first] > 0 ? [clipPolygon(polygon, excess)] : [];
  const pieces: Polygon[] = [];
  for (let step = 0; step < polygon.length; step++) {
    const at = (first + step) % polygon.length;
    const next = (at + 1) % polygon.length;
    if (excess[at] > 0) pieces.at(-1)!.push(polygon[at]);
    if (excess[at] > 0 === excess[next] > 0) continue;
    const crossing = zeroBetween(polygon[at], excess[at], polygon[next], excess[next]);
    if (excess[at] > 0) pieces.at(-1)!.push(crossing);
    else pieces.push([crossing]);
  }
  return pieces;
}

/** Splits a polygon across its longest extent. Returns nothing if it is too small to split. */
function halve(polygon: Polygon): Polygon[] {
  const furthestFrom = (from: Vec3): Vec3 =>
    polygon.reduce((a, b) => (distanceBetween(from, b) > distanceBetween(from, a) ? b : a));
  const start = furthestFrom(polygon[0]);
  const end = furthestFrom(start);
  const plane = { point: centreOf([start, end]), normal: unitOf(subtract(end, start)) };
  return splitPolygon(polygon, plane, 0) ?? [];
}
