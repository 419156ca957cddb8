import { blankCorners } from '../../geometry/corners.js';
import { regionOfCorners } from '../../geometry/region.js';
import { RegionTest } from '../../geometry/region-test.js';
import { FilterResult } from '../../geometry/rounding.js';
import { TrianglePair } from '../../geometry/triangle-pair.js';
import type { Dimensions, Vec3 } from '../../geometry/vector.js';
import type { BoxHierarchy } from './box-hierarchy.js';
import { readSide, type Placed } from './pair-sides.js';
import { PairWalk, type PairVisitor } from './pair-walk.js';
import type { Counts } from './walks.js';

/** The walk soon leaves a primitive behind, so only this many of their tests are kept. */
const KEPT_TESTS = 256;

const trianglePair = new TrianglePair();

/** What the queries on two trees share: it loads each pair of primitives, and tests it exactly. */
export abstract class PairSearch<D extends Dimensions> implements PairVisitor {
  limit = 0;
  readonly dimensions: Dimensions;
  protected readonly firstCorners = blankCorners();
  protected readonly secondCorners = blankCorners();
  private readonly first: BoxHierarchy;
  private readonly second: BoxHierarchy;
  // The entries whose corners are loaded.
  private firstEntry = -1;
  private secondEntry = -1;
  /** Tests against entries of the second tree. */
  private readonly tests = new Map<number, RegionTest>();

  constructor(
    first: Placed<D>,
    second: Placed<D>,
    readonly counts: Counts | undefined,
  ) {
    const [a, b] = [readSide(first), readSide(second)];
    if (a.dimensions !== b.dimensions)
      throw new TypeError('A 2D tree cannot be compared with a 3D tree');
    this.dimensions = a.dimensions;
    this.first = a.hierarchy;
    this.second = b.hierarchy;
  }

  run(): void {
    new PairWalk(this.first, this.second, this).between();
  }

  visit(first: number, second: number): void {
    if (first !== this.firstEntry) this.first.readCorners(first, this.firstCorners);
    if (second !== this.secondEntry) this.second.readCorners(second, this.secondCorners);
    this.firstEntry = first;
    this.secondEntry = second;
    this.compare();
  }

  /** Called with both primitives loaded. The methods below are about those two. */
  protected abstract compare(): void;

  protected ids(): [number, number] {
    return [this.first.idOf(this.firstEntry), this.second.idOf(this.secondEntry)];
  }

  protected meets(): boolean {
    const result = trianglePair.test(this.firstCorners, this.secondCorners);
    if (result !== FilterResult.Undecided) return result === FilterResult.Intersecting;
    return this.regionTest().meets(this.firstCorners);
  }

  /** The corners of what they share, or null if they do not meet. */
  protected intersection(): Vec3[] | null {
    const { firstCorners, secondCorners } = this;
    const result = trianglePair.test(firstCorners, secondCorners);
    if (result === FilterResult.Disjoint) return null;
    if (result === FilterResult.Intersecting) return trianglePair.ends(firstCorners, secondCorners);
    const test = this.regionTest();
    return test.meets(firstCorners) ? test.intersection(firstCorners) : null;
  }

  private regionTest(): RegionTest {
    const { tests, secondEntry } = this;
    let test = tests.get(secondEntry);
    if (!test) {
      const corners = this.second.readCorners(secondEntry, blankCorners());
      test = new RegionTest(regionOfCorners(corners, this.dimensions));
      if (tests.size === KEPT_TESTS) tests.clear();
      tests.set(secondEntry, test);
    }
    return test;
  }
}
