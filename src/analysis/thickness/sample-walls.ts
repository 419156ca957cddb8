import { blankCorners } from '../../geometry/corners.js';
import { heightOver } from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import { ray } from '../../geometry/queries.js';
import { advance, distanceBetween, dot, subtract, type Vec3 } from '../../geometry/vector.js';
import { AabbTree } from '../../tree/aabb-tree.js';
import { points as pointsOf } from '../../tree/primitives/mesh-primitives.js';
import { fastestQueriesOf } from '../fastest-queries.js';
import type { Boundary } from './boundary.js';
import { areOpposed, type Wall } from './wall-shapes.js';

const RAYS_PER_BATCH = 2 ** 15;
/** A wall that no ray found gives its thickness to this many samples about each of its ends. */
const MARKED_SAMPLES = 6;
/** A ray that is no more than this many times as long as a wall beside it has found that wall. */
const MATCH_RATIO = 1.05;
/** The nearest wall is looked for among about this many samples. */
const MAX_SOURCE_SAMPLES = 20_000;

/** The thickness at each of many points on a boundary. */
export class SampleWalls {
  /** The distance straight in, to where the material ends. Infinity if it does not. */
  readonly values: Float64Array;
  /** 1 where that distance is a wall's, and 0 where the ray came out beside an edge. */
  private readonly isWall: Uint8Array;
  /** The samples that `mark` has changed. */
  private readonly marked = new Set<number>();

  /** @param faces The face of the boundary that each point lies on. */
  constructor(
    private readonly boundary: Boundary,
    private readonly points: Float64Array,
    private readonly faces: Uint32Array,
    onProgress?: (fraction: number) => void,
  ) {
    this.values = new Float64Array(faces.length);
    this.isWall = new Uint8Array(faces.length);
    for (let start = 0; start < faces.length; start += RAYS_PER_BATCH) {
      this.castRays(start, Math.min(start + RAYS_PER_BATCH, faces.length));
      onProgress?.(start / faces.length);
    }
  }

  /** The median thickness of the walls, or Infinity if there are none. */
  get median(): number {
    const step = Math.ceil(this.values.length / MAX_SOURCE_SAMPLES);
    const some = this.values.filter((_, at) => at % step === 0 && this.isWall[at]).sort();
    return some[some.length >> 1] ?? Infinity;
  }

  /** The thinnest sample, with the face that it starts on. */
  thinnest(): { face: number; wall: Wall } | null {
    const { values, isWall } = this;
    let least = -1;
    for (let at = 0; at < values.length; at++) {
      if (isWall[at] && (least < 0 || values[at] < values[least])) least = at;
    }
    if (least < 0) return null;
    const face = this.faces[least];
    const start = vectorAt(this.points, least);
    return {
      face,
      wall: [start, advance(start, vectorAt(this.boundary.normals, face), -values[least])],
    };
  }

  /**
   * Raises values to the true minimum. A shorter ray can only have run where a shell overlaps
   * itself.
   */
  clampTo(least: number): void {
    this.values.forEach((value, at) => {
      if (value >= least) return;
      if (value < least - this.boundary.toleranceAt(this.faces[at])) this.isWall[at] = 0;
      this.values[at] = least;
    });
  }

  /** Writes the thickness of walls that no ray found to the samples at their ends. */
  mark(walls: Wall[]): void {
    const { boundary, faces } = this;
    // Only the samples on faces at the walls' ends are searched, which on a scan are few.
    const isNear = new Uint8Array(boundary.ids.length);
    for (const end of walls.flat()) {
      for (const { id } of boundary.tree.kNearest(end, MARKED_SAMPLES)) isNear[id] = 1;
    }
    const near: number[] = [];
    for (let at = 0; at < faces.length; at++) if (isNear[faces[at]]) near.push(at);
    const tree = AabbTree.build(pointsOf({ positions: this.offsetsOf(near) }));
    const origin = vectorAt(this.points, 0);
    for (const wall of walls) {
      const hits = wall.flatMap((end) => tree.kNearest(subtract(end, origin), MARKED_SAMPLES));
      const samples = hits.map(({ id }) => near[id]);
      this.markSamples(samples, distanceBetween(...wall));
    }
    tree.dispose();
  }

