// This class decides which queries the kernel takes. When it declines, the caller
// walks the same tree in TypeScript and gets the same answer.

import type { NearestShape, OverlapShape, SweptShape } from '../../geometry/culling-shape.js';
import { maxAbs, maxNorm, subtract, type Vec3 } from '../../geometry/vector.js';
import {
  BOX,
  CULL_RATIO,
  DIRECTION,
  HALF_AXIS,
  HALF_SIZE,
  IS_PLACED,
  MAX_SCALE,
  PLANE,
  POSITION,
  RADIUS,
  ROUNDING_ERROR,
  SHAPE,
  SPHERE,
  TREE_EXTENT,
} from '../../kernel/mailbox.js';
import type { QueryOptions } from '../search/tree-source.js';
import type { NearestVisitor, OverlapVisitor } from '../search/walks.js';
import { KernelCopy, MAX_EXTENT, queryInstance } from './kernel-copy.js';
import type { Placement } from './placement.js';

/** What a kernel function returns when it leaves the query to TypeScript. */
export const DECLINED = Symbol('declined');

/** A tree that may answer direct queries for a whole source, and the matrix that moves it, if any. */
export interface DirectTarget {
  readonly tree: KernelTree;
  readonly placement: Placement | null;
  /** For a cloud: the target that is quickest for so many closest points. Its answers are the same. */
  forClosestPoints?: (count: number) => DirectTarget;
}

/** From this many times the tree's extent away, float32 is too coarse to cull small triangles. */
const MAX_SHAPE_DISTANCE = 1024;

/** With scales more uneven than this, a ball in the mesh's own space culls too little. */
const MAX_ANISOTROPY_FOR_POINTS = 1.5;

/** With scales more uneven than this, the inverse matrix has too few correct digits. */
const MAX_ANISOTROPY = 2 ** 12;

const SHAPES = { plane: PLANE, sphere: SPHERE, box: BOX };

/** Gives a tree's walks and direct queries to the kernel, where it can take them. */
export class KernelTree extends KernelCopy {
  /** Returns false if the kernel declines. */
  walkNearest(visitor: NearestVisitor, placement: Placement | null): boolean {
    const shape = visitor.cullingShape;
    if (!shape || visitor.counts) return false;
    const isPoint = shape.type === 'point';
    const anisotropy = placement ? placement.anisotropy : 1;
    if (!(anisotropy < (isPoint ? MAX_ANISOTROPY_FOR_POINTS : MAX_ANISOTROPY))) return false;
    if (!this.writeShape(shape, placement)) return false;
    if (shape.type === 'swept' && !this.writeSolid(shape, placement)) return false;

    const { kernel, mailbox } = queryInstance;
    if (isPoint) mailbox[CULL_RATIO] = shape.isNearestOnly ? anisotropy : Infinity;
    const walk = isPoint
      ? kernel.walkPoint
      : shape.type === 'ray'
        ? kernel.walkRay
        : kernel.walkSweep;
    queryInstance.walkNearest(walk, this, visitor, placement);
    return true;
  }

  /** Returns whether the visitor stopped the walk. */
  walkOverlaps(visitor: OverlapVisitor, placement: Placement | null): boolean | typeof DECLINED {
    const shape = visitor.cullingShape;
    if (!shape || visitor.counts) return DECLINED;
    if (shape.type === 'swept') return this.walkSweptVolume(shape, visitor, placement);
    // A matrix keeps a plane flat, but it distorts a sphere or a box.
    const isUsable = placement
      ? shape.type === 'plane' && placement.anisotropy < MAX_ANISOTROPY
      : this.isNear(shape.position);
    if (!isUsable || !this.writeShape(shape, placement)) return DECLINED;
    queryInstance.mailbox[SHAPE] = SHAPES[shape.type];
    return queryInstance.walkOverlaps(this, visitor, placement);
  }

