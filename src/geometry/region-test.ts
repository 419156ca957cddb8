import { Overlap, boxHolds, boxesMeet, emptyBox, type Box } from './box.js';
import { boxOfCorners, type Corners } from './corners.js';
import type { OverlapShape } from './culling-shape.js';
import { ExactClipper, roundPoint, type ExactPoint } from './exact-clip.js';
import { FilteredPlane } from './filtered-plane.js';
import { PlaneCutter } from './plane-cut.js';
import type { Region } from './region.js';
import { FilterResult } from './rounding.js';
import type { ShapeTest } from './shape-test.js';
import { equal, type Vec3 } from './vector.js';

/** A primitive in barycentric coordinates: the weights of b and c at each corner. */
const WHOLE: readonly number[] = [0, 0, 1, 0, 0, 1];

const primitiveBox = emptyBox();

/** Tests boxes and primitives against a region: in float64 where that is proof, else exactly. */
export class RegionTest implements ShapeTest {
  readonly cullingShape: OverlapShape | undefined;
  private readonly on: FilteredPlane[];
  private readonly within: FilteredPlane[];
  private cutter: PlaneCutter | null = null;
  private clipper: ExactClipper | null = null;

  constructor(private readonly region: Region) {
    this.cullingShape = region.cullingShape;
    this.on = region.on.map((plane) => new FilteredPlane(plane));
    this.within = region.within.map((plane) => new FilteredPlane(plane));
  }

  locate(box: Box): Overlap {
    const { bounds, isBox } = this.region;
    if (bounds) {
      if (!boxesMeet(bounds, box)) return Overlap.Outside;
      if (isBox) return boxHolds(bounds, box.min, box.max) ? Overlap.Inside : Overlap.Crossing;
    }
    for (const plane of this.on) {
      if (plane.locate(box) !== Overlap.Crossing) return Overlap.Outside;
    }
    let overlap = this.on.length === 0 ? Overlap.Inside : Overlap.Crossing;
    for (const plane of this.within) {
      const side = plane.locate(box);
      if (side === Overlap.Outside) return side;
      if (side === Overlap.Crossing) overlap = side;
    }
    return overlap;
  }

  meets(corners: Corners): boolean {
    const result = this.filter(corners);
    return result === FilterResult.Undecided
      ? this.clip(corners).length > 0
      : result === FilterResult.Intersecting;
  }

  /** The corners, in order, of the part of a primitive that lies in the region: exact, then rounded. */
  intersection(corners: Corners): Vec3[] {
    const shape = this.cullingShape;
    if (shape?.type === 'plane') this.cutter ??= new PlaneCutter(shape.position, shape.vector);
    return this.cutter?.cut(corners) ?? this.clip(corners).map(roundPoint);
  }

  clip(corners: Corners): ExactPoint[] {
    this.clipper ??= new ExactClipper(this.region);
    return this.clipper.clip(corners);
  }

  private filter(corners: Corners): FilterResult {
    const { bounds, isBox } = this.region;
    if (bounds) {
      if (!boxesMeet(bounds, boxOfCorners(corners, primitiveBox))) return FilterResult.Disjoint;
      if (isBox && corners.some((corner) => boxHolds(bounds, corner)))
        return FilterResult.Intersecting;
    }
    for (const plane of this.on) {
      if (plane.load(corners) !== Overlap.Crossing) return FilterResult.Disjoint;
    }
    for (const plane of this.within) {
      if (plane.load(corners) === Overlap.Outside) return FilterResult.Disjoint;
    }
    if (this.meetsShrunkRegion()) return FilterResult.Intersecting;
    if (!this.meetsGrownRegion()) return FilterResult.Disjoint;
    const sharesCorner = this.region.corners.some((own) => corners.some((it) => equal(own, it)));
    return sharesCorner ? FilterResult.Intersecting : FilterResult.Undecided;
  }

  /** With every plane moved inward by its margin, whatever is left is truly in the region. */
  private meetsShrunkRegion(): boolean {
    // Two planes leave a line, which has no inside to shrink into.
    if (this.on.length > 1) return false;
    let polygon = WHOLE;
    for (const plane of this.within) polygon = plane.clip(polygon, 1, -1);
    return this.on.length === 0 ? polygon.length > 0 : this.on[0].separates(polygon);
  }

  /** With every plane moved outward by its margin, nothing of the true overlap is lost. */
  private meetsGrownRegion(): boolean {
    let polygon = WHOLE;
    for (const plane of this.on) polygon = plane.clip(plane.clip(polygon, 1, 1), -1, 1);
    for (const plane of this.within) polygon = plane.clip(polygon, 1, 1);
    return polygon.length > 0;
  }
}
