import { emptyBox, type Box } from '../../geometry/box.js';
import type { Corners } from '../../geometry/corners.js';
import {
  IDENTITY,
  cofactorsOf,
  determinant,
  maxScaleOf,
  readAffineMatrix,
  transformBox,
  transformPoint,
  type MatrixLike,
} from '../../geometry/matrix.js';
import { MAX_COORDINATE, maxNorm, type Vec3 } from '../../geometry/vector.js';
import type { AabbTree } from '../aabb-tree.js';
import { rootBox } from '../data/tree-data.js';
import type { Estimate, Transform } from '../search/inside/winding-number.js';
import {
  ForwardingVisitor,
  walkNearest,
  walkOverlaps,
  type NearestVisitor,
  type OverlapVisitor,
} from '../search/walks.js';
import { DECLINED } from '../wasm/kernel-tree.js';
import { Placement } from '../wasm/placement.js';

/**
 * A tree under a matrix. Its primitives are its corners as `transformPoint` rounds them, and
 * searches decide on those, so they answer just as for a mesh with the matrix baked in.
 */
export class PlacedSource {
  visible = true;
  model = 0;
  matrix!: Float64Array;
  isMirrored = false;
  isUnmoved = false;
  /** The world box around the instance, as of the last `place` or `followRefit`. */
  readonly box = emptyBox();
  private fittedRevision = 0;
  // These two are computed on first use.
  private knownPlacement: Placement | undefined;
  private transform: Transform | undefined;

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
    if (this.tree.size > 0 && !(Math.max(maxNorm(min), maxNorm(max)) <= MAX_COORDINATE)) {
      throw new RangeError('The matrix takes the instance beyond ±3.4e38');
    }
    this.matrix = checked;
    this.isMirrored = determinant(this.matrix) < 0;
    this.isUnmoved = this.matrix.every((value, at) => value === IDENTITY[at]);
    this.transform = undefined;
    this.fit();
  }

  /** Updates the box if the tree has been refitted, and returns whether it had been. */
  followRefit(): boolean {
    if (this.fittedRevision === this.tree.revision) return false;
    this.fit();
    return true;
  }

  private fit(): void {
    this.fittedRevision = this.tree.revision;
    this.knownPlacement = undefined;
    transformBox(this.matrix, rootBox(this.tree.source.data), this.box);
  }

  /** `primitive` is an id in the instance's own tree. */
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
    const { kernel } = this.tree.source;
    const isStopped = isAllInside ? DECLINED : kernel.walkOverlaps(visitor, this.placement);
    if (isStopped !== DECLINED) return isStopped;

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

  walkNearest(visitor: NearestVisitor): void {
    const { matrix, firstId } = this;
    if (this.tree.source.kernel.walkNearest(visitor, this.placement)) return;
    const world = emptyBox();
    const visit = (id: number): void => visitor.visit(firstId + id);
    const distanceTo = (box: Box): number => visitor.distanceTo(transformBox(matrix, box, world));
    walkNearest(this.tree.source.data, new ForwardingVisitor(visitor, visit, distanceTo));
  }

  /** A mirrored solid winds about its inside the same way as the solid itself. */
  windingAt(point: Vec3, estimate: Estimate, field = this.tree.inside.storedField): number {
    const { matrix, tree } = this;
    // An outline encloses in its plane, but nothing in space.
    if (!field || tree.primitives.kind !== 'triangles') return 0;
    this.transform ??= { matrix, cofactors: cofactorsOf(matrix), stretch: maxScaleOf(matrix) };
    const winding = field.at(point, estimate, this.isUnmoved ? null : this.transform);
    return this.isMirrored ? -winding : winding;
  }

  private get placement(): Placement {
    if (this.knownPlacement) return this.knownPlacement;
    const { min, max } = rootBox(this.tree.source.data);
    const extent = Math.max(maxNorm(min), maxNorm(max));
    this.knownPlacement = new Placement(this.matrix, this.firstId, extent);
    return this.knownPlacement;
  }
}