  /**
   * A ray that comes out beside an edge is short although nothing is thin there. Its sample is
   * given the thickness of the nearest wall, unless the ray itself is longer.
   */
  fillBesideEdges(): void {
    const { values, isWall } = this;
    const step = Math.ceil(values.length / MAX_SOURCE_SAMPLES);
    const sources = [...this.marked];
    const beside: number[] = [];
    for (let at = 0, walls = 0; at < values.length; at++) {
      if (isWall[at]) {
        if (walls++ % step === 0) sources.push(at);
      } else if (values[at] < Infinity) beside.push(at);
    }
    if (beside.length === 0) return;
    const tree = AabbTree.build(pointsOf({ positions: this.offsetsOf(sources) }));
    const { ids } = tree.closestPoints(this.offsetsOf(beside));
    tree.dispose();
    beside.forEach((at, place) => {
      values[at] = Math.max(values[at], values[sources[ids[place]]] ?? Infinity);
    });
  }

  /** Offsets from the first sample keep their digits in float32, which the kernel is fastest on. */
  private offsetsOf(samples: ArrayLike<number>): Float32Array {
    const { points } = this;
    const offsets = new Float32Array(3 * samples.length);
    for (let at = 0; at < samples.length; at++) {
      for (let axis = 0; axis < 3; axis++) {
        offsets[3 * at + axis] = points[3 * samples[at] + axis] - points[axis];
      }
    }
    return offsets;
  }

  /**
   * If a ray has nearly found the wall, only its sample is corrected, so that area shares are not
   * inflated.
   */
  private markSamples(near: number[], length: number): void {
    const { values, isWall, marked } = this;
    const found = near.find(
      (at) => isWall[at] && !marked.has(at) && values[at] <= MATCH_RATIO * length,
    );
    for (const at of found === undefined ? near : [found]) {
      if (isWall[at] && values[at] <= length) continue;
      values[at] = length;
      isWall[at] = 1;
      if (found === undefined) marked.add(at);
    }
  }

  private castRays(start: number, end: number): void {
    const { boundary, points, faces } = this;
    const { normals } = boundary;
    const rays = new Float64Array(6 * (end - start));
    for (let at = start; at < end; at++) {
      // A ray starts a little way in, so that any face that coincides with its own is behind it.
      const headStart = boundary.toleranceAt(faces[at]);
      for (let axis = 0; axis < 3; axis++) {
        const inward = boundary.isSliver(faces[at]) ? 1 : -normals[3 * faces[at] + axis];
        rays[6 * (at - start) + axis] = points[3 * at + axis] + headStart * inward;
        rays[6 * (at - start) + 3 + axis] = inward;
      }
    }
    const { ids } = fastestQueriesOf(boundary.tree).castRays(rays);
    for (let at = start; at < end; at++) {
      const body = boundary.bodyAt(faces[at]);
      let exit = ids[at - start];
      if (exit >= 0 && boundary.bodyAt(exit) !== body) {
        const query = ray(vectorAt(rays, 2 * (at - start)), vectorAt(rays, 2 * (at - start) + 1));
        const skip = (face: number): boolean => boundary.bodyAt(face) !== body;
        exit = fastestQueriesOf(boundary.tree).firstIntersection(query, { skip })?.id ?? -1;
      }
      this.record(at, exit);
    }
  }

  private record(at: number, exit: number): void {
    const { boundary } = this;
    const face = this.faces[at];
    if (exit < 0 || boundary.isSliver(face)) {
      this.values[at] = boundary.surface.shells[boundary.shellAt(face)].isClosed ? 0 : Infinity;
      return;
    }
    vectorAt(boundary.positions, boundary.faces[3 * exit], exitPlane.point);
    vectorAt(boundary.normals, exit, exitPlane.normal);
    const cosine = dot(vectorAt(boundary.normals, face, normal), exitPlane.normal);
    this.values[at] = heightOver(exitPlane, vectorAt(this.points, at, point)) / cosine || 0;
    this.isWall[at] = Number(areOpposed(boundary, face, exit));
  }
}

const [point, normal] = blankCorners();
const exitPlane: { point: Vec3; normal: Vec3 } = { point: [0, 0, 0], normal: [0, 0, 0] };
