// A sweep takes two walks. The first finds what the shape touches at its start, and so the planes that it
// may slide along. The second finds the first impact on anything that those planes do not exclude.

import type { Box } from '../../geometry/box.js';
import { exposedFirst, mergeFlatRegions } from '../../geometry/collision/box-touches.js';
import { ContactPlanes } from '../../geometry/collision/contact-planes.js';
import { MovingBox } from '../../geometry/collision/moving-box.js';
import { MovingCapsule } from '../../geometry/collision/moving-capsule.js';
import type { MovingShape } from '../../geometry/collision/moving-shape.js';
import { SweptVolume } from '../../geometry/collision/swept-volume.js';
import {
  MAX_TOLERANCE,
  MIN_TOUCH_GAP,
  isTouching,
  type Touch,
} from '../../geometry/collision/touch.js';
import { blankCorners, faceNormal, type Corners } from '../../geometry/corners.js';
import { TIE_FACTOR } from '../../geometry/filter-bounds.js';
import type { BoxQuery, CapsuleQuery, SphereQuery } from '../../geometry/queries.js';
import {
  blankVector,
  copyVector,
  dot,
  exportVector,
  maxNorm,
  normalize,
  readDirection,
  type Dimensions,
  type Vec3,
  type VectorLike,
} from '../../geometry/vector.js';
import { readSkip, type Skip } from './check-options.js';
import { facingOf, type RayOptions } from './ray-search.js';
import { readDistance, type TreeSource, type Vector } from './tree-source.js';
import type { Counts, NearestVisitor } from './walks.js';

/** The shapes that `sweep` can move. */
export type SweepQuery = SphereQuery | CapsuleQuery | BoxQuery;

/** The options of `sweep`. They mean what they mean for a ray. */
export type SweepOptions = Omit<RayOptions, 'near'>;

/** Where a moving shape first touches a primitive. */
export interface SweepHit<D extends Dimensions = 3> {
  id: number;
  /** How far the shape can move: a true length, whatever the length of the direction. */
  distance: number;
  /** On the primitive. */
  point: Vector<D>;
  /** Of length 1, from the primitive toward the shape. */
  normal: Vector<D>;
}

/** Finds the first contact of a moving shape. Made to be reused, one query at a time. */
export class SweepSearch implements NearestVisitor {
  readonly cullingShape = new SweptVolume();
  readonly corners = blankCorners();
  limit = NaN;
  counts: Counts | undefined = undefined;

  private readonly capsule = new MovingCapsule(this.cullingShape);
  private readonly box = new MovingBox(this.cullingShape);
  private shape: MovingShape = this.capsule;
  private source: TreeSource | null = null;
  private skip: Skip | undefined = undefined;
  private facing = 0;
  private isAtStart = false;
  private readonly touches = new Map<number, Touch>();
  private planes: ContactPlanes | null = null;
  private readonly first = {
    id: -1,
    distance: NaN,
    normal: blankVector(),
    corners: blankCorners(),
  };

  run(
    source: TreeSource,
    query: SweepQuery,
    direction: VectorLike,
    options?: SweepOptions,
  ): SweepHit | null {
    const { cullingShape: volume, first } = this;
    const { dimensions } = source;
    if (source.custom) throw new TypeError('A shape cannot be swept against custom primitives');
    normalize(readDirection(direction, dimensions, 'The direction', volume.vector));
    const shape = this.readShape(query, dimensions);
    first.id = -1;
    first.distance = readDistance(options?.far, 'far', Infinity);
    this.facing = facingOf(options?.side);
    this.skip = readSkip(options?.skip);
    this.counts = options?.counts;
    if (!shape || first.distance < 0) return null;
    this.shape = shape;
    this.source = source;

    const radius = volume.radius + 2 * MIN_TOUCH_GAP * maxNorm(volume.position);
    volume.radius = radius + 2 * MAX_TOLERANCE * (radius + maxNorm(volume.halfSize));
    this.walk(true, 0);
    volume.radius = radius;
    const isBlocked = this.touches.size > 0 && this.resolveTouches();
    if (!isBlocked) this.walk(false, first.distance * TIE_FACTOR);
    if (first.id < 0) return null;

    shape.prepareFor(first.corners);
    const point = exportVector(
      shape.contactPoint(first.corners, first.distance),
      dimensions,
    ) as Vec3;
    return {
      id: first.id,
      distance: first.distance,
      point,
      normal: exportVector(first.normal, dimensions) as Vec3,
    };
  }

