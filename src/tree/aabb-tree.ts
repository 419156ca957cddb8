import type { Dimensions, Vec3 } from '../geometry/vector.js';
import { buildTreeData, type BuildOptions } from './build/build-tree-data.js';
import type { RefitChange } from './build/partial-refit.js';
import { dumpLines, statsOf, type TreeStats } from './data/statistics.js';
import type { TreeData } from './data/tree-data.js';
import { checkSizes, faultsOf } from './data/validate.js';
import { Enclosing } from './enclosing.js';
import type { Primitives } from './primitives/primitives.js';
import { MeshInside } from './search/inside/mesh-inside.js';
import type { Estimate } from './search/inside/winding-number.js';
import { SingleSource } from './sources/single-source.js';
import type { DECLINED } from './wasm/kernel-tree.js';

/** A copy that has missed more partial refits than this is made afresh. */
const KEPT_CHANGES = 64;

/**
 * A tree of axis-aligned boxes over one set of primitives. It reads the caller's arrays in place:
 * after changing positions, call `refit`.
 *
 * @example
 * const tree = AabbTree.build(triangles({ positions, indices }));
 * const hit = tree.firstIntersection(ray([0, 0, 5], [0, 0, -1]));
 * const nearest = tree.closestPoint([1, 2, 3]);
 */
export class AabbTree<D extends Dimensions = 3> extends Enclosing<D> {
  /** @internal */
  readonly source: SingleSource;
  private refits = 0;
  /** One for each of the latest refits, back to the last that changed the whole tree. */
  private readonly recentChanges: RefitChange[] = [];
  private knownInside: MeshInside | null = null;

  private constructor(
    readonly primitives: Primitives<D>,
    readonly data: TreeData,
  ) {
    super();
    this.source = new SingleSource(primitives, data);
  }

  /** Throws if a coordinate in use is not finite or an index is out of range, naming it. */
  static build<D extends Dimensions>(
    primitives: Primitives<D>,
    options?: BuildOptions,
  ): AabbTree<D> {
    return new AabbTree(primitives, buildTreeData(primitives, options));
  }

  /**
   * Wraps the data that `buildTreeData` built for these primitives, as in a worker. Only the sizes
   * are checked: for bytes that were stored, use `loadTree`.
   */
  static fromData<D extends Dimensions>(primitives: Primitives<D>, data: TreeData): AabbTree<D> {
    const refuse = (fault: string): never => {
      throw new RangeError(`The tree does not fit these primitives. ${fault}`);
    };
    checkSizes(data, refuse, primitives);
    return new AabbTree(primitives, data);
  }

  /** Increases with each `refit`, so that copies know when to update. */
  get revision(): number {
    return this.refits;
  }

  /**
   * Fits the boxes to where the primitives are now, keeping the hierarchy. Answers are then exact
   * again, though queries slow down once neighbours have moved far apart.
   *
   * @param ids The primitives that have moved. If given, only the boxes above them are fitted, in time
   * proportional to their number. It must include every primitive that uses a moved vertex.
   *
   * @example
   * const touched = tree.intersectedIds(sphere(brush, radius));
   * // Move the vertices that lie within the sphere, and then:
   * tree.refit(touched);
   */
  refit(ids?: ArrayLike<number> | Iterable<number>): void {
    if (ids !== undefined && (typeof ids !== 'object' || ids === null)) {
      throw new TypeError('refit takes an array or a set of ids, or nothing');
    }
    const change = ids
      ? this.source.refitPart('length' in ids ? ids : [...ids])
      : this.source.refit();
    if (change) this.recentChanges.push(change);
    else this.recentChanges.length = 0;
    if (this.recentChanges.length > KEPT_CHANGES) this.recentChanges.shift();
    this.knownInside = null;
    this.refits++;
  }

  /** What has changed since a revision, or null if a copy that old must be made afresh. @internal */
  changesSince(revision: number): RefitChange[] | null {
    const first = this.recentChanges.length - (this.refits - revision);
    return first < 0 ? null : this.recentChanges.slice(first);
  }

  /** The first faults in the links, the leaves or the boxes. Empty for a sound tree. */
  validate(): string[] {
    return faultsOf(this.source.data, this.primitives);
  }

  /** The tree's size, quality and memory, and whether the kernel serves it. */
  stats(): TreeStats {
    return statsOf(this.source.data, this.source.kernel);
  }

  /** The top levels as indented text, a line for each child. */
  dump(levels = 2): string {
    return dumpLines(this.source.data, levels).join('\n');
  }

  /** Frees the kernel's copy now rather than at garbage collection. Later queries throw. */
  dispose(): void {
    this.source.dispose();
    this.knownInside = null;
  }

  /** Cached data for inside queries. `refit` discards it. @internal */
  get inside(): MeshInside {
    return (this.knownInside ??= new MeshInside(this));
  }

  /** @internal */
  protected encloses(point: Vec3): boolean {
    return this.inside.encloses(point);
  }

  /** @internal */
  protected override containsDirectly(point: Vec3): boolean | typeof DECLINED {
    return this.inside.containsDirectly(point);
  }

  /** @internal */
  windingAt(point: Vec3, estimate: Estimate): number {
    return this.inside.storedField?.at(point, estimate, null) ?? 0;
  }
}
