import { emptyBox, isInRange, type Box } from '../../geometry/box.js';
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
import { copyVector, maxNorm, negate, type Vec3 } from '../../geometry/vector.js';
import type { AabbTree } from '../aabb-tree.js';
import type { Dipole, Estimate, Transform, WindingField } from '../search/inside/winding-number.js';
import {
  ForwardingVisitor,
  walkNearest,
  walkOverlaps,
  type NearestVisitor,
  type OverlapVisitor,
} from '../search/walks.js';
import { DECLINED, type DirectTarget } from '../wasm/kernel-tree.js';
import { Placement } from '../wasm/placement.js';

const scratch = emptyBox();

function isIdentity(matrix: Float64Array): boolean {
  for (let at = 0; at < 16; at++) if (matrix[at] !== IDENTITY[at]) return false;
  return true;
}

/**
 * A tree under a matrix. Its primitives are its corners as `transformPoint` rounds them, and
 * searches decide on those, so they answer just as for a mesh with the matrix baked in.
 */
export class PlacedSource {
  visible = true;
  removed = false;
  model = 0;
  matrix!: Float64Array;
  isMirrored = false;
  isUnmoved = false;
  /** The world box around the instance, as of the last `place` or `followRefit`. */
  readonly box = emptyBox();
  private fittedRevision = 0;
  // These two are computed on first use.
  private knownPlacement: Placement | undefined;
  private knownTransform: Transform | undefined;

  constructor(
    readonly tree: AabbTree,
    matrix: MatrixLike,
    readonly firstId: number,
    storage?: Float64Array,
  ) {
    this.place(matrix, storage);
  }

  /** The matrix is copied into `storage` or a new array, so the previous one stays as it was. */
  place(matrix: MatrixLike, storage?: Float64Array): void {
    const checked = readAffineMatrix(matrix, storage);
    const { source } = this.tree;
    if (!isInRange(transformBox(checked, source.box, scratch)) && source.size > 0) {
      throw new RangeError('The matrix takes the instance beyond ±3.4e38');
    }
    this.matrix = checked;
    this.isMirrored = determinant(this.matrix) < 0;
    this.isUnmoved = isIdentity(checked);
    this.knownTransform = undefined;
    this.setBox(scratch);
  }

  /** The box, or null for an empty tree. Throws if a refit has taken the box out of range. */
  get checkedBox(): Box | null {
    if (this.tree.size === 0) return null;
    if (!isInRange(this.box)) throw new RangeError('A refit has taken an instance beyond ±3.4e38');
    return this.box;
  }

  /** Whether one of the scene's ids is this instance's. */
  holds(id: number): boolean {
    return id >= this.firstId && id < this.firstId + this.tree.size;
  }

  /** Updates the box if the tree has been refitted, and returns whether it had been. */
  followRefit(): boolean {
    if (this.fittedRevision === this.tree.revision) return false;
    this.setBox(transformBox(this.matrix, this.tree.source.box, scratch));
    return true;
  }

  private setBox({ min, max }: Box): void {
    this.fittedRevision = this.tree.revision;
    this.knownPlacement = undefined;
    copyVector(min, this.box.min);
    copyVector(max, this.box.max);
  }

  get directTarget(): DirectTarget | null {
    const own = this.tree.source.directTarget;
    return own && !this.isUnmoved ? { tree: own.tree, placement: this.placement } : own;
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
    const source = this.tree.source.forVisitor(visitor);
    if (source.kernel.walkNearest(visitor, this.placement)) return;
    const world = emptyBox();
    const visit = (id: number): void => visitor.visit(firstId + id);
    const distanceTo = (box: Box): number => visitor.distanceTo(transformBox(matrix, box, world));
    walkNearest(source.data, new ForwardingVisitor(visitor, visit, distanceTo));
  }

  /** A mirrored solid winds about its inside the same way as the solid itself. */
  windingAt(point: Vec3, estimate: Estimate, field = this.tree.inside.storedField): number {
    // An outline encloses in its plane, but nothing in space.
    if (!field || this.tree.primitives.kind !== 'triangles') return 0;
    const winding = field.at(point, estimate, this.isUnmoved ? null : this.transform);
    return this.isMirrored ? -winding : winding;
  }

  /** What `windingAt` adds up for a point that is far from the instance. */
  dipolesOf(field: WindingField): Dipole[] {
    const dipoles = field.rootDipoles(this.transform);
    if (this.isMirrored) for (const dipole of dipoles) dipole.normal = negate(dipole.normal);
    return dipoles;
  }

  private get transform(): Transform {
    const { matrix } = this;
    this.knownTransform ??= { matrix, cofactors: cofactorsOf(matrix), stretch: maxScaleOf(matrix) };
    return this.knownTransform;
  }

  private get placement(): Placement {
    if (this.knownPlacement) return this.knownPlacement;
    const { min, max } = this.tree.source.box;
    const extent = Math.max(maxNorm(min), maxNorm(max));
    this.knownPlacement = new Placement(this.matrix, this.firstId, extent);
    return this.knownPlacement;
  }
}
