import { blankCorners } from '../../geometry/corners.js';
import {
  clipAbove,
  heightOver,
  sideOf,
  splitPolygon,
  type Plane,
  type Polygon,
} from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import {
  advance,
  blankVector,
  dot,
  negate,
  subtract,
  unitOf,
  type Vec3,
} from '../../geometry/vector.js';
import { AabbTree } from '../../tree/aabb-tree.js';
import { segments } from '../../tree/primitives/mesh-primitives.js';
import { EdgeKind, NO_RING, kindOfEdge } from '../../tree/surface/edge-rings.js';
import type { Surface } from '../../tree/surface/surface.js';
import { areaNormal, faceOfEdge, nextEdge, readFace } from '../../tree/surface/welded-mesh.js';
import { OrientedSource } from '../oriented-source.js';
import { findCutter } from './find-cutter.js';

/** With fewer faces than this, a facet is no faster than its faces one by one. */
const MIN_FACES = 4;

/**
 * Neighbouring faces that lie in one plane, as one polygon with holes. A piece of another mesh can
 * be compared with it as a whole, however the two were triangulated.
 */
export class Facet {
  private readonly border: OrientedSource;

  /**
   * @param flatness No corner is further than this from the plane.
   * @param border Six numbers for each edge at which the facet ends.
   */
  constructor(
    readonly plane: Plane,
    readonly flatness: number,
    border: Float64Array,
  ) {
    this.border = new OrientedSource(
      AabbTree.build(segments({ positions: border }), { boxes: 'float64' }),
    );
  }

  /** Splits a piece along an edge of the border that passes under it. Null if none does. */
  split(piece: Polygon, margin: number): Polygon[] | null {
    const { plane } = this;
    const projected = piece.map((corner) =>
      advance(corner, plane.normal, -heightOver(plane, corner)),
    );
    return findCutter(this.border, projected, this.flatness + margin, ([from, to]) => {
      const side = sideOf(from, to, plane.normal);
      const halves = splitPolygon(piece, side, margin);
      if (!halves) return null;
      // The edge's line splits the piece. The edge itself must reach the stretch where it does.
      const along = { point: from, normal: unitOf(subtract(to, from)) };
      const chord = clipAbove(halves[0], { ...side, normal: negate(side.normal) }, -margin);
      const places = chord.map((corner) => heightOver(along, corner));
      const isReached = Math.max(...places) >= 0 && Math.min(...places) <= heightOver(along, to);
      return isReached ? halves : null;
    });
  }
}

/** Finds facets as they are asked for. */
export class Facets {
  private readonly facets: (Facet | null)[] = [];
  /** For each face, its place in `facets`, or -1. */
  private readonly placeOf: Int32Array;

  /** @param tolerance How far a face may lie from its facet's plane. */
  constructor(
    private readonly surface: Surface,
    private readonly tolerance: number,
  ) {
    this.placeOf = new Int32Array(surface.ids.length).fill(-1);
  }

  /** Null for a face that has too few flat neighbours. */
  of(face: number): Facet | null {
    if (this.placeOf[face] < 0) this.facets.push(this.grow(face));
    return this.facets[this.placeOf[face]];
  }

  private grow(seed: number): Facet | null {
    const { surface, placeOf } = this;
    const { positions, faces, rings, facing } = surface;
    const place = (placeOf[seed] = this.facets.length);
    if (rings[3 * seed] === NO_RING) return null;
    const corners = blankCorners();
    const normal = blankVector();
    // The plane is refitted as faces are added, because the normal of a single sliver is
    // unreliable.
    let normalSum: Vec3 = [0, 0, 0];
    const plane = { point: vectorAt(positions, faces[3 * seed]), normal: normalSum };
    const members = [seed];
    for (const face of members) {
      areaNormal(readFace(surface, face, corners), normal);
      normalSum = advance(normalSum, normal, facing[face]);
      plane.normal = unitOf(normalSum);
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const other = faceOfEdge(rings[edge]);
        if (placeOf[other] >= 0 || kindOfEdge(faces, rings, edge) === EdgeKind.NonManifold)
          continue;
        areaNormal(readFace(surface, other, corners), normal);
        const isFlat = corners.every((at) => Math.abs(heightOver(plane, at)) <= this.tolerance);
        if (!isFlat || facing[other] * dot(normal, plane.normal) < 0) continue;
        placeOf[other] = place;
        members.push(other);
      }
    }
    return members.length < MIN_FACES ? null : this.facetOver(members, plane);
  }

  private facetOver(members: number[], { point, normal }: Plane): Facet {
    const { positions, faces, rings } = this.surface;
    const border: number[] = [];
    let [lowest, highest] = [0, 0];
    for (const face of members) {
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const start = vectorAt(positions, faces[edge]);
        const height = heightOver({ point, normal }, start);
        lowest = Math.min(lowest, height);
        highest = Math.max(highest, height);
        const other = rings[edge];
        const isWithin =
          other !== edge &&
          rings[other] === edge &&
          this.placeOf[faceOfEdge(other)] === this.placeOf[face];
        if (!isWithin) border.push(...start, ...vectorAt(positions, faces[nextEdge(edge)]));
      }
    }
    const middle = { point: advance(point, normal, (lowest + highest) / 2), normal };
    return new Facet(middle, (highest - lowest) / 2, Float64Array.from(border));
  }
}
