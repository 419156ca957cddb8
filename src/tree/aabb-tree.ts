import type { Dimensions, Vec3 } from '../geometry/vector.js';
import { buildTreeData, type BuildOptions } from './build/build-tree-data.js';
import { dumpLines, statsOf, type TreeStats } from './data/statistics.js';
import type { TreeData } from './data/tree-data.js';
import { checkSizes, faultsOf } from './data/validate.js';
import { Enclosing } from './enclosing.js';
import type { Primitives } from './primitives/primitives.js';
import { MeshInside } from './search/inside/mesh-inside.js';
import type { Estimate } from './search/inside/winding-number.js';
import { SingleSource } from './sources/single-source.js';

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
   */
  refit(): void {
    this.source.refit();
    this.knownInside = null;
    this.refits++;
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
  windingAt(point: Vec3, estimate: Estimate): number {
    return this.inside.storedField?.at(point, estimate, null) ?? 0;
  }
}