  /** Drops the references to the tree and to the caller's objects. */
  clear(): void {
    this.source = this.planes = null;
    this.skip = this.counts = undefined;
    if (this.touches.size > 0) this.touches.clear();
  }

  distanceTo(box: Box): number {
    return this.cullingShape.entryDistance(box);
  }

  visit(id: number, isLoaded = false): void {
    const { corners, shape, touches } = this;
    if (id === this.skip || (touches.size > 0 && touches.has(id))) return;
    if (this.counts) this.counts.primitives++;
    if (!isLoaded) this.source!.readCorners(id, corners);
    shape.prepareFor(corners);
    if (this.isAtStart) return this.noteTouch(id);

    const distance = shape.findImpact(corners);
    if (distance < 0 || !this.wouldBeFirst(id, distance)) return;
    if (this.planes?.excludes(corners) || !this.allowsSide(id, corners)) return;
    if (!this.isSkipped(id)) this.keep(id, distance, shape.normal, corners);
  }

  private readShape(query: SweepQuery, dimensions: Dimensions): MovingShape | null {
    if (query?.type === 'box') return this.box.read(query, dimensions);
    if (query?.type !== 'sphere' && query?.type !== 'capsule')
      throw new TypeError('sweep takes a sphere, a capsule or a box');
    return this.capsule.read(query, dimensions);
  }

  private walk(isAtStart: boolean, limit: number): void {
    this.isAtStart = isAtStart;
    this.limit = limit;
    this.source!.walkNearest(this);
  }

  private noteTouch(id: number): void {
    const { shape, corners } = this;
    const gap = shape.measure(corners, this.source!.isMirrored(id));
    if (!isTouching(shape, gap) || this.isSkipped(id)) return;
    const copy = corners.map((corner) => [...corner]) as Corners;
    this.touches.set(id, { id, corners: copy, normal: [...shape.normal], gap });
  }

  /** Finds the contact planes, and then any hit among the other touches. Returns whether that is at the start. */
  private resolveTouches(): boolean {
    const { shape } = this;
    // In order of id, so that the result does not depend on the order of the walk.
    const touches = [...this.touches.values()].sort((a, b) => a.id - b.id);
    const isBox = shape === this.box;
    if (isBox) mergeFlatRegions(shape, touches, this.source!.dimensions);
    this.planes = new ContactPlanes(shape, touches);
    const blocking = this.planes.opposing.flatMap((touch) => {
      shape.prepareFor(touch.corners);
      const impact = this.allowsSide(touch.id, touch.corners)
        ? shape.findImpact(touch.corners)
        : Infinity;
      return impact < Infinity
        ? { ...touch, distance: touch.gap <= 0 ? 0 : Math.max(impact, 0) }
        : [];
    });
    for (const { id, normal, distance, corners } of isBox
      ? exposedFirst(shape, blocking)
      : blocking) {
      if (!this.wouldBeFirst(id, distance)) continue;
      this.keep(id, distance, normal, corners);
      if (distance === 0) break;
    }
    return this.first.id >= 0 && this.first.distance === 0;
  }

  private allowsSide(id: number, corners: Corners): boolean {
    if (this.facing === 0) return true;
    const slope = dot(faceNormal(corners, blankVector()), this.cullingShape.vector);
    return this.facing * (this.source!.isMirrored(id) ? slope : -slope) > 0;
  }

  private isSkipped(id: number): boolean {
    return typeof this.skip === 'function' && this.skip(id);
  }

  /** Until there is a hit, `first.distance` holds `far`. */
  private wouldBeFirst(id: number, distance: number): boolean {
    const { first } = this;
    if (distance !== first.distance) return distance < first.distance;
    return distance < Infinity && (first.id < 0 || id < first.id);
  }

  private keep(id: number, distance: number, normal: Vec3, corners: Corners): void {
    const { first } = this;
    first.id = id;
    first.distance = distance + 0;
    copyVector(normal, first.normal);
    for (let at = 0; at < 3; at++) copyVector(corners[at], first.corners[at]);
    this.limit = distance * TIE_FACTOR;
  }
}
