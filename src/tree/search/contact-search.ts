import type { Box } from '../../geometry/box.js';
import { CapsuleTest } from '../../geometry/collision/capsule-test.js';
import { blankCorners } from '../../geometry/corners.js';
import type { CapsuleQuery, SphereQuery } from '../../geometry/queries.js';
import { exportVector, type Dimensions, type Vec3 } from '../../geometry/vector.js';
import { readSkip, type Skip } from './check-options.js';
import { FEW_ITEMS, insertionSort } from './insertion-sort.js';
import type { QueryOptions, TreeSource, Vector } from './tree-source.js';
import type { Counts, NearestVisitor } from './walks.js';

/** Where a sphere or a capsule overlaps one primitive. */
export interface Contact<D extends Dimensions = 3> {
  id: number;
  /** The point of the primitive that is closest to the shape's centre or axis. */
  point: Vector<D>;
  /** Of length 1. Moving the shape by `depth` along it frees the shape from this primitive. */
  normal: Vector<D>;
  /** 0 if they only touch. */
  depth: number;
}

/** The options of `contacts`. */
export interface ContactOptions extends QueryOptions {
  /** An id to leave out, or a function that returns true for the ids to leave out. */
  skip?: Skip;
}

const byDepth = (a: Contact, b: Contact): number =>
  a.depth === b.depth ? a.id - b.id : a.depth > b.depth ? -1 : 1;

/** Lists a shape's contacts. Made to be reused, so that it allocates only its results. */
export class ContactSearch implements NearestVisitor {
  private readonly test = new CapsuleTest();
  readonly cullingShape = this.test.cullingShape;
  readonly corners = blankCorners();
  limit = NaN;
  counts: Counts | undefined = undefined;
  private skip: Skip | undefined = undefined;
  private source: TreeSource | null = null;
  private found: Contact[] | null = null;

  /** Deepest first. */
  run(source: TreeSource, shape: SphereQuery | CapsuleQuery, options?: ContactOptions): Contact[] {
    if (shape?.type !== 'sphere' && shape?.type !== 'capsule')
      throw new TypeError('contacts takes a sphere or a capsule');
    if (source.custom) throw new TypeError('Custom primitives have no contacts');
    this.test.read(shape, source.dimensions);
    this.limit = this.cullingShape.length;
    this.skip = readSkip(options?.skip);
    this.counts = options?.counts;
    this.source = source;
    const found: Contact[] = [];
    this.found = found;
    source.walkNearest(this);
    return found.length > FEW_ITEMS ? found.sort(byDepth) : insertionSort(found, byDepth);
  }

  /** Drops the references to the tree and to the caller's objects. */
  clear(): void {
    this.source = this.found = null;
    this.skip = this.counts = undefined;
  }

  distanceTo(box: Box): number {
    return this.cullingShape.entryDistance(box);
  }

  visit(id: number, isLoaded = false): void {
    const { corners, test, skip } = this;
    const source = this.source!;
    if (id === skip) return;
    if (this.counts) this.counts.primitives++;
    if (!isLoaded) source.readCorners(id, corners);
    if (!test.meets(corners, source.isMirrored(id)) || (typeof skip === 'function' && skip(id)))
      return;
    const { normal, gap, closest } = test.capsule;
    const point = exportVector(closest.onPrimitive, source.dimensions) as Vec3;
    this.found!.push({
      id,
      point,
      normal: exportVector(normal, source.dimensions) as Vec3,
      depth: Math.max(-gap, 0),
    });
  }
}
