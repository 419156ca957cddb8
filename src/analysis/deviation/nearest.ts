import { minDistanceTo, type Box } from '../../geometry/box.js';
import { ClosestPoint } from '../../geometry/closest-point.js';
import { blankCorners } from '../../geometry/corners.js';
import { blankVector, copyVector, type Vec3 } from '../../geometry/vector.js';
import type { TreeSource } from '../../tree/search/tree-source.js';
import type { NearestVisitor } from '../../tree/search/walks.js';

/** The search ignores primitives that are nearer by less than this fraction. */
const TIE = 2 ** -30;

/**
 * Finds a nearest primitive. Unlike `closestPoint` it takes any of several that tie, and so needs
 * no exact arithmetic. The points that a search for extremes asks about are mostly such ties.
 */
export class Nearest implements NearestVisitor {
  readonly point = blankVector();
  readonly corners = blankCorners();
  readonly cullingShape = { type: 'point', position: this.point, isNearestOnly: true } as const;
  limit = NaN;
  id = -1;
  distance = NaN;
  private readonly closest = new ClosestPoint();

  constructor(private readonly source: TreeSource) {}

  /** @param guess The id of a primitive that is likely to be near, or -1. */
  find(point: Vec3, guess: number): this {
    copyVector(point, this.point);
    this.limit = this.distance = Infinity;
    if (guess >= 0) this.visit(guess);
    if (this.distance > 0) this.source.walkNearest(this);
    return this;
  }

  distanceTo(box: Box): number {
    return minDistanceTo(box, this.point);
  }

  visit(id: number, isLoaded = false): void {
    if (!isLoaded) this.source.readCorners(id, this.corners);
    const distance = Math.sqrt(this.closest.measure(this.point, this.corners).squaredDistance);
    if (distance >= this.distance) return;
    this.id = id;
    this.distance = distance;
    this.limit = distance * (1 - TIE);
  }
}
