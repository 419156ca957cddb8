import { emptyBox, type Box } from '../../geometry/box.js';
import type { Corners } from '../../geometry/corners.js';
import {
  IDENTITY,
  cofactorsOf,
  determinant,
  invertMatrix,
  pullBackNormal,
  readAffineMatrix,
  stretchOf,
  transformBox,
  transformDirection,
  transformPoint,
  type MatrixLike,
} from '../../geometry/matrix.js';
import { ROUNDOFF } from '../../geometry/rounding.js';
import { MAX_COORDINATE, blankVector, maxAbs, reach, type Vec3 } from '../../geometry/vector.js';
import type { KernelCopy } from '../../kernel/kernel-copy.js';
import { PLANE } from '../../kernel/mailbox.js';
import type { AabbTree } from '../aabb-tree.js';
import type { PointVisitor, RayVisitor } from '../search/searchable.js';
import { rootBox } from '../data/tree-data.js';
import {
  walkNearest,
  walkOverlaps,
  type Counts,
  type NearestVisitor,
  type OverlapVisitor,
} from '../search/walks.js';
import type { Estimate, Warp } from '../search/inside/winding-number.js';

/** With scales more uneven than this, a ball in the mesh's own space culls too little. */
const MAX_UNEVENNESS_FOR_POINTS = 1.5;
/** Past this, the inverse matrix has too few digits left. */
const MAX_UNEVENNESS = 2 ** 12;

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
  model = 0;
  matrix!: Float64Array;
  isMirrored = false;
  isUnmoved = false;
  /** Holds the placed tree, as of the last `place` or `follow`. */
  readonly box = emptyBox();
  private localReach = NaN;
  private fittedRevision = 0;
  /** Found on first use. Null if the matrix flattens the mesh. */
  private frame: Frame | null | undefined;
  /** Found on first use. */
  private warp: Warp | undefined;

  constructor(
    readonly tree: AabbTree,
    matrix: MatrixLike,
    readonly firstId: number,
  ) {
    this.place(matrix);
  }

  place(matrix: MatrixLike): void {
    const checked = readAffineMatrix(matrix);
    const { min, max } = transformBox(checked, rootBox(this.tree.source.data), emptyBox());
    if (this.tree.size > 0 && !(Math.max(reach(min), reach(max)) <= MAX_COORDINATE)) {
      throw new RangeError('The matrix takes the instance beyond ±3.4e38');
    }
    this.matrix = checked;
    this.isMirrored = determinant(this.matrix) < 0;
    this.isUnmoved = this.matrix.every((value, at) => value === IDENTITY[at]);
    this.frame = this.warp = undefined;
    this.fit();
  }

  /** Returns whether the tree had been refitted. */
  follow(): boolean {
    if (this.fittedRevision === this.tree.revision) return false;
    this.fit();
    return true;
  }

  private fit(): void {
    this.fittedRevision = this.tree.revision;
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
    const { simple } = visitor;
    if (simple?.shape === PLANE && !isAllInside) {
      const frame = this.frameFor(visitor, MAX_UNEVENNESS);
      const copy = frame && this.aim(frame, simple.point, pullBackNormal(matrix, simple.vector));
      if (copy) return copy.walkOverlaps(visitor, PLANE);
    }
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
    const frame = this.frameFor(visitor, MAX_UNEVENNESS);
    const { origin, unit } = visitor.ray;
    const direction = frame && transformDirection(frame.inverse, unit, localDirection);
    const copy = frame && this.aim(frame, origin, direction);
    if (copy) copy.walkRay(visitor);
    else this.walkNearest(visitor);
  }

  walkPoint(visitor: PointVisitor): void {
    const frame = this.frameFor(visitor, MAX_UNEVENNESS_FOR_POINTS);
    const copy = frame && this.aim(frame, visitor.point, null);
    if (copy) copy.walkPoint(visitor, visitor.spread * frame.unevenness);
    else this.walkNearest(visitor);
  }

  /** A mirrored solid winds about its inside the same way as the solid itself. */
  windingAt(point: Vec3, estimate: Estimate, field = this.tree.inside.storedField): number {
    const { matrix, tree } = this;
    // An outline encloses in its plane, but nothing in space.
    if (!field || tree.primitives.kind !== 'triangles') return 0;
    this.warp ??= { matrix, cofactors: cofactorsOf(matrix), stretch: stretchOf(matrix) };
    const winding = field.at(point, estimate, this.isUnmoved ? null : this.warp);
    return this.isMirrored ? -winding : winding;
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

  /** Null unless the kernel may walk for this visitor. */
  private frameFor({ counts }: { counts?: Counts }, maxUnevenness: number): Frame | null {
    const frame = counts ? null : this.findFrame();
    return frame && frame.unevenness < maxUnevenness ? frame : null;
  }

  /** The kernel's copy, aimed from a world point, or null if there is none or it declines. */
  private aim(frame: Frame, worldPoint: Vec3, direction: Vec3 | null): KernelCopy | null {
    const { matrix, firstId } = this;
    const { inverse, stretch, unevenness } = frame;
    // The rounding, in the mesh's space, of corners on their way out and of the query on its way in.
    const worldReach = reach(worldPoint) + maxAbs(matrix[12], matrix[13], matrix[14]);
    const blur = 64 * ROUNDOFF * unevenness ** 2 * (stretch * worldReach + this.localReach);
    const { copy } = this.tree.source;
    const position = transformPoint(inverse, worldPoint, localPoint);
    return copy?.aim(position, direction, { firstId, stretch, blur }) ? copy : null;
  }
}