  /** Returns the mailbox for a direct query, or null if the kernel declines. */
  beginDirect(options: QueryOptions | undefined, placement: Placement | null): Float64Array | null {
    if (options?.counts || !this.isReady() || !this.isExact) return null;
    if (placement && !(placement.anisotropy < MAX_ANISOTROPY)) return null;
    const { mailbox } = queryInstance;
    mailbox[TREE_EXTENT] = this.extent;
    mailbox[ROUNDING_ERROR] = mailbox[IS_PLACED] = 0;
    mailbox[MAX_SCALE] = mailbox[CULL_RATIO] = 1;
    placement?.writeTo(mailbox);
    return mailbox;
  }

  /** Answers the rays that have been written to the mailbox. */
  castRays(count: number): void {
    if (count === 1) queryInstance.kernel.castRay(this.nodes, this.leaves);
    else queryInstance.kernel.castRayBatch(this.nodes, this.leaves, count);
  }

  /** Answers the points that have been written to the mailbox. */
  findClosestPoints(count: number): void {
    queryInstance.kernel.closestPointBatch(this.nodes, this.leaves, this.cornerCount, count);
  }

  /** A box's centre was rounded, so the size of its coordinates adds to the distance. */
  private isNear(position: Vec3): boolean {
    const distance = maxNorm(subtract(position, this.data.origin)) + maxNorm(position) * 2 ** -20;
    return distance < MAX_SHAPE_DISTANCE * this.extent;
  }

  /** Returns false if the kernel is not ready, or the shape is too far away for float32. */
  private writeShape(shape: NearestShape | OverlapShape, placement: Placement | null): boolean {
    if (!this.isReady()) return false;
    const { origin } = this.data;
    const position = placement ? placement.localPosition(shape) : shape.position;
    const roundingError = placement ? placement.roundingError(shape) : 0;
    const x = position[0] - origin[0];
    const y = position[1] - origin[1];
    const z = position[2] - origin[2];
    if (!(maxAbs(x, y, z) + this.extent + roundingError < MAX_EXTENT)) return false;

    const { mailbox } = queryInstance;
    mailbox[POSITION] = x;
    mailbox[POSITION + 1] = y;
    mailbox[POSITION + 2] = z;
    if (shape.type !== 'point') {
      const vector = placement ? placement.localVector(shape) : shape.vector;
      for (let axis = 0; axis < 3; axis++) mailbox[DIRECTION + axis] = vector[axis];
    }
    mailbox[TREE_EXTENT] = this.extent;
    mailbox[ROUNDING_ERROR] = roundingError;
    mailbox[MAX_SCALE] = placement ? placement.maxScale : 1;
    return true;
  }

  /** Call this after `writeShape`. Returns false if float32 would be too coarse for the solid. */
  private writeSolid(shape: SweptShape, placement: Placement | null): boolean {
    const { mailbox } = queryInstance;
    if (placement) {
      placement.moveSolid(shape, mailbox);
    } else {
      for (let axis = 0; axis < 3; axis++) {
        mailbox[HALF_AXIS + axis] = shape.halfAxis[axis];
        mailbox[HALF_SIZE + axis] = shape.halfSize[axis];
      }
      mailbox[RADIUS] = shape.radius;
    }
    let size = mailbox[RADIUS];
    for (let axis = 0; axis < 3; axis++) {
      size +=
        Math.abs(mailbox[POSITION + axis]) +
        Math.abs(mailbox[HALF_AXIS + axis]) +
        mailbox[HALF_SIZE + axis];
    }
    return size < Math.min(MAX_SHAPE_DISTANCE * this.extent, MAX_EXTENT);
  }

  /** An overlap walk for a swept solid is a nearest-first walk whose limit stays at the solid's length. */
  private walkSweptVolume(
    shape: SweptShape,
    visitor: OverlapVisitor,
    placement: Placement | null,
  ): boolean | typeof DECLINED {
    const forwarder = {
      cullingShape: shape,
      limit: shape.length,
      distanceTo: () => 0,
      visit(id: number): void {
        if (visitor.visit(id, false)) forwarder.limit = -1;
      },
    };
    return this.walkNearest(forwarder, placement) ? forwarder.limit < 0 : DECLINED;
  }
}
