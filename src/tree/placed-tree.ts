import { emptyBox, type Box } from '../geometry/box.js';
import type { Corners } from '../geometry/corners.js';
import {
  determinant,
  invertMatrix,
  readAffineMatrix,
  stretchOf,
  transformBox,
  transformDirection,
  transformPoint,
  type MatrixLike,
} from '../geometry/matrix.js';
import { ROUNDOFF } from '../geometry/rounding.js';
import { blankVector, maxAbs, reach, type Vec3 } from '../geometry/vector.js';
import type { AabbTree } from './aabb-tree.js';
import type { PointVisitor, RayVisitor } from './searchable.js';
import { rootBox } from './tree-data.js';
import { walkNearest, walkOverlaps, type NearestVisitor, type OverlapVisitor } from './walks.js';

/** With scales more uneven than this, a ball in the mesh's own space culls too little. */
const MAX_UNEVENNESS_FOR_POINTS = 1.5;
/** Past this, the inverse matrix has too few digits left. */
const MAX_UNEVENNESS_FOR_RAYS = 2 ** 12;

const localPoint = blankVector();
const localDirection = blankVector();

/** What the kernel needs to cull in a mesh's own space. */
interface Frame {
  inverse: Float64Array;
  /** No world length grows by more than this in the mesh's space. */
  stretch: number;
  /** The largest scale over the least, or more. */
  unevenness: number;
}

/**
 * A tree under a matrix. Its primitives are its corners as `transformPoint` rounds them, and
 * searches decide on those, so they answer just as for a mesh with the matrix baked in.
 */
export class PlacedTree {
  visible = true;
  matrix!: Float64Array;
  isMirrored = false;
  /** Holds the placed tree, as of the last `fit`. */
  readonly box = emptyBox();
  private localReach = NaN;
  /** Found on first use. Null if the matrix flattens the mesh. */
  private frame: Frame | null | undefined;

  constructor(
    readonly tree: AabbTree,
    matrix: MatrixLike,
    readonly firstId: number,
  ) {
    if (tree.primitives.kind === 'custom') {
      throw new TypeError('Only triangles, segments and points can be placed by a matrix');
    }
    this.place(matrix);
  }

  place(matrix: MatrixLike): void {
    this.matrix = readAffineMatrix(matrix);
    this.isMirrored = determinant(this.matrix) < 0;
    this.frame = undefined;
    this.fit();
  }

  /** Follows the tree after its refit. */
  fit(): void {
    const local = rootBox(this.tree.source.data);
    this.localReach = Math.max(reach(local.min), reach(local.max));
    transformBox(this.matrix, local, this.box);
  }

  /** By the tree's own id. */
  readCorners(primitive: number, target: Corners): Corners {
    this.tree.source.readCorners(primitive, target);
    for (let corner = 0; corner < 3; corner++) {
      transformPoint(this.matrix, target[corner], target[corner]);
    }
    return target;
  }

  /** `depth` is that of the box around this tree. Returns whether the walk was stopped. */
  walkOverlaps(visitor: OverlapVisitor, depth: number, isAllInside: boolean): boolean {
    const { matrix, firstId } = this;
    const world = emptyBox();
    const toWorld = (box: Box): Box => transformBox(matrix, box, world);
    const { priority, counts } = visitor;
    const placed: OverlapVisitor = {
      counts,
      priority: priority && ((box) => priority(toWorld(box))),
      locate: (box, below) => visitor.locate(toWorld(box), depth + below),
      visit: (id, isInside) => visitor.visit(firstId + id, isInside),
    };
    return walkOverlaps(this.tree.source.data, placed, isAllInside);
  }

  walkRay(visitor: RayVisitor): void {
    const { copy } = this.tree.source;
    const frame = copy && !visitor.counts && this.findFrame();
    if (frame && frame.unevenness < MAX_UNEVENNESS_FOR_RAYS) {
      const { origin, unit } = visitor.ray;
      const from = transformPoint(frame.inverse, origin, localPoint);
      const direction = transformDirection(frame.inverse, unit, localDirection);
      if (copy.walkRay(visitor, this.firstId, from, direction, this.blur(frame, origin))) return;
    }
    this.walkNearest(visitor);
  }

  walkPoint(visitor: PointVisitor): void {
    const { copy } = this.tree.source;
    const frame = copy && !visitor.counts && this.findFrame();
    if (frame && frame.unevenness < MAX_UNEVENNESS_FOR_POINTS) {
      const from = transformPoint(frame.inverse, visitor.point, localPoint);
      const blur = this.blur(frame, visitor.point);
      if (copy.walkPoint(visitor, this.firstId, from, frame.stretch, blur)) return;
    }
    this.walkNearest(visitor);
  }

  /** A closed surface winds about a point as it does in its own space, mirrored or not. */
  windingAt(point: Vec3, ratio: number): number {
    const frame = this.findFrame();
    return frame ? this.tree.windingAt(transformPoint(frame.inverse, point, localPoint), ratio) : 0;
  }

  private walkNearest(visitor: NearestVisitor): void {
    const { matrix, firstId } = this;
    const world = emptyBox();
    const placed = {
      limit: visitor.limit,
      counts: visitor.counts,
      distanceTo: (box: Box) => visitor.distanceTo(transformBox(matrix, box, world)),
      visit(id: number) {
        visitor.visit(firstId + id);
        placed.limit = visitor.limit;
      },
    };
    walkNearest(this.tree.source.data, placed);
  }

  private findFrame(): Frame | null {
    if (this.frame === undefined) {
      const inverse = invertMatrix(this.matrix);
      const stretch = inverse ? stretchOf(inverse) : Infinity;
      this.frame = inverse && { inverse, stretch, unevenness: stretch * stretchOf(this.matrix) };
    }
    return this.frame;
  }

  /** Bounds the rounding, in the mesh's space, of corners going out and of a query coming in. */
  private blur({ stretch, unevenness }: Frame, worldPoint: Vec3): number {
    const { matrix } = this;
    const worldReach = reach(worldPoint) + maxAbs(matrix[12], matrix[13], matrix[14]);
    return 64 * ROUNDOFF * unevenness ** 2 * (stretch * worldReach + this.localReach);
  }
}
